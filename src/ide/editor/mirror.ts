import { indexLines, type LineAndColumn, lineEndAt } from "../../hcl/lines";

/** An edit by line and column, which mean the same in a file and in the editor's copy of it. */
export interface LineEdit {
  readonly start: LineAndColumn;
  readonly end: LineAndColumn;
  readonly text: string;
}

/**
 * A file as the editor holds it: one kind of line end, and no byte-order mark. The editor would
 * break a line at a lone carriage return, so a symbol of the same width stands in for one.
 */
export function mirrorOf(text: string): string {
  return text
    .replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n")
    .replaceAll("\r", "\u240D");
}

/** Makes an edit of the mirror in the file. New lines end as the line that they are typed in does. */
export function applyTyping(text: string, edit: LineEdit): string {
  const lines = indexLines(text);
  const start = lines.offsetAt(edit.start);
  const typed = edit.text.replace(/\r?\n/g, lineEndAt(text, start) ?? "\n");
  return text.slice(0, start) + typed + text.slice(lines.offsetAt(edit.end));
}

const LOW_SURROGATE = /[\uDC00-\uDFFF]/;

function changedPart(before: string, after: string): { start: number; end: number; text: string } {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  if (start > 0 && LOW_SURROGATE.test(before.charAt(start))) start--;
  let kept = 0;
  while (kept < shorter - start && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  if (kept > 0 && LOW_SURROGATE.test(before.charAt(before.length - kept))) kept--;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}

/** Small edits that turn one mirror into another, so that the cursor and the folds stay where they are. */
export function editsBetween(before: string, after: string): LineEdit[] {
  const oldLines = before.split("\n");
  const newLines = after.split("\n");
  if (oldLines.length !== newLines.length) {
    const { start, end, text } = changedPart(before, after);
    const lines = indexLines(before);
    return [{ start: lines.positionAt(start), end: lines.positionAt(end), text }];
  }
  return oldLines.flatMap((oldLine, index) => {
    const newLine = newLines[index] ?? "";
    if (oldLine === newLine) return [];
    const { start, end, text } = changedPart(oldLine, newLine);
    return { start: { line: index + 1, column: start + 1 }, end: { line: index + 1, column: end + 1 }, text };
  });
}
