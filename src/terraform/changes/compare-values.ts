/** Whether a value after a change is the one from before it, when either may be unknown in part. */
import { pushTo } from "../cache";
import { sameType } from "../values/cty";
import { fingerprintOf } from "../values/fingerprint";
import { compare, toDouble } from "../values/float";
import { deepMarks, hasAssumed } from "../values/marks";
import {
  hasParts,
  isCollection,
  isKnown,
  isMapping,
  isSequence,
  keyOf,
  type Marks,
  type Piece,
  type Sequence,
  TRAITS,
  traitsOf,
  typeOf,
  type Value,
} from "../values/value";
import { isMasked, secret } from "./secrets";

export type Verdict = "same" | "maybe" | "differs";

export function worstOf(verdicts: readonly Verdict[]): Verdict {
  return verdicts.includes("differs") ? "differs" : verdicts.includes("maybe") ? "maybe" : "same";
}

/** These tell one object of a type from any other, and last as long as it does. */
export const IDENTITY_ATTRIBUTES: ReadonlySet<string | undefined> = new Set(["id", "arn", "self_link"]);

/** `aws_subnet.id`, if the value is that attribute of a managed resource. */
function identityOf({ source, marks }: Value): string | undefined {
  if (source?.kind !== "attribute" || marks?.pending || !IDENTITY_ATTRIBUTES.has(source.origin.attribute))
    return undefined;
  const [type] = source.origin.steps.at(-1)?.address.split(".") ?? [];
  return type === "data" || type === "module" ? undefined : `${type}.${source.origin.attribute}`;
}

/** A lookup stands for the same thing whatever its name and module. */
function assumptionsOf(marks: Marks | undefined): string {
  const names = marks?.assumed.map(({ name }) => name.replace(/^.*?\bdata\.([^.]+)\.[^.]+/, "$1")) ?? [];
  return [...new Set(names)].sort().join();
}

function piecesOf(value: Value): readonly Piece[] | undefined {
  if (value.kind === "string") return [value.value];
  return value.kind === "unknown" ? (value.pieces ?? [value]) : undefined;
}

/** Text around the same unknown values, or text at either end, can show that two strings differ. */
function textsDiffer(a: readonly Piece[], b: readonly Piece[]): boolean {
  const unknowns = (pieces: readonly Piece[]): (string | undefined)[] =>
    pieces.flatMap((piece) => (typeof piece === "string" ? [] : [fingerprintOf(piece)]));
  const [first, second] = [unknowns(a), unknowns(b)];
  if (first.length === second.length && first.every((each, i) => each && each === second[i])) return true;
  const endsDiffer = (position: number, fits: (long: string, short: string) => boolean): boolean => {
    const [x, y] = [a.at(position), b.at(position)];
    if (typeof x !== "string" || typeof y !== "string") return false;
    return !((second.length > 0 && fits(x, y)) || (first.length > 0 && fits(y, x)));
  };
  return endsDiffer(0, (x, y) => x.startsWith(y)) || endsDiffer(-1, (x, y) => x.endsWith(y));
}

function compareUnequal(before: Value, after: Value): Verdict {
  if (isMasked(before) || isMasked(after)) {
    const [a, b] = [secret(before), secret(after)];
    if (fingerprintOf(a) === fingerprintOf(b)) return "same";
    // A state doesn't say whether a masked collection had an order.
    return isMasked(a) && isMasked(b) && !(isCollection(before) || isCollection(after)) ? "differs" : "maybe";
  }
  if (before.kind !== "unknown" && after.kind !== "unknown") return "differs";
  const identities = [identityOf(before), identityOf(after)];
  if (before.kind === "null" || after.kind === "null") {
    const isText = [before, after].some((value) => value.kind === "unknown" && value.pieces);
    return isText || identities.some((identity) => identity) ? "differs" : "maybe";
  }
  if (identities[0] && identities[0] === identities[1]) return "differs";
  const [a, b] = [piecesOf(before), piecesOf(after)];
  return a && b && textsDiffer(a, b) ? "differs" : "maybe";
}

function compareLeaves(before: Value, after: Value): Verdict {
  if (after.kind === "unknown" && after.marks?.pending === "sure") return "differs";
  if (before === after && before.kind !== "unknown") return "same";
  if (before.kind === "string" && after.kind === "string")
    return before.value === after.value ? "same" : "differs";
  if (isKnown(before) && isKnown(after)) {
    if (keyOf(before) === keyOf(after)) return "same";
    // The numbers of a state are read as doubles.
    const isRounded =
      before.kind === "number" && after.kind === "number" && toDouble(before.value) === toDouble(after.value);
    return isRounded ? "maybe" : "differs";
  }
  const fingerprint = fingerprintOf(before);
  return fingerprint !== undefined && fingerprint === fingerprintOf(after)
    ? "same"
    : compareUnequal(before, after);
}

