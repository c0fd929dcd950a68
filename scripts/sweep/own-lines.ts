import type { EditContext } from "../../src/edit/operations/types";
import type { Span } from "../../src/hcl/ast";
import { locate } from "../../src/terraform/locate";
import type { Gesture } from "./gestures";

function touches(spans: readonly Span[], start: number, end: number): boolean {
  return spans.some((span) => span.start < end && span.end > start);
}

/**
 * The first line that an edit changed without a right to, if any. Every other line must still be
 * there, in order and byte for byte. Only in a formatted file may the edited block's spaces move.
 */
export function strayChange(
  { module, document }: EditContext,
  { owns, word }: Gesture,
  path: string,
  after: string,
  wasFormatted: boolean,
): string | undefined {
  const before = document.files.get(path) ?? "";
  const here = owns.filter(({ block }) => block.file === path);
  const own = here.flatMap(({ block, spans }) => spans.map((span) => locate(module, block, span).span));
  const edited = here.map(({ block }) => locate(module, block, block.segment.item).span);
  const remaining = after.replace(/^\uFEFF/, "").split(/(?<=\n)/);
  const squeeze = (line: string): string => line.replace(/[ \t]+/g, "");
  if (before.startsWith("\uFEFF") !== after.startsWith("\uFEFF")) return "the byte-order mark";
  let next = 0;
  let start = before.startsWith("\uFEFF") ? 1 : 0;
  for (const line of before.slice(start).split(/(?<=\n)/)) {
    const end = start + line.length;
    const isOwn =
      line.trim() === "" || touches(own, start, end) || (word !== undefined && line.includes(word));
    const mayShift = wasFormatted && (word !== undefined || touches(edited, start, end));
    // A last line without a line end gains one when something is added after it.
    const same = (other: string): boolean => {
      const [a, b] = line.endsWith("\n") ? [line, other] : [line.trimEnd(), other.trimEnd()];
      return a === b || (mayShift && squeeze(a) === squeeze(b));
    };
    start = end;
    if (isOwn) continue;
    while (next < remaining.length && !same(remaining[next] ?? "")) next++;
    if (next++ >= remaining.length) return line.trim();
  }
  return undefined;
}
