import {
  Document,
  isMap,
  isScalar,
  isSeq,
  Pair,
  parseAllDocuments,
  Scalar,
  visit,
  YAMLMap,
  YAMLSeq,
} from "yaml";
import { type Data, JSON_NUMBER, listOf, objectOf, stringOf } from "./data";
import { MAX_DEPTH, type Parsed } from "./json";
import { decodeAround, mapTemplate, OPENING, type TextProblem } from "./template";

/** Stands in for the sequences while the YAML library reads or writes the text around them. */
class Placeholders {
  private readonly sources: string[] = [];
  private readonly mark: string;
  private readonly pattern: RegExp;

  constructor(text: string) {
    let mark = "zq";
    while (text.includes(mark)) mark += "q";
    this.mark = mark;
    this.pattern = new RegExp(`${mark}\\d+x`, "g");
  }

  add(source: string): string {
    return `${this.mark}${this.sources.push(source) - 1}x`;
  }

  /** With `openings`, every `${` is hidden, so that those which decoding brings out can be told from them. */
  hide(text: string, openings = false): string {
    return mapTemplate(
      text,
      (plain) => (openings ? plain.replace(OPENING, (opening) => this.add(opening)) : plain),
      (source) => this.add(source),
    );
  }

  restore(text: string): string {
    return text.replace(this.pattern, (placeholder) => this.sourceOf(placeholder));
  }

  /** Restores a scalar that was read with its openings hidden. */
  restoreDecoded(text: string): string {
    return decodeAround(
      text,
      this.pattern,
      (plain) => plain,
      (placeholder) => this.sourceOf(placeholder),
    );
  }

  private sourceOf(placeholder: string): string {
    return this.sources[Number(placeholder.slice(this.mark.length, -1))] ?? "";
  }
}

function filled(text: string): string {
  return mapTemplate(
    text,
    (plain) => plain,
    ({ length }) => "x".repeat(length),
  );
}

export function yamlError(text: string): TextProblem | undefined {
  const [error] = parseAllDocuments(filled(text), { prettyErrors: false }).flatMap(({ errors }) => errors);
  return error && { severity: "error", message: `${error.message}.`, start: error.pos[0], end: error.pos[1] };
}

/** What YAML text can say and `yamlencode` can't. */
function unencodable(text: string): TextProblem | undefined {
  const [document, second] = parseAllDocuments(filled(text));
  const problem = (what: string, start = 0): TextProblem => ({
    severity: "error",
    message: `This is written as yamlencode, which can't hold ${what}.`,
    start,
    end: start + 1,
  });
  if (!document?.contents) return problem("an empty document");
  if (second) return problem("a second document", second.range[0]);
  const comment = (): TextProblem => problem("comments", Math.max(0, text.search(/(?<!\S)#/)));
  let found = (document.comment ?? document.commentBefore) ? comment() : undefined;
  visit(document, {
    Alias: (_, node) => void (found ??= problem("an alias", node.range?.[0])),
    Value(key, node, path) {
      if (node.comment ?? node.commentBefore) found ??= comment();
      if (node.tag) found ??= problem("a tag", node.range?.[0]);
      if (key === "key" && !isScalar(node)) found ??= problem("a key that is no text", node.range?.[0]);
      if (path.length > 2 * MAX_DEPTH) found ??= problem("so deep a nesting", node.range?.[0]);
      return found ? visit.BREAK : undefined;
    },
  });
  return found;
}

/** Reads YAML that may hold interpolations, for `yamlencode`. */
export function parseYaml(text: string): Parsed<Data> {
  const problem = yamlError(text) ?? unencodable(text);
  if (problem) return { problem };
  const placeholders = new Placeholders(text);
  const keyOf = (key: unknown): string =>
    isScalar(key) ? placeholders.restoreDecoded(key.source ?? "") : "";
  const read = (node: unknown): Data => {
    if (isSeq(node)) return listOf(node.items.map(read));
    if (isMap(node)) return objectOf(node.items.map(({ key, value }) => [keyOf(key), read(value)]));
    const { value = null, source = "" } = isScalar(node) ? node : {};
    if (typeof value === "string") return stringOf(placeholders.restoreDecoded(value));
    if (typeof value !== "number") return { kind: "literal", text: JSON.stringify(value) };
    // Such as 0644 or 0x1f: what reads the YAML may take it for another number than this library does.
    return JSON_NUMBER.test(source) ? { kind: "literal", text: source } : stringOf(source);
  };
  return { result: read(parseAllDocuments(placeholders.hide(text, true))[0]?.contents) };
}

export function printYaml(data: Data): string {
  const placeholders = new Placeholders(JSON.stringify(data));
  // A literal gets a placeholder too, so that a number keeps all its digits.
  const nodeOf = (value: Data): Scalar | YAMLSeq | YAMLMap => {
    if (value.kind === "list") return Object.assign(new YAMLSeq(), { items: value.items.map(nodeOf) });
    if (value.kind !== "object")
      return new Scalar(
        value.kind === "string" ? placeholders.hide(value.text) : placeholders.add(value.text),
      );
    const map = new YAMLMap();
    for (const [key, member] of value.entries)
      map.items.push(new Pair(nodeOf(stringOf(key)), nodeOf(member)));
    return map;
  };
  return placeholders.restore(new Document(nodeOf(data)).toString({ lineWidth: 0 }));
}
