import type {
  BlockSyntax,
  Body,
  Expression,
  Item,
  Segment,
  Span,
  SyntaxFile,
  SyntaxProblem,
  TemplatePart,
} from "./ast";
import { difference, sliceOf } from "./edit";
import { countAtMost } from "./lines";
import { readHeader, readItem, readValue, redefinition } from "./parse-item";
import { readBareTemplate } from "./parse-template";
import { ParseFailure, Scanner, type Token } from "./scanner";

const BLOCK_HEADER = /\n(?=[A-Za-z_][\w-]*(?:[ \t]*"[^"\n]*"|[ \t]+[\w-]+){0,8}[ \t]*\{)/g;
const HEADER_OR_ARGUMENT = new RegExp(String.raw`${BLOCK_HEADER.source}|\n(?=[A-Za-z_][\w-]*[ \t]*=)`, "g");
const MAX_ERRORS = 200;
const SHORT_TEXT = 8192;

/**
 * Parses any text; it never throws. With `previous`, segments whose text is unchanged are the
 * same objects as before.
 */
export function parseFile(text: string, previous?: SyntaxFile): SyntaxFile {
  if (previous?.text === text) return previous;
  const reuse = previous && segmentCache(text, previous);
  const segments: Segment[] = [];
  const offsets: number[] = [];
  const errors: SyntaxProblem[] = [];
  const names = new Set<string>();
  // An unclosed item is read to the end of the file before it fails, so many would cost n².
  let recoveryBudget = 1_000_000 + 2 * text.length;
  for (let offset = 0; offset < text.length; ) {
    let segment = reuse?.unchangedAt(offset);
    if (!segment) {
      const parsed =
        (reuse && parseShortSegment(text, offset)) ??
        parseSegment(text.slice(offset), offset === 0, recoveryBudget > 0 && errors.length < MAX_ERRORS);
      recoveryBudget -= parsed.wasted;
      segment = reuse?.intern(parsed.segment, offset === 0) ?? parsed.segment;
    }
    const { item, error } = segment;
    const problem = item?.kind === "attribute" && names.has(item.name) ? redefinition(item) : error;
    if (problem) errors.push({ ...problem, start: offset + problem.start, end: offset + problem.end });
    if (item?.kind === "attribute") names.add(item.name);
    segments.push(segment);
    offsets.push(offset);
    offset += segment.text.length;
  }
  return { text, segments, offsets, errors };
}

/** Parses a whole text as one body whose spans count from its start. Damaged items are left out. */
export function parseBody(text: string): {
  body: Body;
  comments: readonly Span[];
  errors: readonly SyntaxProblem[];
} {
  const { segments, offsets, errors } = parseFile(text);
  const scanner = new Scanner(text);
  const items: Item[] = [];
  segments.forEach((segment, index) => {
    if (segment.error) return;
    scanner.skipTo(offsets[index] ?? 0);
    skipToItem(scanner, index === 0);
    if (segment.item) items.push(readItem(scanner));
  });
  return {
    body: { items, start: text.startsWith("\uFEFF") ? 1 : 0, end: text.length },
    comments: scanner.comments,
    errors,
  };
}

export type ParsedExpression =
  | { readonly expression: Expression; readonly error?: undefined }
  | { readonly expression?: undefined; readonly error: SyntaxProblem };

/** Parses what may stand after `name =`. White space around it is allowed. */
export function parseExpression(text: string): ParsedExpression {
  // A heredoc needs a line end after its marker.
  const scanner = new Scanner(`${text}\n`);
  const result = attempt(() => {
    skipToItem(scanner, false);
    const expression = readValue(scanner);
    skipToItem(scanner, false);
    scanner.expect(
      "end",
      "Extra characters after expression",
      "Expected one expression. If this is text, put it in quotes.",
    );
    return expression;
  });
  if (!(result instanceof ParseFailure)) return { expression: result };
  const { problem } = result;
  return {
    error: {
      ...problem,
      start: Math.min(problem.start, text.length),
      end: Math.min(problem.end, text.length),
    },
  };
}

export type ParsedTemplate =
  | { readonly parts: readonly TemplatePart[]; readonly error?: undefined }
  | { readonly parts?: undefined; readonly error: SyntaxProblem };

/** Parses a file as `templatefile` does. */
export function parseTemplateFile(text: string): ParsedTemplate {
  const result = attempt(() => readBareTemplate(new Scanner(text.replace(/^\uFEFF/, "")), readValue));
  return result instanceof ParseFailure ? { error: result.problem } : { parts: result };
}

/** The tokens of a text, or nothing if it has a syntax error. */
export function tokenize(text: string): Token[] | undefined {
  const tokens: Token[] = [];
  const scanner = new Scanner(text, tokens);
  const result = attempt(() => {
    for (skipToItem(scanner, true); scanner.peek() !== "end"; skipToItem(scanner, false)) readItem(scanner);
  });
  return result instanceof ParseFailure ? undefined : tokens;
}

function attempt<T>(read: () => T): T | ParseFailure {
  try {
    return read();
  } catch (error) {
    if (error instanceof ParseFailure) return error;
    throw error;
  }
}

function skipToItem(scanner: Scanner, atFileStart: boolean): void {
  if (atFileStart && scanner.text.startsWith("\uFEFF")) scanner.skipTo(1);
  while (scanner.accept("newline"));
}

/** Parses the first segment of `rest`. `wasted` is how much was read beyond it. */
function parseSegment(
  rest: string,
  atFileStart: boolean,
  recover: boolean,
): { segment: Segment; wasted: number } {
  const scanner = new Scanner(rest);
  skipToItem(scanner, atFileStart);
  const itemStart = scanner.start;
  const result = scanner.peek() === "end" ? undefined : attempt(() => readItem(scanner));
  if (!(result instanceof ParseFailure)) {
    // Without a line end after the item, only white space and comments are left.
    const text = result && rest[scanner.last - 1] === "\n" ? rest.slice(0, scanner.last) : rest;
    return {
      segment: { text, item: result, comments: scanner.comments, error: undefined, header: undefined },
      wasted: 0,
    };
  }
  const header = headerAt(rest, itemStart);
  const end = recover
    ? recoveryPoint(rest, itemStart, header ? BLOCK_HEADER : HEADER_OR_ARGUMENT, result.problem)
    : rest.length;
  const comments = scanner.comments.filter((comment) => comment.end <= end);
  const error = within(result.problem, end, header ?? { start: itemStart, end: itemStart + 1 });
  return {
    segment: { text: rest.slice(0, end), item: undefined, comments, error, header },
    wasted: Math.max(0, scanner.last - end),
  };
}

/** Reads only a little of the text, which after an edit saves copying it all. Most segments are short, and whole. */
function parseShortSegment(text: string, offset: number): ReturnType<typeof parseSegment> | undefined {
  if (text.length - offset <= SHORT_TEXT) return undefined;
  const parsed = parseSegment(sliceOf(text, offset, offset + SHORT_TEXT), offset === 0, false);
  const { item, text: own } = parsed.segment;
  return item && own.length < SHORT_TEXT / 2 ? parsed : undefined;
}

function headerAt(text: string, start: number): BlockSyntax | undefined {
  const scanner = new Scanner(text);
  scanner.skipTo(start);
  const header = attempt(() => readHeader(scanner));
  return header instanceof ParseFailure ? undefined : header;
}

/** Where the next segment starts: at the blank lines and comments above the next header in column zero. */
function recoveryPoint(text: string, itemStart: number, nextItem: RegExp, problem: Span): number {
  nextItem.lastIndex = itemStart;
  const found = nextItem.exec(text);
  if (!found) return text.length;
  let point = found.index + 1;
  for (;;) {
    const lineStart = text.lastIndexOf("\n", point - 2) + 1;
    const holdsProblem = problem.start >= lineStart && problem.start < point;
    if (
      lineStart <= itemStart ||
      holdsProblem ||
      !/^(?:#|\/\/|[ \t]*\r?\n)/.test(text.slice(lineStart, point))
    )
      return point;
    point = lineStart;
  }
}

/** A failure beyond the segment means that its item swallowed the blocks after it. */
function within(problem: SyntaxProblem, length: number, opening: Span): SyntaxProblem {
  if (problem.start <= length) return { ...problem, end: Math.min(problem.end, length) };
  const detail = "A brace, bracket or quote that opens in here is never closed.";
  return {
    summary: "Unclosed configuration block",
    detail,
    start: opening.start,
    end: Math.min(opening.end, length),
  };
}

interface SegmentCache {
  unchangedAt(offset: number): Segment | undefined;
  intern(fresh: Segment, atFileStart: boolean): Segment;
}

function segmentCache(text: string, { text: oldText, segments, offsets }: SyntaxFile): SegmentCache {
  const edit = difference(oldText, text);
  const shift = text.length - oldText.length;
  const indexAt = (oldOffset: number): number => Math.max(0, countAtMost(offsets, oldOffset) - 1);
  let cursor = 0;
  let indexByText: Map<string | undefined, number> | undefined;
  const take = (index: number, offset: number): Segment | undefined => {
    const old = segments[index];
    if (!old?.item) return undefined;
    const start = offsets[index] ?? 0;
    // Nearly all lie before or after the edit, and are known to be the same without a look at their text.
    const isUntouched =
      index < segments.length - 1 &&
      ((start === offset && (offsets[index + 1] ?? 0) <= edit.start) ||
        (start + shift === offset && start > 0 && start >= edit.end));
    if (!isUntouched) {
      // Only a whole item with its line end parses the same whatever follows it.
      if (!old.text.endsWith("\n") || (offset > 0 && old.text.startsWith("\uFEFF"))) return undefined;
      if (sliceOf(text, offset, offset + old.text.length) !== old.text) return undefined;
    }
    cursor = index + 1;
    return old;
  };
  /** Those that the edit touched, and the last, which is the only other that `take` may turn down. */
  const movable = (): Map<string | undefined, number> => {
    const indexes = new Map([[segments.at(-1)?.text, segments.length - 1]]);
    const last = indexAt(edit.end);
    for (let index = indexAt(edit.start - 1); index <= last; index++)
      indexes.set(segments[index]?.text, index);
    return indexes;
  };
  return {
    // One segment further too, so that edits to many blocks need no index.
    unchangedAt: (offset) =>
      take(cursor, offset) ??
      take(cursor + 1, offset) ??
      take(indexAt(offset < edit.start ? offset : offset - shift), offset),
    intern(fresh, atFileStart) {
      if (fresh.error) return fresh;
      indexByText ??= movable();
      const index = indexByText.get(fresh.text) ?? -1;
      const old = segments[index];
      if (old && !old.error) {
        cursor = index + 1;
        return old;
      }
      // A slice keeps its whole parent alive: one version of the file for each block ever edited.
      return parseSegment(detached(fresh.text), atFileStart, false).segment;
    },
  };
}

/** A copy that shares no memory with the string that `text` was cut from. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}
