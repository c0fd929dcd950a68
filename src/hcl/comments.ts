import type { Span } from "./ast";
import { countAtMost, lineStart } from "./lines";
import { commentEnd } from "./scanner";

/** Text with the comments that the parser found in it. A `Segment` is one. */
export interface Commented {
  readonly text: string;
  readonly comments: readonly Span[];
}

const commentEnds = new WeakMap<readonly Span[], number[]>();

/** The comments on lines of their own directly above an item. A blank line ends them. */
export function leadingComments({ text, comments }: Commented, item: Span): Span[] {
  const ends = commentEnds.get(comments) ?? comments.map((comment) => comment.end);
  commentEnds.set(comments, ends);
  const found: Span[] = [];
  let below = item.start;
  for (let index = countAtMost(ends, item.start) - 1; ; index--) {
    const comment = comments[index];
    if (!comment || !/^[ \t]*(?:\r?\n[ \t]*)?$/.test(text.slice(comment.end, below))) break;
    if (!startsLine(text, comment.start)) break;
    found.push(comment);
    below = comment.start;
  }
  return found.reverse();
}

/** The comments after an item (and after its comma) on the line where it ends. */
export function trailingComments(text: string, item: Span): Span[] {
  const found: Span[] = [];
  for (let at = item.end; ; ) {
    while (text[at] === " " || text[at] === "\t" || text[at] === ",") at++;
    const end = commentEnd(text, at);
    if (end === at) return found;
    found.push({ start: at, end });
    at = end;
  }
}

export function startsLine(text: string, offset: number): boolean {
  return /^[ \t]*$/.test(text.slice(lineStart(text, offset), offset));
}

/**
 * The whole lines that an item and its own comments fill, with the last line end.
 * There are none if it shares a line with something else.
 */
export function linesOf(source: Commented, item: Span): Span | undefined {
  const first = leadingComments(source, item)[0] ?? item;
  const end = endOfLine(source.text, item);
  return end !== undefined && startsLine(source.text, first.start)
    ? { start: lineStart(source.text, first.start), end }
    : undefined;
}

/** Just past the line end that follows an item and its comments, if nothing else stands between. */
export function endOfLine(text: string, item: Span): number | undefined {
  const last = trailingComments(text, item).at(-1) ?? item;
  const rest = /^[ \t,]*(?:\r?\n|$)/.exec(text.slice(last.end));
  return rest ? last.end + rest[0].length : undefined;
}
