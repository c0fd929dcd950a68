import type { Span, SyntaxProblem } from "./ast";

export const MAX_NESTING = 200;

/** Punctuation and operators are their own text; the words below name everything else. */
export type TokenType =
  | "name"
  | "number"
  | "newline"
  | "end"
  | "comment"
  | "heredoc"
  | "text"
  | "close-string"
  | "open-sequence"
  | "close-sequence"
  | "invalid"
  | (typeof PUNCTUATION)[number];

export interface Token extends Span {
  readonly type: TokenType;
}

// Longest first, so that "==" is never read as two "=".
const PUNCTUATION = [
  ...(["...", "==", "!=", "<=", ">=", "&&", "||", "=>", "::", "~}"] as const),
  ...(["{", "}", "[", "]", "(", ")", ".", ",", "=", ":", "?", "!", '"'] as const),
  ...(["+", "-", "*", "/", "%", "<", ">"] as const),
];

const PUNCTUATION_BY_FIRST: (typeof PUNCTUATION)[] = [];
for (const mark of PUNCTUATION) (PUNCTUATION_BY_FIRST[mark.charCodeAt(0)] ??= []).push(mark);

const NAME_SOURCE = String.raw`[\p{ID_Start}_][\p{ID_Continue}-]*`;
const NAME = new RegExp(NAME_SOURCE, "uy");
const WHOLE_NAME = new RegExp(`^${NAME_SOURCE}$`, "u");
const HEREDOC = new RegExp(String.raw`<<-?${NAME_SOURCE}\r?\n`, "uy");
const NUMBER = /\d(?:\.*(?:\d|[eE][+-]?\d))*/y;

export const LONE_CARRIAGE_RETURN = {
  summary: "Invalid line end",
  detail:
    "This line ends in a carriage return alone (CR), which Terraform doesn't read. Save the file with LF or CRLF line ends.",
};

export function isIdentifier(text: string): boolean {
  return WHOLE_NAME.test(text);
}

/** Unwinds the parser to the start of the top-level item. It never leaves this layer. */
export class ParseFailure extends Error {
  constructor(readonly problem: SyntaxProblem) {
    super(problem.summary);
  }
}

function isAsciiNamePart(code: number): boolean {
  const lower = code | 32;
  return (lower >= 97 && lower <= 122) || (code >= 48 && code <= 57) || code === 95 || code === 45;
}

/** Reads tokens on demand, because whether a line end counts depends on the brackets around it. */
export class Scanner {
  /** The end of the last token taken. */
  last = 0;
  /** The span of the token that `peek` saw. */
  start = 0;
  end = 0;
  newlinesCount = true;
  /** Operators and traversal steps read so far: each adds a level to a tree without recursion. */
  links = 0;
  readonly comments: Span[] = [];
  private position = 0;
  private next: TokenType | undefined;
  private depth = 0;

  /** `tokens`, when given, receives every token, for the formatter. */
  constructor(
    readonly text: string,
    private readonly tokens?: Token[],
  ) {}

  peek(): TokenType {
    for (;;) {
      const type = (this.next ??= this.scan());
      if (type !== "newline" || this.newlinesCount) return type;
      this.take();
    }
  }

  /** Takes the token that `peek` saw. */
  take(as: TokenType | undefined = this.next): void {
    if (as) this.takeRaw(as, this.start, this.end);
  }

  /** Takes a stretch of a template, which has rules of its own. */
  takeRaw(type: TokenType, start: number, end: number): void {
    this.tokens?.push({ type, start, end });
    this.skipTo(end);
  }

  skipTo(position: number): void {
    this.position = this.last = position;
    this.next = undefined;
  }

  accept(type: TokenType): boolean {
    if (this.peek() !== type) return false;
    this.take();
    return true;
  }

  expect(type: TokenType, summary: string, detail: string): void {
    if (!this.accept(type)) this.fail(summary, detail);
  }

  takeName(summary: string, detail: string): string {
    this.expect("name", summary, detail);
    return this.text.slice(this.start, this.end);
  }

