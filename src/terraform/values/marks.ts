/**
 * Marks say what a value was made from, and follow it through every expression, as Terraform's
 * sensitivity does. The marks of a collection hold for everything in it.
 */
import { memoize } from "../cache";
import { convertedFrom } from "./fingerprint";
import { isKnown, type Marks, partsOf, type Value } from "./value";

export const NO_MARKS: Marks = { sensitive: false, assumed: [], origins: [], missing: [] };
export const SENSITIVE: Marks = { ...NO_MARKS, sensitive: true };
export const PENDING: Marks = { ...NO_MARKS, pending: "sure" };
export const MAYBE_PENDING: Marks = { ...NO_MARKS, pending: "maybe" };

function union<Item extends { readonly name: string }>(lists: readonly (readonly Item[])[]): readonly Item[] {
  const filled = [...new Set(lists)].filter((items) => items.length > 0);
  if (filled.length <= 1) return filled[0] ?? [];
  return [...new Map(filled.flat().map((item) => [item.name, item])).values()];
}

export function mergeMarks(all: readonly (Marks | undefined)[]): Marks | undefined {
  const present = all.filter((marks) => marks !== undefined);
  if (present.every((marks) => marks === present[0])) return present[0];
  const pending = present.reduce<Marks["pending"]>(
    (most, marks) => (most === "sure" ? most : (marks.pending ?? most)),
    undefined,
  );
  return {
    ...(pending && { pending }),
    sensitive: present.some((marks) => marks.sensitive),
    assumed: union(present.map((marks) => marks.assumed)),
    origins: union(present.map((marks) => marks.origins)),
    missing: union(present.map((marks) => marks.missing)),
  };
}

const marksInside = memoize((value: Value) => mergeMarks([value.marks, ...partsOf(value).map(deepMarks)]));

/** The marks of a value and of everything in it. */
export function deepMarks(value: Value): Marks | undefined {
  return "marked" in value && value.marked ? marksInside(value) : value.marks;
}

export function withMarks(value: Value, added: Marks | undefined): Value {
  if (!added || added === value.marks) return value;
  const relevant = added.missing.length > 0 && isKnown(value) ? { ...added, missing: [] } : added;
  return { ...value, marks: value.marks ? mergeMarks([value.marks, relevant]) : relevant };
}

/** A result that was computed from the whole of each input. */
export function derivedFrom(result: Value, inputs: readonly Value[]): Value {
  return withMarks(result, mergeMarks(inputs.map(deepMarks)));
}

/**
 * What a condition or a key passes on to the value that it selects. The result is no copy of it, so
 * it has none of its origins, but it gives it away and is only as certain.
 */
export function selectionMarks(marks: Marks | undefined): Marks | undefined {
  if (!marks || (!marks.sensitive && marks.assumed.length === 0 && !marks.pending)) return undefined;
  return { ...marks, origins: [], missing: [] };
}

/** The same value in another form, such as another type. */
export function sameAs(result: Value, original: Value): Value {
  if (result === original) return result;
  const marked = withMarks(
    convertedFrom(result, original),
    result.kind === "unknown" ? deepMarks(original) : original.marks,
  );
  return original.source && !marked.source ? { ...marked, source: original.source } : marked;
}

/** As `nonsensitive` does, this leaves the marks of a collection's parts. */
export function withoutSensitivity(value: Value): Value {
  return value.marks?.sensitive ? { ...value, marks: { ...value.marks, sensitive: false } } : value;
}

export function hasSensitive(value: Value): boolean {
  return deepMarks(value)?.sensitive ?? false;
}

export function hasAssumed(value: Value): boolean {
  return (deepMarks(value)?.assumed.length ?? 0) > 0;
}
