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

export const OPENING = /\$\$?\{|%%?\{/g;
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

/** Text that comes to end in `$` would make an escape of the `${` after it, so that end becomes an expression. */
function before(sequence: string, text: string): string {
  const [sign] = /^[$%](?=\{)/.exec(sequence) ?? [];
  let end = text.length;
  while (sign && text[end - 1] === sign) end--;
  return end === text.length ? text : `${text.slice(0, end)}\${"${text.slice(end)}"}`;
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
    const plain = onText(text.slice(position, start));
    const sequence = onSequence(text.slice(start, end));
    result += before(sequence, plain) + sequence;
    position = end;
  }
  return result + onText(text.slice(position));
}

/**
 * Decodes the text between the matches of `kept`, which are put back as `restore` gives them. A `${` that only decoding
 * brings out, as from JSON's `\u0024{`, is text, and so is escaped.
 */
export function decodeAround(
  text: string,
  kept: RegExp,
  decode: (text: string) => string,
  restore = (match: string): string => match,
): string {
  let result = "";
  let position = 0;
  for (const { 0: match, index } of text.matchAll(kept)) {
    const source = restore(match);
    result += before(source, escapeSequences(decode(text.slice(position, index)))) + source;
    position = index + match.length;
  }
  return result + escapeSequences(decode(text.slice(position)));
}

/** The code of a text that is one interpolation and nothing else. */
export function wholeExpression(text: string): string | undefined {
  const [only] = text.startsWith("${") ? sequencesIn(text) : [];
  return only?.start === 0 && only.end === text.length ? text.slice(2, -1) : undefined;
}

export function hasDirectives(text: string): boolean {
  return text.includes("%{") && sequencesIn(text).some(({ start }) => text[start] === "%");
}

/**
 * Such as `${HOME}`, `${1}` or `${stageVariables.host}`: Terraform has no names without a dot and no resource types with a
 * capital, but for those that a `for` or a dynamic block binds.
 */
function isForeignVariable(source: string, bound: ReadonlySet<string>): boolean {
  const [part] = parseTemplateFile(source).parts ?? [];
  if (part?.kind !== "interpolation") return false;
  let isBare = part.expression.kind === "number";
  const dotted = new Set<unknown>();
  walkExpression(part.expression, (node, names) => {
    const { root, steps } = traversalOf(node);
    const isElement = steps[0]?.kind === "member" && /^(key|value)$/.test(steps[0].name);
    if (node.kind === "member" && (root.kind !== "variable" || isElement || !/[A-Z]/.test(root.name)))
      dotted.add(root);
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
    if (end && (known.has(source) || !isForeignVariable(source, bound))) position = end;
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

interface Line {
  readonly text: string;
  /** `<<-` takes no notice of a blank line, nor of one that starts inside a sequence. */
  readonly hasMargin: boolean;
}

function linesIn(text: string): Line[] {
  const sequences = sequencesIn(text).reverse();
  let start = 0;
  return text.split("\n").map((line) => {
    while ((sequences.at(-1)?.end ?? Infinity) <= start) sequences.pop();
    const isInside = (sequences.at(-1)?.start ?? Infinity) < start;
    start += line.length + 1;
    return { text: line, hasMargin: !isInside && line.trim() !== "" };
  });
}

const indentOf = ({ text }: Line): string => text.slice(0, text.length - text.trimStart().length);

interface Heredoc {
  readonly opening: string;
  readonly lines: readonly Line[];
  readonly closing: string;
  /** `<<-` takes as many characters off each line, whether they are tabs or spaces. */
  readonly margin: string;
}

function heredocParts(source: string): Heredoc {
  const [opening = "", ...rest] = source.split("\n");
  const closing = rest.pop() ?? "";
  const lines = rest.length === 0 ? [] : linesIn(rest.join("\n"));
  const [narrowest = `${/^[ \t]*/.exec(closing)?.[0]}  `] = lines
    .filter(({ hasMargin }) => hasMargin)
    .map(indentOf)
    .sort((a, b) => a.length - b.length);
  return { opening, lines, closing, margin: opening.startsWith("<<-") ? narrowest : "" };
}

const withoutMargin = ({ text, hasMargin }: Line, margin: string): string =>
  hasMargin ? text.slice(margin.length) : text;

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
  return lines.map((line) => withoutMargin(line, margin)).join("\n");
}

/** Writes template text in the form of `old`: a quoted string, or a heredoc with the same marker and margin. */
export function writeTemplate(text: string, old = '""'): string {
  if (old.startsWith('"'))
    return `"${mapTemplate(text, (plain) => quote(plain.replace(/([$%])\1\{/g, "$1{")).slice(1, -1))}"`;
  const heredoc = heredocParts(old);
  const { closing, margin } = heredoc;
  const lines = text === "" ? [] : linesIn(text);
  const trimmed = new Set(lines.map((line) => line.text.trim()));
  const marker = closing.trim();
  let free = marker;
  while (trimmed.has(free)) free += "_";
  // `<<-` would also take away the indentation that all the lines have of their own.
  const indents = lines.filter(({ hasMargin }) => hasMargin).map(indentOf);
  const isFlush = heredoc.opening.startsWith("<<-") && (indents.length === 0 || indents.includes(""));
  const written = new Map(
    heredoc.lines
      .filter(({ hasMargin }) => hasMargin)
      .map((line) => [withoutMargin(line, margin), line.text]),
  );
  return [
    (isFlush ? "<<-" : "<<") + free,
    ...lines.map((line) =>
      isFlush && line.hasMargin ? (written.get(line.text) ?? margin + line.text) : line.text,
    ),
    closing.replace(marker, free),
  ].join("\n");
}
