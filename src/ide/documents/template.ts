// A document is edited as template text, the way it would stand in a heredoc: `${…}` is an expression,
// `%{…}` a directive, and `$${` and `%%{` are plain text.
import type { Span } from "../../hcl/ast";
import { applyEdits, insert } from "../../hcl/edit";
import { stringValue } from "../../hcl/literal";
import { parseExpression, parseTemplateFile } from "../../hcl/parse";
import { escapeSequences, quote } from "../../hcl/print";
import { traversalOf, walkExpression } from "../../hcl/walk";

export interface TextProblem extends Span {
  readonly severity: "error" | "warning";
  readonly message: string;
  /** The text that was probably meant. */
  readonly meant?: string | undefined;
}

const OPENING = /\$\$?\{|%%?\{/g;
const DIRECTIVE = /^%\{~?\s*(?:if|else|endif|for|endfor)\b/;
const IN_CODE = /[{}"]|\s(?:#|\/\/).*|\/\*[^]*?\*\//g;
const IN_STRING = /\\.|\$\$\{|%%\{|[$%]\{|["\n]/g;

/** Keeps a text full of unclosed `${` from being searched to its end for each. */
const MAX_SEQUENCE_LENGTH = 20_000;

function sequenceAt(text: string, start: number): string | undefined {
  const rest = text.slice(start, start + MAX_SEQUENCE_LENGTH);
  const open = ["{"];
  let position = 2;
  while (open.length > 0) {
    const pattern = open.at(-1) === '"' ? IN_STRING : IN_CODE;
    pattern.lastIndex = position;
    const token = pattern.exec(rest)?.[0];
    if (token === undefined || token === "\n" || open.length > 100) return undefined;
    position = pattern.lastIndex;
    if (token === "}" || (token === '"' && pattern === IN_STRING)) open.pop();
    else if (/^(?:"|[$%]?\{)$/.test(token)) open.push(token.slice(-1));
  }
  return rest.slice(0, position);
}

/** The interpolations that parse, and the directives. */
export function sequencesIn(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: opening, index: start } of text.matchAll(OPENING)) {
    if (opening.length === 3 || start < (spans.at(-1)?.end ?? 0)) continue;
    const source = sequenceAt(text, start);
    if (source && (opening === "${" ? parseTemplateFile(source).parts : DIRECTIVE.test(source)))
      spans.push({ start, end: start + source.length });
  }
  return spans;
}

/** Changes the text between the sequences, and the sequences, each in its own way. */
export function mapTemplate(
  text: string,
  onText: (text: string) => string,
  onSequence = (source: string): string => source,
): string {
  let result = "";
  let position = 0;
  for (const { start, end } of sequencesIn(text)) {
    result += onText(text.slice(position, start)) + onSequence(text.slice(start, end));
    position = end;
  }
  return result + onText(text.slice(position));
}

/** The code of a text that is one interpolation and nothing else. */
export function wholeExpression(text: string): string | undefined {
  const [only] = text.startsWith("${") ? sequencesIn(text) : [];
  return only?.start === 0 && only.end === text.length ? text.slice(2, -1) : undefined;
}

export function hasDirectives(text: string): boolean {
  return text.includes("%{") && sequencesIn(text).some(({ start }) => text[start] === "%");
}

/** Such as `${HOME}` or `${1}`: Terraform has no names without a dot, but for those that a `for` binds. */
function isShellVariable(source: string, bound: ReadonlySet<string>): boolean {
  const [part] = parseTemplateFile(source).parts ?? [];
  if (part?.kind !== "interpolation") return false;
  let isBare = part.expression.kind === "number";
  const dotted = new Set<unknown>();
  walkExpression(part.expression, (node, names) => {
    if (node.kind === "member") dotted.add(traversalOf(node).root);
    if (node.kind === "variable")
      isBare ||= !dotted.has(node) && !names.has(node.name) && !bound.has(node.name);
  });
  return isBare;
}

const STARTS_AS_CODE = /\$\{\s*(?:(?:var|local|module|data|each|count|path|[a-z\d]+_\w+)\.|[a-z\d]+\()/y;

/**
 * Escapes each `${` and `%{` that can't be Terraform's, such as `${aws:username}` or `${HOME}`. What was code
 * in `original` stays code, and what starts as a reference but doesn't parse is an error.
 */
export function escapeLiterals(text: string, original: string): { text: string; problems: TextProblem[] } {
  const known = new Set(sequencesIn(original).map(({ start, end }) => original.slice(start, end)));
  const ends = new Map(sequencesIn(text).map(({ start, end }) => [start, end]));
  const bound = new Set(
    [...text.matchAll(/%\{~?\s*for\s+([\w-]+)(?:\s*,\s*([\w-]+))?/g)].flatMap(([, ...names]) => names),
  );
  const problems: TextProblem[] = [];
  const escaped: number[] = [];
  let position = 0;
  for (const { 0: opening, index: start } of text.matchAll(OPENING)) {
    if (opening.length === 3 || start < position) continue;
    const end = ends.get(start);
    const source = text.slice(start, end ?? start);
    STARTS_AS_CODE.lastIndex = start;
    if (end && (known.has(source) || !isShellVariable(source, bound))) position = end;
    else if (STARTS_AS_CODE.test(text)) {
      const message = "This is not a valid expression. For the text itself, write $${.";
      problems.push({ severity: "error", message, start, end: STARTS_AS_CODE.lastIndex });
    } else escaped.push(start);
  }
  const result = applyEdits(
    text,
    escaped.map((start) => insert(start, text.charAt(start))),
  );
  const { error } = problems.length === 0 ? parseTemplateFile(result) : {};
  if (error) {
    const start = error.start - escaped.filter((offset, count) => offset + count < error.start).length;
    problems.push({ severity: "error", message: error.detail, start, end: start + error.end - error.start });
  }
  return { text: result, problems };
}

interface Heredoc {
  readonly opening: string;
  readonly lines: readonly string[];
  readonly closing: string;
  /** What `<<-` takes off each line. */
  readonly margin: string;
}

function heredocParts(source: string): Heredoc {
  const [opening = "", ...lines] = source.split("\n");
  const closing = lines.pop() ?? "";
  const indents = lines.flatMap((line) => /^[ \t]*(?=\S)/.exec(line)?.[0] ?? []);
  let margin = indents[0] ?? `${/^[ \t]*/.exec(closing)?.[0]}  `;
  for (const indent of indents) while (!indent.startsWith(margin)) margin = margin.slice(0, -1);
  return { opening, lines, closing, margin: opening.startsWith("<<-") ? margin : "" };
}

/** The template text of a quoted string or heredoc with LF line ends. A heredoc's last line end is left out. */
export function readTemplate(source: string): string {
  if (source.startsWith('"')) {
    return mapTemplate(source.slice(1, -1), (text) =>
      text.includes("\\")
        ? escapeSequences(stringValue(parseExpression(`"${text}"`).expression) ?? "")
        : text,
    );
  }
  const { lines, margin } = heredocParts(source);
  return lines.map((line) => (line.trim() === "" ? line : line.slice(margin.length))).join("\n");
}

/** Writes template text in the form of `old`: a quoted string, or a heredoc with the same marker and margin. */
export function writeTemplate(text: string, old = '""'): string {
  if (old.startsWith('"'))
    return `"${mapTemplate(text, (plain) => quote(plain.replace(/([$%])\1\{/g, "$1{")).slice(1, -1))}"`;
  const { opening, closing, margin } = heredocParts(old);
  const lines = text === "" ? [] : text.split("\n");
  const trimmed = new Set(lines.map((line) => line.trim()));
  const marker = closing.trim();
  let free = marker;
  while (trimmed.has(free)) free += "_";
  return [
    opening.replace(marker, free),
    ...lines.map((line) => (line.trim() === "" ? line : margin + line)),
    closing.replace(marker, free),
  ].join("\n");
}
