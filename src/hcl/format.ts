import { tokenize } from "./parse";
import type { Token, TokenType } from "./scanner";

/** A token, and the number of spaces to print before it. */
interface Cell {
  readonly type: TokenType;
  readonly text: string;
  spaces: number;
}

/** `terraform fmt` lines up the `=` signs, and the comments, of neighbouring lines. */
interface Line {
  readonly lead: Cell[];
  readonly assign: Cell[];
  readonly comment: Cell[];
  readonly ending: string;
}

const OPENERS = new Set<TokenType>(["{", "[", "(", "open-sequence"]);
const CLOSERS = new Set<TokenType>(["}", "]", ")", "close-sequence"]);
const BEFORE_NEGATION = new Set<TokenType | undefined>([
  ...([undefined, "(", "{", "[", "=", ":", ",", "?", "+", "-", "*", "/", "%"] as const),
  ...(["==", "!=", "<", "<=", ">", ">=", "&&", "||", "!"] as const),
]);

/**
 * Sets the white space between tokens as `terraform fmt` does, and changes nothing else.
 * Text with a syntax error comes back as it is.
 */
export function format(text: string): string {
  const tokens = tokenize(text);
  if (!tokens) return text;
  const lines = splitLines(text, tokens);
  indent(lines);
  for (const line of lines) {
    space(line.lead);
    space(line.assign);
  }
  align(lines, "assign", (line) => width(line.lead));
  align(lines, "comment", (line) => width(line.lead) + width(line.assign));
  const body = lines
    .map((line) => print(line.lead) + print(line.assign) + print(line.comment) + line.ending)
    .join("");
  // Spaces after the last token stay, as long as no line end follows them.
  const trailing = " ".repeat(text.length - (tokens.at(-1)?.end ?? text.length));
  return (text.startsWith("\uFEFF") ? "\uFEFF" : "") + body + trailing;
}

function splitLines(text: string, tokens: readonly Token[]): Line[] {
  const lines: Line[] = [];
  let cells: Cell[] = [];
  for (const { type, start, end } of tokens) {
    if (type === "newline") {
      lines.push(toLine(cells, text.slice(start, end)));
      cells = [];
    } else cells.push({ type, text: text.slice(start, end), spaces: 0 });
  }
  lines.push(toLine(cells, ""));
  return lines;
}

function toLine(lead: Cell[], ending: string): Line {
  const last = lead.at(-1);
  const endsInComment =
    lead.length > 1 && last?.type === "comment" && (ending === "" || !last.text.startsWith("/*"));
  const comment = endsInComment ? lead.splice(-1) : [];
  const equals = lead.findIndex((cell, index) => index > 0 && cell.type === "=");
  // A value that goes on to further lines takes no part in the alignment.
  const assign = equals > 0 && bracketBalance(lead.slice(equals)) === 0 ? lead.splice(equals) : [];
  return { lead, assign, comment, ending };
}

function bracketBalance(cells: readonly Cell[]): number {
  let balance = 0;
  for (const { type } of cells) {
    if (type === "heredoc") break;
    if (OPENERS.has(type)) balance++;
    else if (CLOSERS.has(type)) balance--;
  }
  return balance;
}

/** However many brackets a line opens, it adds one level. */
function indent(lines: readonly Line[]): void {
  const levels: number[] = [];
  for (const { lead } of lines) {
    const balance = bracketBalance(lead);
    for (let closing = -balance; closing > 0 && levels.length > 0; ) {
      const open = levels.pop() ?? 0;
      if (open > closing) levels.push(open - closing);
      closing -= open;
    }
    if (lead[0]) lead[0].spaces = 2 * levels.length;
    if (balance > 0) levels.push(balance);
  }
}

function space(cells: readonly Cell[]): void {
  cells.forEach((cell, index) => {
    const left = cells[index - 1];
    // `a.0 .1` is two indexes, and without its space would hold the number 0.1.
    const wouldJoin =
      left?.type === "number" && cell.type === "." && /^(\d|[eE]-?\d)/.test(cells[index + 1]?.text ?? "");
    if (left) cell.spaces = wouldJoin || spaceBetween(cells[index - 2]?.type, left, cell.type) ? 1 : 0;
  });
}

function spaceBetween(before: TokenType | undefined, { type: left, text }: Cell, right: TokenType): boolean {
  if (left === "name" && (right === "(" || right === "::")) return false;
  if (left === "::" || left === "." || right === "." || right === "," || right === "...") return false;
  if (left === ",") return true;
  if (left === '"' || left === "heredoc" || left === "text" || right === "text" || right === "close-string")
    return false;
  if (left === "name" && text === "in" && before === "name") return true;
  if (right === "[" && (left === "name" || left === "number" || CLOSERS.has(left))) return false;
  if (left === "-") return !BEFORE_NEGATION.has(before);
  if (left === "!") return false;
  if (left === "{" || right === "}") return left !== "{" || right !== "}";
  if ((left === "open-sequence" && right === "{") || (left === "}" && right === "close-sequence"))
    return true;
  if (left === "close-sequence" && right === "open-sequence") return false;
  return !OPENERS.has(left) && !CLOSERS.has(right);
}

function align(
  lines: readonly Line[],
  column: "assign" | "comment",
  widthBefore: (line: Line) => number,
): void {
  let run: { cell: Cell; used: number }[] = [];
  for (const line of [...lines, undefined]) {
    const cell = line?.[column][0];
    if (line && cell) {
      run.push({ cell, used: widthBefore(line) });
      continue;
    }
    const widest = run.reduce((most, { used }) => Math.max(most, used), 0);
    for (const member of run) member.cell.spaces = widest - member.used + 1;
    run = [];
  }
}

function width(cells: readonly Cell[]): number {
  return cells.reduce((sum, cell) => sum + cell.spaces + graphemeCount(cell.text), 0);
}

let graphemes: Intl.Segmenter | undefined;

function graphemeCount(text: string): number {
  if (!/[^ -~\t\n]/.test(text)) return text.length;
  graphemes ??= new Intl.Segmenter();
  return [...graphemes.segment(text)].length;
}

function print(cells: readonly Cell[]): string {
  return cells.map((cell) => " ".repeat(cell.spaces) + cell.text).join("");
}
