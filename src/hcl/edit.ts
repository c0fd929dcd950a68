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

const LONG_TEXT = 10_000;

interface EditedText {
  readonly text: string;
  readonly base: string;
  readonly edit: TextEdit;
}

/**
 * The last two long texts that one edit made. An engine keeps such a text as its three pieces, and copies them into
 * one only when the text is read. `sliceOf` and `difference` read the pieces, so that a keystroke copies no file.
 */
let recent: readonly EditedText[] = [];

function editedText(text: string): EditedText | undefined {
  return recent.find((each) => each.text === text);
}

/** `text.slice(start, end)`, for offsets that are not negative. */
export function sliceOf(text: string, start: number, end: number): string {
  const { base, edit } = editedText(text) ?? {};
  if (base === undefined || !edit) return text.slice(start, end);
  const part = (piece: string, at: number): string =>
    piece.slice(Math.max(0, start - at), Math.max(0, end - at));
  return (
    part(base.slice(0, edit.start), 0) +
    part(edit.text, edit.start) +
    part(base.slice(edit.end), edit.start + edit.text.length)
  );
}

/** Insertions at one offset keep their order. Overlapping edits are a bug, and throw. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const [only, another] = edits;
  if (only && !another && text.length >= LONG_TEXT) {
    const edited = text.slice(0, only.start) + only.text + text.slice(only.end);
    recent = [{ text: edited, base: text, edit: only }, ...recent.slice(0, 1)];
    return edited;
  }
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

/** The parser, the history and the checks each ask about the same edit of a long text. */
let last: { readonly before: string; readonly after: string; readonly edit: TextEdit } | undefined;

/** The one smallest edit that turns a text into another. */
export function difference(before: string, after: string): TextEdit {
  const narrowed = spanThatMayDiffer(before, after);
  if (narrowed) {
    const { start, end } = narrowed;
    const inside = compare(
      sliceOf(before, start, end),
      sliceOf(after, start, end + after.length - before.length),
    );
    return { start: start + inside.start, end: start + inside.end, text: inside.text };
  }
  if (last?.before === before && last.after === after) return last.edit;
  const edit = compare(before, after);
  if (Math.min(before.length, after.length) >= LONG_TEXT) last = { before, after, edit };
  return edit;
}

/** A span of `before`, if `after` is a recent edit of it, or of the text that it was made from. */
function spanThatMayDiffer(before: string, after: string): Span | undefined {
  const now = editedText(after);
  if (!now) return undefined;
  const then = editedText(before);
  if (then?.base !== now.base) return now.base === before ? now.edit : undefined;
  const shift = before.length - now.base.length;
  return {
    start: Math.min(then.edit.start, now.edit.start),
    end: Math.max(then.edit.end, now.edit.end) + shift,
  };
}

function compare(before: string, after: string): TextEdit {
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
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}
