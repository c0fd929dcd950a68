import type { Span } from "./ast";

/** Replaces a span of the original text. */
export interface TextEdit extends Span {
  readonly text: string;
}

export function replace({ start, end }: Span, text: string): TextEdit {
  return { start, end, text };
}

export function insert(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

/** Insertions at one offset keep their order. Overlapping edits are a bug, and throw. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const parts: string[] = [];
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < copied) throw new Error(`Edits overlap at offset ${edit.start}`);
    parts.push(text.slice(copied, edit.start), edit.text);
    copied = edit.end;
  }
  parts.push(text.slice(copied));
  return parts.join("");
}

/** Comparing long slices first is many times faster than going by character. */
const STRIDES = [65_536, 2048, 64, 1];

const LONG_TEXT = 10_000;
/** The parser, the history and the checks each ask about the same edit of a long text. */
let last: { readonly before: string; readonly after: string; readonly edit: TextEdit } | undefined;

/** The one smallest edit that turns a text into another. */
export function difference(before: string, after: string): TextEdit {
  if (last?.before === before && last.after === after) return last.edit;
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  for (const stride of STRIDES) {
    const next = (text: string): string => text.slice(head, head + stride);
    while (head + stride <= shorter && next(before) === next(after)) head += stride;
  }
  for (const stride of STRIDES) {
    const next = (text: string): string => text.slice(text.length - tail - stride, text.length - tail);
    while (head + tail + stride <= shorter && next(before) === next(after)) tail += stride;
  }
  const edit = { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
  if (shorter >= LONG_TEXT) last = { before, after, edit };
  return edit;
}
