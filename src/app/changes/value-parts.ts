import { diffArrays } from "diff";

export interface ValuePart {
  readonly kind: "same" | "removed" | "added";
  readonly text: string;
}

/** Shorter values are easier to read whole, one after the other. */
const MIN_LENGTH = 48;
/** How much stays of unchanged text, on each side of a difference. */
const CONTEXT = 40;
const MAX_EDITS = 60;
/** Less than this between two differences is part of them. */
const MIN_SHARED = 4;
const MAX_PART = 300;

const tokensOf = (text: string): string[] => text.match(/[\p{L}\p{N}_.:/*@-]+|./gsu) ?? [];

function shortened({ kind, text }: ValuePart, index: number, all: readonly ValuePart[]): ValuePart {
  if (kind !== "same")
    return { kind, text: text.length > MAX_PART ? `${text.slice(0, MAX_PART).toWellFormed()}…` : text };
  if (text.length <= 3 * CONTEXT) return { kind, text };
  const [head, tail] = [
    index > 0 ? text.slice(0, CONTEXT) : "",
    index < all.length - 1 ? text.slice(-CONTEXT) : "",
  ];
  return { kind, text: `${head}…${tail}`.toWellFormed() };
}

/** One text that shows both sides of a long value, with only the differences marked. Nothing if they have little in common. */
export function valueParts(before: string, after: string): ValuePart[] | undefined {
  // The same reference, with "(known after apply)".
  if (after.startsWith(`${before} (`))
    return [
      { kind: "same" as const, text: `${before} ` },
      { kind: "added" as const, text: after.slice(before.length + 1) },
    ].map(shortened);
  if (before === after || Math.max(before.length, after.length) < MIN_LENGTH) return undefined;
  const found = diffArrays(tokensOf(before), tokensOf(after), { maxEditLength: MAX_EDITS });
  if (!found) return undefined;
  const parts: ValuePart[] = [];
  let [removed, added, shared] = ["", "", 0];
  const flush = (): void => {
    if (removed) parts.push({ kind: "removed", text: removed });
    if (added) parts.push({ kind: "added", text: added });
    [removed, added] = ["", ""];
  };
  for (const [index, each] of found.entries()) {
    const text = each.value.join("");
    const isBetween = index > 0 && index < found.length - 1;
    if (each.added || each.removed || (isBetween && text.length < MIN_SHARED)) {
      if (!each.added) removed += text;
      if (!each.removed) added += text;
      continue;
    }
    flush();
    parts.push({ kind: "same", text });
    shared += text.length;
  }
  flush();
  if (2 * shared < Math.min(before.length, after.length)) return undefined;
  return parts.map(shortened);
}
