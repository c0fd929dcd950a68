/**
 * Marks say what a value was made from, and follow it through every expression, as Terraform's
 * sensitivity does. The marks of a collection hold for everything in it.
 */
import { memoize } from "../cache";
import { convertedFrom } from "./fingerprint";
import { hasMarkedParts, isKnown, type Marks, partsOf, traced, TRAITS, traitsOf, type Value } from "./value";

export const NO_MARKS: Marks = {
  sensitive: false,
  assumed: [],
  origins: [],
  missing: [],
  pending: undefined,
};
export const SENSITIVE: Marks = { ...NO_MARKS, sensitive: true };
export const PENDING: Marks = { ...NO_MARKS, pending: "sure" };
export const MAYBE_PENDING: Marks = { ...NO_MARKS, pending: "maybe" };

function union<Item extends { readonly name: string }>(
  all: readonly (Marks | undefined)[],
  listOf: (marks: Marks) => readonly Item[],
): readonly Item[] {
  let first = listOf(NO_MARKS);
  let byName: Map<string, Item> | undefined;
  let seen: Set<readonly Item[]> | undefined;
  for (const marks of all) {
    const items = marks && listOf(marks);
    if (!items?.length || items === first || seen?.has(items)) continue;
    if (first.length === 0) first = items;
    else {
      if (items.length > 1) (seen ??= new Set()).add(items);
      byName ??= new Map(first.map((item) => [item.name, item]));
      for (const item of items) byName.set(item.name, item);
    }
  }
  return byName ? [...byName.values()] : first;
}

const assumedOf = ({ assumed }: Marks): Marks["assumed"] => assumed;
const originsOf = ({ origins }: Marks): Marks["origins"] => origins;
const missingOf = ({ missing }: Marks): Marks["missing"] => missing;

export function mergeMarks(all: readonly (Marks | undefined)[]): Marks | undefined {
  let first: Marks | undefined;
  let differ = false;
  let sensitive = false;
  let pending: Marks["pending"];
  for (const marks of all) {
    if (!marks) continue;
    first ??= marks;
    differ ||= marks !== first;
    sensitive ||= marks.sensitive;
    if (pending !== "sure") pending = marks.pending ?? pending;
  }
  if (!differ) return first;
  return {
    sensitive,
    assumed: union(all, assumedOf),
    origins: union(all, originsOf),
    missing: union(all, missingOf),
    pending,
  };
}

const marksInside = memoize((value: Value) => mergeMarks([value.marks, ...partsOf(value).map(deepMarks)]));

/** The marks of a value and of everything in it. */
export function deepMarks(value: Value): Marks | undefined {
  return hasMarkedParts(value) ? marksInside(value) : value.marks;
}

export function withMarks(value: Value, added: Marks | undefined): Value {
  if (!added || added === value.marks) return value;
  const relevant = added.missing.length > 0 && isKnown(value) ? { ...added, missing: [] } : added;
  return traced(value, value.marks ? mergeMarks([value.marks, relevant]) : relevant, value.source);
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
  return original.source && !marked.source ? traced(marked, marked.marks, original.source) : marked;
}

/** As `nonsensitive` does, this leaves the marks of a collection's parts. */
export function withoutSensitivity(value: Value): Value {
  return value.marks?.sensitive ? traced(value, { ...value.marks, sensitive: false }, value.source) : value;
}

/** A value that was surely unknown until apply now only may be. */
export function maybePending(value: Value): Value {
  return value.marks?.pending ? traced(value, { ...value.marks, pending: "maybe" }, value.source) : value;
}

export function hasSensitive(value: Value): boolean {
  return (traitsOf(value) & TRAITS.sensitive) !== 0;
}

export function hasAssumed(value: Value): boolean {
  return (traitsOf(value) & TRAITS.assumed) !== 0;
}

/** The surest `pending` mark of a value and of everything in it. */
export function pendingIn(value: Value): Marks["pending"] {
  return traitsOf(value) & TRAITS.pending ? deepMarks(value)?.pending : undefined;
}