  acceptKeyword(word: string): boolean {
    const matches = this.peek() === "name" && this.end - this.start === word.length;
    if (!matches || !this.text.startsWith(word, this.start)) return false;
    this.take();
    return true;
  }

  enter(): void {
    if (++this.depth <= MAX_NESTING) return;
    this.fail("Nested too deeply", `Groundplan reads at most ${MAX_NESTING} levels of nesting.`, this);
  }

  leave(): void {
    this.depth--;
  }

  fail(summary: string, detail: string, span?: Span): never {
    const { start, end } = span ?? this;
    const problem = !span && this.next === "invalid" ? this.invalidCharacter() : { summary, detail };
    throw new ParseFailure({ ...problem, start, end });
  }

  private invalidCharacter(): { summary: string; detail: string } {
    const character = this.text.slice(this.start, this.end);
    const summary = "Invalid character";
    if (character === "/*") return { summary: "Unclosed comment", detail: "This comment has no closing */." };
    if (/['`‘’“”]/.test(character))
      return { summary, detail: 'Strings are written in straight double quotes: "like this".' };
    if (character === "\r") return LONE_CARRIAGE_RETURN;
    if (character === ";")
      return { summary, detail: "Put each argument on its own line, without a semicolon." };
    const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    const shown = /[\p{C}\p{Z}]/u.test(character) ? `The invisible character U+${code}` : `"${character}"`;
    return { summary, detail: `${shown} can only stand in a string or a comment.` };
  }

  private scan(): TokenType {
    this.skipTrivia();
    const { text, position } = this;
    this.start = position;
    if (position >= text.length) return this.token("end", 0);
    const code = text.charCodeAt(position);
    if (code === 10) return this.token("newline", 1);
    if (code === 13 && text.charCodeAt(position + 1) === 10) return this.token("newline", 2);
    if (code >= 48 && code <= 57 && this.match(NUMBER)) return "number";
    if (code !== 45 && isAsciiNamePart(code)) {
      let end = position + 1;
      while (isAsciiNamePart(text.charCodeAt(end))) end++;
      if (!(text.charCodeAt(end) > 127)) return this.token("name", end - position);
    }
    if (code === 60 && this.match(HEREDOC)) return "heredoc";
    if (code === 47 && text.charCodeAt(position + 1) === 42) return this.token("invalid", 2);
    for (const mark of PUNCTUATION_BY_FIRST[code] ?? []) {
      if (mark.length === 1 || text.startsWith(mark, position)) return this.token(mark, mark.length);
    }
    if (this.match(NAME)) return "name";
    return this.token("invalid", (text.codePointAt(position) ?? 0) > 0xffff ? 2 : 1);
  }

  private token(type: TokenType, length: number): TokenType {
    this.end = this.start + length;
    return type;
  }

  private match(pattern: RegExp): boolean {
    pattern.lastIndex = this.start;
    if (!pattern.test(this.text)) return false;
    this.end = pattern.lastIndex;
    return true;
  }

  private skipTrivia(): void {
    const { text } = this;
    for (;;) {
      let code = text.charCodeAt(this.position);
      while (code === 32 || code === 9) code = text.charCodeAt(++this.position);
      if (code !== 35 && code !== 47) return;
      const start = this.position;
      const end = commentEnd(text, start);
      if (end === start) return;
      this.comments.push({ start, end });
      this.tokens?.push({ type: "comment", start, end });
      this.position = end;
    }
  }
}

/** The end of the comment at `start`, or `start` itself if no whole comment begins there. */
export function commentEnd(text: string, start: number): number {
  if (text.startsWith("/*", start)) {
    const close = text.indexOf("*/", start + 2);
    return close < 0 ? start : close + 2;
  }
  if (text[start] !== "#" && !text.startsWith("//", start)) return start;
  const newline = text.indexOf("\n", start);
  if (newline < 0) return text.length;
  return text[newline - 1] === "\r" ? newline - 1 : newline;
}
