import type { Span } from "../../hcl/ast";
import type { FixSpec } from "./fixes";

const MAX_LENGTH = 100;

/** Counts insertions, deletions, changes and swaps of neighbours; gives up past `limit`. */
function distance(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return Infinity;
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? older[j - 2] : undefined;
      const change = (previous[j - 1] ?? 0) + Number(a[i - 1] !== b[j - 1]);
      row.push(Math.min(change, (previous[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1, (swapped ?? Infinity) + 1));
    }
    if (Math.min(...row) > limit) return Infinity;
    [older, previous] = [previous, row];
  }
  return previous[b.length] ?? Infinity;
}

/** The candidate that was most likely meant. Of equally near ones, the last in order: gp3 before gp2. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > MAX_LENGTH) return undefined;
  let best: string | undefined;
  let least = Math.min(3, Math.ceil(word.length / 4));
  for (const candidate of candidates) {
    const found =
      candidate === word ? Infinity : distance(word.toLowerCase(), candidate.toLowerCase(), least);
    if (found < least || (found === least && candidate > (best ?? ""))) [best, least] = [candidate, found];
  }
  return best;
}

/** So near that it is a typo, and not the name of something new. */
export function isNearMiss(word: string, meant: string | undefined): boolean {
  return meant !== undefined && distance(word.toLowerCase(), meant.toLowerCase(), 2) <= 2;
}

export function didYouMean(meant: string | undefined): string {
  return meant === undefined ? "" : ` Did you mean ${meant}?`;
}

export function spellingFix(span: Span, text: string | undefined): FixSpec[] {
  if (text === undefined) return [];
  return [{ kind: "replace", title: `Change to ${text}`, span: { start: span.start, end: span.end }, text }];
}

/** The span of a name that starts an item or a call. */
export function nameSpan(start: number, name: string): Span {
  return { start, end: start + name.length };
}
