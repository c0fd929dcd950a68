import type { Expression, ExpressionOf, Span, TemplatePart } from "./ast";
import { LONE_CARRIAGE_RETURN, type Scanner } from "./scanner";

type ReadExpression = (scanner: Scanner) => Expression;

export interface ForClause {
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
}

/** A template before its directives are paired. A heredoc has one text piece a line. */
type Piece = Span &
  (
    | { readonly kind: "text"; value: string }
    | { readonly kind: "interpolation" | "if"; readonly expression: Expression }
    | { readonly kind: "for"; readonly clause: ForClause }
    | { readonly kind: "else" | "endif" | "endfor" }
  );

interface Template {
  readonly scanner: Scanner;
  readonly readExpression: ReadExpression;
  readonly pieces: Piece[];
  /** The last sequence ended in `~}`. */
  trimNext: boolean;
}

const QUOTED_STOP = /["\\\r\n]|\$\$?\{|%%?\{/g;
const HEREDOC_STOP = /\r?\n|\r|\$\$?\{|%%?\{/g;
const SIMPLE_ESCAPES = new Map(Object.entries({ n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" }));
const UNICODE_ESCAPE = /u[\da-fA-F]{4}|U[\da-fA-F]{8}/y;

/** Reads the quoted string or heredoc whose opening token the scanner has peeked. */
export function parseTemplate(scanner: Scanner, readExpression: ReadExpression): ExpressionOf<"template"> {
  const opening = { start: scanner.start, end: scanner.end };
  const heredoc = scanner.peek() === "heredoc";
  const template: Template = { scanner, readExpression, pieces: [], trimNext: false };
  scanner.take();
  if (heredoc) readHeredoc(template, opening);
  else readQuoted(template, opening);
  const parts = nest(scanner, template.pieces);
  return { kind: "template", heredoc, parts, start: opening.start, end: scanner.last };
}

/** Reads a whole text as a template, which is like a heredoc without markers. */
export function readBareTemplate(scanner: Scanner, readExpression: ReadExpression): TemplatePart[] {
  const template: Template = { scanner, readExpression, pieces: [], trimNext: false };
  while (scanner.last < scanner.text.length) readHeredocLine(template);
  return nest(scanner, template.pieces);
}

/** Reads `k, v in collection`, after the word `for`. */
export function parseForClause(scanner: Scanner, readExpression: ReadExpression): ForClause {
  const summary = "Invalid for expression";
  const first = scanner.takeName(summary, 'A variable name must follow "for".');
  const second = scanner.accept(",")
    ? scanner.takeName(summary, "A second name must follow the comma.")
    : undefined;
  if (!scanner.acceptKeyword("in")) scanner.fail(summary, 'The word "in" must follow the variable names.');
  const collection = readExpression(scanner);
  return { keyName: second === undefined ? undefined : first, valueName: second ?? first, collection };
}

function readQuoted(template: Template, opening: Span): void {
  const { scanner } = template;
  for (;;) {
    const stop = readText(template, QUOTED_STOP);
    if (stop === '"') return scanner.takeRaw("close-string", scanner.last, scanner.last + 1);
    if (stop !== "${" && stop !== "%{") {
      const detail =
        "This string has no closing quote on its line. Write a line break as \\n, or use a heredoc.";
      scanner.fail("Unclosed string", detail, { start: opening.start, end: scanner.last });
    }
    readSequence(template);
  }
}

function readHeredoc(template: Template, opening: Span): void {
  const { scanner } = template;
  const { text } = scanner;
  const marker = text.slice(opening.start, opening.end).replace(/^<<-?/, "").trimEnd();
  for (;;) {
    const lineEnd = text.indexOf("\n", scanner.last);
    if (lineEnd < 0) {
      const detail = `A line that holds only ${marker}, with a line end after it, must close this heredoc.`;
      scanner.fail("Unclosed heredoc", detail, { start: opening.start, end: opening.end - 1 });
    }
    const line = text.slice(scanner.last, lineEnd);
    // A stray carriage return is an error on the marker's line too.
    if (line.trim() === marker && !/\r(?!$)/.test(line)) {
      scanner.takeRaw("close-string", scanner.last, text[lineEnd - 1] === "\r" ? lineEnd - 1 : lineEnd);
      if (text[opening.start + 2] === "-") removeCommonIndent(template.pieces);
      return;
    }
    readHeredocLine(template);
  }
}

function readHeredocLine(template: Template): void {
  const { scanner } = template;
  for (;;) {
    const stop = readText(template, HEREDOC_STOP);
    if (stop === "\r") {
      const span = { start: scanner.last, end: scanner.last + 1 };
      scanner.fail(LONE_CARRIAGE_RETURN.summary, LONE_CARRIAGE_RETURN.detail, span);
    }
    if (stop !== "${" && stop !== "%{") return;
    readSequence(template);
  }
}

/** Reads literal text, and says what stopped it. A heredoc's line end is part of the text. */
function readText(template: Template, stops: RegExp): string {
  const { scanner } = template;
  const { text } = scanner;
  const start = scanner.last;
  let value = "";
  let end = start;
  let stop: string;
  for (;;) {
    stops.lastIndex = end;
    const found = stops.exec(text);
    const at = found?.index ?? text.length;
    stop = found?.[0] ?? "";
    value += text.slice(end, at);
    end = at;
    if (stop === "\\") {
      const escape = readEscape(scanner, at);
      value += escape.value;
      end += escape.length;
    } else if (stop.length === 3) {
      value += stop.slice(1);
      end += 3;
    } else break;
  }
  if (stops === HEREDOC_STOP && stop.endsWith("\n")) {
    value += stop;
    end += stop.length;
  }
  if (!value.isWellFormed()) {
    scanner.fail("Invalid character encoding", "This text is not UTF-8. Save the file as UTF-8.", {
      start,
      end,
    });
  }
  if (end > start) {
    template.pieces.push({ kind: "text", value: template.trimNext ? value.trimStart() : value, start, end });
    template.trimNext = false;
    scanner.takeRaw("text", start, end);
  }
  return stop;
}

function readEscape(scanner: Scanner, start: number): { value: string; length: number } {
  const simple = SIMPLE_ESCAPES.get(scanner.text.charAt(start + 1));
  if (simple !== undefined) return { value: simple, length: 2 };
  UNICODE_ESCAPE.lastIndex = start + 1;
  const unicode = UNICODE_ESCAPE.exec(scanner.text)?.[0];
  const code = Number.parseInt(unicode?.slice(1) ?? "", 16);
  if (unicode && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)) {
    return { value: String.fromCodePoint(code), length: unicode.length + 1 };
  }
  const detail =
    'A string may hold \\n, \\r, \\t, \\", \\\\, \\uNNNN and \\UNNNNNNNN. Write a backslash as \\\\.';
  return scanner.fail("Invalid escape sequence", detail, {
    start,
    end: Math.min(start + 2, scanner.text.length),
  });
}

function readSequence(template: Template): void {
  const { scanner, pieces } = template;
  const start = scanner.last;
  const trimsBefore = scanner.text[start + 2] === "~";
  const previous = pieces.at(-1);
  if (trimsBefore && previous?.kind === "text") previous.value = previous.value.trimEnd();
  scanner.takeRaw("open-sequence", start, start + (trimsBefore ? 3 : 2));

  const outer = scanner.newlinesCount;
  scanner.newlinesCount = false;
  const content =
    scanner.text[start] === "$"
      ? { kind: "interpolation" as const, expression: template.readExpression(scanner) }
      : readDirective(template);
  const closing = scanner.peek();
  if (closing !== "}" && closing !== "~}") {
    const opener = scanner.text.slice(start, start + 2);
    scanner.fail(
      "Unclosed template sequence",
      `A "}" must close "${opener}". For the text itself, write "${opener[0]}${opener}".`,
    );
  }
  scanner.take("close-sequence");
  scanner.newlinesCount = outer;
  template.trimNext = closing === "~}";
  pieces.push({ ...content, start, end: scanner.last });
}

function readDirective({
  scanner,
  readExpression,
}: Template):
  | { kind: "if"; expression: Expression }
  | { kind: "for"; clause: ForClause }
  | { kind: "else" | "endif" | "endfor" } {
  if (scanner.acceptKeyword("if")) return { kind: "if", expression: readExpression(scanner) };
  if (scanner.acceptKeyword("for")) return { kind: "for", clause: parseForClause(scanner, readExpression) };
  for (const kind of ["else", "endif", "endfor"] as const) if (scanner.acceptKeyword(kind)) return { kind };
  return scanner.fail(
    "Invalid template directive",
    'Expected if, else, endif, for or endfor. For the text "%{", write "%%{".',
  );
}

/** What `<<-` does. Blank lines don't count, and a line that starts with a sequence has no indent. */
function removeCommonIndent(pieces: readonly Piece[]): void {
  const lineStarts: { value: string }[] = [];
  let indent = Infinity;
  let atLineStart = true;
  for (const piece of pieces) {
    if (atLineStart) {
      if (piece.kind !== "text") return;
      const rest = piece.value.trimStart();
      if (rest !== "" || !piece.value.endsWith("\n")) {
        indent = Math.min(indent, piece.value.length - rest.length);
        lineStarts.push(piece);
      }
    }
    atLineStart = piece.kind === "text" && piece.value.endsWith("\n");
  }
  for (const piece of lineStarts) piece.value = piece.value.slice(indent);
}

/** Pairs each directive with its end, and joins neighbouring text. */
function nest(scanner: Scanner, pieces: readonly Piece[]): TemplatePart[] {
  let index = 0;

  function readParts(): TemplatePart[] {
    const parts: TemplatePart[] = [];
    for (let piece = pieces[index]; piece; piece = pieces[index]) {
      if (piece.kind === "else" || piece.kind === "endif" || piece.kind === "endfor") break;
      index++;
      const { start, end } = piece;
      const previous = parts.at(-1);
      if (piece.kind === "text" && previous?.kind === "text") {
        parts[parts.length - 1] = {
          kind: "text",
          value: previous.value + piece.value,
          start: previous.start,
          end,
        };
      } else if (piece.kind === "text") parts.push(piece);
      else if (piece.kind === "interpolation")
        parts.push({ kind: "interpolation", expression: piece.expression, start, end });
      else if (piece.kind === "for")
        parts.push({ kind: "for", ...piece.clause, body: readBranch(), start, end: close("endfor", piece) });
      else if (piece.kind === "if") {
        const whenTrue = readBranch();
        const hasElse = pieces[index]?.kind === "else";
        if (hasElse) index++;
        const whenFalse = hasElse ? readBranch() : [];
        parts.push({
          kind: "if",
          condition: piece.expression,
          whenTrue,
          whenFalse,
          start,
          end: close("endif", piece),
        });
      }
    }
    return parts;
  }

  function readBranch(): TemplatePart[] {
    scanner.enter();
    const parts = readParts();
    scanner.leave();
    return parts;
  }

  function close(kind: "endif" | "endfor", opening: Span): number {
    const piece = pieces[index++];
    if (piece?.kind === kind) return piece.end;
    return scanner.fail("Unclosed template directive", `%{ ${kind} } must close this directive.`, opening);
  }

  const parts = readParts();
  const stray = pieces[index];
  if (stray)
    scanner.fail("Unexpected template directive", `Nothing is open for this "${stray.kind}".`, stray);
  return parts;
}
