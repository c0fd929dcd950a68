/** Comparisons that let an edit which changes no value go no further. */
import { sameType } from "../values/cty";
import { compare } from "../values/float";
import { isMapping, isSequence, type Marks, type Piece, type Source, type Value } from "../values/value";
import type { Evaluated } from "./types";

export function sameItems<Item>(
  a: readonly Item[] | undefined,
  b: readonly Item[] | undefined,
  same: (a: Item, b: Item) => boolean = Object.is,
): boolean {
  if (a === b || !a || !b) return a === b;
  return a.length === b.length && a.every((item, index) => same(item, b[index] as Item));
}

export function sameEntries<Key, Item>(
  a: ReadonlyMap<Key, Item>,
  b: ReadonlyMap<Key, Item>,
  same: (a: Item, b: Item) => boolean,
): boolean {
  return sameItems([...a], [...b], ([key, item], [otherKey, other]) => key === otherKey && same(item, other));
}

const sameName = (a: { name: string }, b: { name: string }): boolean => a.name === b.name;

export function sameMarks(a: Marks | undefined, b: Marks | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  return (
    a.sensitive === b.sensitive &&
    sameItems(a.assumed, b.assumed, sameName) &&
    sameItems(a.origins, b.origins, sameName) &&
    sameItems(a.missing, b.missing, sameName)
  );
}

function sameSource(a: Source | undefined, b: Source | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  if (a.kind === "attribute") return b.kind === a.kind && sameName(a.origin, b.origin);
  if (a.kind === "block") return b.kind === a.kind && a.blockId === b.blockId && sameItems(a.path, b.path);
  return b.kind === a.kind && a.file === b.file && sameItems(a.path, b.path);
}

function samePiece(a: Piece, b: Piece): boolean {
  return typeof a === "string" || typeof b === "string" ? a === b : sameValue(a, b);
}

/** Equal in every way, marks included. Two unknown values may still turn out to differ. */
export function sameValue(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind || !sameMarks(a.marks, b.marks) || !sameSource(a.source, b.source)) return false;
  if ("element" in a && "element" in b && !sameType(a.element, b.element)) return false;
  if (a.kind === "tuple" && b.kind === "tuple" && a.mayBeSet !== b.mayBeSet) return false;
  if (isSequence(a)) return isSequence(b) && sameItems(a.items, b.items, sameValue);
  if (isMapping(a)) return isMapping(b) && sameEntries(a.entries, b.entries, sameValue);
  if (a.kind === "number")
    return b.kind === "number" && compare(a.value, b.value) === 0 && a.value.precision === b.value.precision;
  if ("value" in a) return "value" in b && a.value === b.value;
  if (a.kind === "unknown" && b.kind === "unknown" && !sameItems(a.pieces, b.pieces, samePiece)) return false;
  return "type" in b && sameType(a.type, b.type);
}

/** A problem points into one version of the text, so one with a problem never equals another. */
export function sameEvaluated(a: Evaluated, b: Evaluated): boolean {
  return a.problem === b.problem && sameValue(a.value, b.value);
}
