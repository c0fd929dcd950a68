// Opens the document in a field as text, and writes the edited text back in the form that the field had.
import { setArgument } from "../../edit/operations/arguments";
import { rewrite } from "../../edit/operations/rewrite";
import { type EditTarget, type Operation, refuse } from "../../edit/operations/types";
import type { Path } from "../../hcl/ast";
import { replace } from "../../hcl/edit";
import { indentAt } from "../../hcl/lines";
import { parseExpression } from "../../hcl/parse";
import { pathText, valueAt } from "../../hcl/path";
import { expression } from "../../hcl/print";
import type { Field } from "../form/types";
import type { Data } from "./data";
import { patchEncoded, printEncoded, readEncoded } from "./encoded";
import { type Parsed, parseJson, printJson } from "./json";
import { type DocumentKind, takesBase64, type WrittenDocument, writtenDocument } from "./kind";
import { isSameData } from "./patch";
import { starterText } from "./starters";
import { escapeLiterals, hasDirectives, readTemplate, type TextProblem, writeTemplate } from "./template";
import { parseYaml, printYaml, yamlError } from "./yaml";

/** Longer text is quicker to edit as code, where nothing parses it at each key. */
const MAX_DOCUMENT_LENGTH = 500_000;

export interface OpenDocument extends DocumentKind {
  readonly path: Path;
  readonly form: WrittenDocument["form"];
  /** What the editor starts with. */
  readonly text: string;
  /** The field's code when it was opened; `""` if it was not set. */
  readonly code: string;
  /** The field holds no document yet, so `text` is only a start. */
  readonly isNew: boolean;
  readonly inBase64: boolean;
}

function withLineFeeds(code: string): string {
  return code.replaceAll("\r\n", "\n");
}

function writtenIn(code: string): WrittenDocument | undefined {
  const parsed = parseExpression(code).expression;
  return parsed && writtenDocument(parsed);
}

/** `type` is that of the field's block. */
export function openDocument(field: Field, type: string, kind: DocumentKind): OpenDocument {
  const { path, code, collection, section } = field;
  const source = withLineFeeds(code);
  const written = code === '""' ? undefined : writtenIn(source);
  const known = { ...kind, path, code, isNew: !written, inBase64: !written && takesBase64(field, type) };
  if (!written) {
    // A heredoc can't stand in a list without brackets, and in a CRLF file its lines would end in CRLF.
    const asText = collection || section.source.text.includes("\r\n") ? "string" : "heredoc";
    const isYamlValue = kind.language === "yaml" && asText === "string";
    const form = kind.language === "json" ? "jsonencode" : isYamlValue ? "yamlencode" : asText;
    return { ...known, form, text: starterText(field.name, kind) };
  }
  const { form, content } = written;
  if (form === "heredoc" || form === "string")
    return { ...known, form, text: readTemplate(source.slice(content.start, content.end)) };
  const { data } = readEncoded(source, content);
  return { ...known, form, text: form === "jsonencode" ? printJson(data) : printYaml(data) };
}

function isEncoded({ form }: OpenDocument): boolean {
  return form === "jsonencode" || form === "yamlencode";
}

function parseData({ form }: OpenDocument, text: string): Parsed<Data> {
  const parsed = form === "yamlencode" ? parseYaml(text) : parseJson(text);
  if (parsed.problem) return parsed;
  const data = "data" in parsed.result ? parsed.result.data : parsed.result;
  const message = "The document must be an object or a list.";
  return "text" in data
    ? { problem: { severity: "error", message, start: 0, end: text.length } }
    : { result: data };
}

