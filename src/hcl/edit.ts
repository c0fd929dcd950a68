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

const STRIDE = 1024;

/** The one smallest edit that turns a text into another. */
export function difference(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  // Comparing long slices first is many times faster than going by character.
  while (head + STRIDE <= shorter && before.slice(head, head + STRIDE) === after.slice(head, head + STRIDE))
    head += STRIDE;
  while (head < shorter && before[head] === after[head]) head++;
  const fromEnd = (text: string, skip: number): string =>
    text.slice(text.length - skip - STRIDE, text.length - skip);
  let tail = 0;
  while (head + tail + STRIDE <= shorter && fromEnd(before, tail) === fromEnd(after, tail)) tail += STRIDE;
  while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}