/** Pairs the items that are the same, and gives the others. */
export function unmatched<Item extends Value>(
  before: readonly Item[],
  after: readonly Item[],
): { removed: Item[]; added: Item[]; pairs: [Item, Item][] } {
  const waiting = new Map<string | undefined, Item[]>();
  for (const item of before) pushTo(waiting, fingerprintOf(item), item);
  const pairs: [Item, Item][] = [];
  const added = after.filter((item) => {
    const fingerprint = fingerprintOf(item);
    const old = fingerprint === undefined ? undefined : waiting.get(fingerprint)?.pop();
    if (old) pairs.push([old, item]);
    return !old;
  });
  return { removed: [...waiting.values()].flat(), added, pairs };
}

function compareSets(before: Sequence, after: Sequence, typed: boolean): Verdict {
  const { removed, added, pairs } = unmatched(before.items, after.items);
  if (removed.length !== added.length) return "differs";
  const isNew = (item: Value): boolean =>
    isKnown(item) && removed.every(isKnown)
      ? true
      : removed.every((old) => compareValues(old, item, typed) === "differs");
  const rest = added.length === 0 ? "same" : added.some(isNew) ? "differs" : "maybe";
  return worstOf([rest, ...pairs.map(([old, item]) => compareValues(old, item, typed))]);
}

function compareShapes(before: Value, after: Value, typed: boolean): Verdict {
  if (!isCollection(before) || !isCollection(after)) return compareLeaves(before, after);
  if (typed && before.kind !== after.kind) return "differs";
  if (isSequence(before) && isSequence(after)) {
    if (before.kind === "set" || after.kind === "set") return compareSets(before, after, typed);
    if (before.items.length !== after.items.length) return "differs";
    return worstOf(after.items.map((item, i) => compareValues(before.items[i] as Value, item, typed)));
  }
  if (!isMapping(before) || !isMapping(after)) return compareLeaves(before, after);
  if (before.entries.size !== after.entries.size) return "differs";
  const verdicts: Verdict[] = [];
  after.entries.forEach((part, key) => {
    const old = before.entries.get(key);
    verdicts.push(old ? compareValues(old, part, typed) : "differs");
  });
  return worstOf(verdicts);
}

/** Of a null or an empty collection, whose type doesn't follow from its parts. Terraform may infer more than we do. */
function differInType(before: Value, after: Value): boolean {
  const isBare = (value: Value): boolean =>
    value.kind === "null" || (isCollection(value) && !hasParts(value));
  return isBare(before) && isBare(after) && !sameType(typeOf(before), typeOf(after));
}

const CALLS_FOR_CARE = TRAITS.sensitive | TRAITS.assumed | TRAITS.pending | TRAITS.lacksFingerprint;

/** A quick test for what most arguments are: written alike, with no mark that matters. If it fails, they may still be the same. */
export function arePlainlySame(before: Value, after: Value): boolean {
  return ((traitsOf(before) | traitsOf(after)) & CALLS_FOR_CARE) === 0 && areAlike(before, after);
}

function areAlike(a: Value, b: Value | undefined): boolean {
  if (a.kind !== b?.kind) return false;
  if (a.kind === "unknown") return b.kind === "unknown" && a.fingerprint === b.fingerprint;
  if (a.kind === "number") return b.kind === "number" && compare(a.value, b.value) === 0;
  if (a.kind === "string" || a.kind === "bool") return "value" in b && a.value === b.value;
  if (!hasParts(a)) return !hasParts(b) && !differInType(a, b);
  if (isSequence(a))
    return (
      isSequence(b) &&
      a.items.length === b.items.length &&
      a.items.every((item, i) => areAlike(item, b.items[i]))
    );
  if (!isMapping(a) || !isMapping(b) || a.entries.size !== b.entries.size) return false;
  for (const key of a.entries.keys())
    if (!areAlike(a.entries.get(key) as Value, b.entries.get(key))) return false;
  return true;
}

/** With `typed`, as in an argument of any type, a list differs from a tuple of the same elements. */
export function compareValues(before: Value, after: Value, typed = false): Verdict {
  const verdict = compareShapes(before, after, typed);
  if (verdict === "same" && (after.marks?.pending || (typed && differInType(before, after)))) return "maybe";
  if (!hasAssumed(before) && !hasAssumed(after)) return verdict;
  const [old, now] = [deepMarks(before), deepMarks(after)];
  // A stand-in is not the real value, so it says nothing about a value that doesn't rest on it.
  const isDecided = verdict === "differs" && (now?.pending === "sure" || isCollection(after));
  return isDecided || assumptionsOf(old) === assumptionsOf(now) ? verdict : "maybe";
}