/** An error keeps the text from being written. A string or heredoc takes any text, so there bad JSON or YAML is a warning. */
export function problemsOf(document: OpenDocument, text: string): TextProblem[] {
  if (text.length > MAX_DOCUMENT_LENGTH) {
    const message = `The limit here is ${MAX_DOCUMENT_LENGTH.toLocaleString("en")} characters. Keep a longer document in a file.`;
    return [{ severity: "error", message, start: 0, end: 1 }];
  }
  const { problems } = escapeLiterals(text, document.text);
  if (problems.length > 0) return problems;
  if (isEncoded(document)) return [parseData(document, text).problem ?? []].flat();
  if (hasDirectives(text) || text.trim() === "") return [];
  const problem =
    document.language === "json"
      ? parseJson(text).problem
      : document.language === "yaml"
        ? yamlError(text)
        : undefined;
  return problem ? [{ ...problem, severity: "warning" }] : [];
}

/** The data as Terraform will read it back, so that a `${…}` with quotes and one without compare as equal. */
function normalised(data: Data): Data | undefined {
  const code = printEncoded(data);
  const parsed = parseExpression(code).expression;
  return parsed && readEncoded(code, parsed).data;
}

const NOT_WRITTEN = refuse("That can't be written in this form. Edit it in the code pane.");

/** `source` is the field's code with LF line ends, after the indentation of its line. */
function editedCode(document: OpenDocument, source: string, text: string, unit: string): string | undefined {
  const { content } = writtenIn(source) ?? {};
  if (!content) return undefined;
  const splice = (code: string): string => source.slice(0, content.start) + code + source.slice(content.end);
  if (!isEncoded(document)) return splice(writeTemplate(text, source.slice(content.start, content.end)));
  const { result } = parseData(document, text);
  const data = result && normalised(result);
  const code = data && splice(patchEncoded(source, readEncoded(source, content), data, unit));
  // The last guard: what is written must read back as what the editor shows.
  const check = code === undefined ? undefined : writtenIn(code);
  return code && data && check && isSameData(readEncoded(code, check.content).data, data) ? code : undefined;
}

function newCode(document: OpenDocument, text: string): string | undefined {
  const { form, path, inBase64 } = document;
  const indent = "  ".repeat(1 + path.filter((step) => typeof step === "number").length);
  const data = isEncoded(document) ? parseData(document, text).result : undefined;
  if (isEncoded(document) && !data) return undefined;
  const lines = text.replace(/\n$/, "");
  const code = data
    ? `${form}(${printEncoded(data)})`
    : form === "heredoc"
      ? writeTemplate(lines, `<<-EOT\n${indent}EOT`)
      : writeTemplate(text);
  return inBase64 ? `base64encode(${code}${form === "heredoc" ? "\n" : ""})` : code;
}

/** Text that says what the field already says changes nothing. */
export function writeDocument(target: EditTarget, document: OpenDocument, typed: string): Operation {
  const label = `Edit ${pathText(document.path)}`;
  return (context) => {
    const error = problemsOf(document, typed).find(({ severity }) => severity === "error");
    if (error) return refuse(error.message);
    const { text } = escapeLiterals(typed, document.text);
    const outcome = rewrite(context, target, label, ({ source, container }) => {
      const value = valueAt(container.body, document.path);
      if ((value ? source.text.slice(value.start, value.end) : "") !== document.code)
        return refuse(
          `${pathText(document.path)} has changed since it was opened. Copy your text, and open it again.`,
        );
      if (!value || document.isNew || typed === document.text) return [];
      // An expression that the editor didn't make out, such as a very long one, would be escaped into text.
      if (escapeLiterals(document.text, document.text).text !== document.text) return NOT_WRITTEN;
      const indent = indentAt(source.text, value.start);
      const code = editedCode(
        document,
        indent + withLineFeeds(document.code),
        text,
        source.style.unit,
      )?.slice(indent.length);
      const lineEnd = document.code.includes("\n")
        ? document.code.includes("\r\n")
          ? "\r\n"
          : "\n"
        : source.style.lineEnd;
      return code === undefined ? NOT_WRITTEN : [replace(value, code.replaceAll("\n", lineEnd))];
    });
    if (outcome.kind === "refusal" || !document.isNew) return outcome;
    const code = newCode(document, text);
    return code === undefined ? NOT_WRITTEN : setArgument(target, document.path, expression(code))(context);
  };
}
