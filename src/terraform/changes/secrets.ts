/** Replaces secrets with unknown values. A digest stays as their fingerprint, so that they can still be compared. */
import { digestOf, fingerprintOf } from "../values/fingerprint";
import { hasSensitive, SENSITIVE } from "../values/marks";
import {
  hasParts,
  isCollection,
  isKnown,
  isMapping,
  isSequence,
  mapParts,
  type Mapping,
  type Sequence,
  type Value,
} from "../values/value";
import { partAt } from "./lifecycle";
import { holdsSecret, isSecretName, isSecretVariable } from "./secret-text";

const PREFIX = "secret";

export function isMasked(value: Value): boolean {
  return value.kind === "unknown" && (value.fingerprint?.startsWith(`${PREFIX}#`) ?? false);
}

export function secret(value: Value): Value {
  if (isMasked(value)) return value;
  const fingerprint = fingerprintOf(value);
  const marks = { ...SENSITIVE, pending: value.marks?.pending };
  if (!fingerprint) return { kind: "unknown", type: "dynamic", marks };
  // Two digests that differ stand for values that differ only if both were known.
  const prefix = isKnown(value) ? PREFIX : "unknown";
  return { kind: "unknown", type: "dynamic", marks, fingerprint: prefix + digestOf(fingerprint) };
}

/** The `value` beside a `name` such as `DB_PASSWORD`, as in a container's environment. */
export function isNamedSecret({ entries }: Mapping, member: string | number): boolean {
  const name = member === "value" ? (entries.get("name") ?? entries.get("key")) : undefined;
  return name?.kind === "string" && isSecretName(name.value);
}

function isSecretText(value: Value, name: string | number | undefined): boolean {
  const pieces = value.kind === "unknown" ? value.pieces : undefined;
  if (pieces?.some((piece) => typeof piece !== "string" && hasSensitive(piece))) return true;
  const text =
    value.kind === "string"
      ? value.value
      : pieces?.map((piece) => (typeof piece === "string" ? piece : "$")).join("");
  if (!text) return false;
  return (
    isSecretName(name) ||
    holdsSecret(text) ||
    (value.marks?.origins.some(
      ({ kind, address }) => kind === "variable" && isSecretVariable(address.slice("var.".length)),
    ) ??
      false)
  );
}

/** `name` is the argument or the key that holds the value. With nothing to mask, it is the same object. */
export function masked(value: Value, name?: string | number): Value {
  if (value.marks?.sensitive) return secret(value);
  if (!isCollection(value)) return isSecretText(value, name) ? secret(value) : value;
  let changed: Map<string | number, Value> | undefined;
  const visit = (part: Value, step: string | number): void => {
    const result = masked(part, isMapping(value) && isNamedSecret(value, step) ? "secret" : step);
    if (result !== part) (changed ??= new Map()).set(step, result);
  };
  if (isMapping(value)) value.entries.forEach(visit);
  else value.items.forEach(visit);
  return changed ? mapParts(value, (part, step) => changed?.get(step) ?? part) : value;
}

/** The positions of the items that `other` doesn't have too. */
function ownPositions({ items }: Sequence, other: Sequence): number[] {
  const shared = new Set(other.items.flatMap((item) => fingerprintOf(item) ?? []));
  return items.flatMap((item, position) => (shared.has(fingerprintOf(item) ?? "") ? [] : position));
}

/** For each item that changes, the position of the one that it most likely was. An item that only moves has none. */
function counterparts(value: Sequence, other: Sequence): Map<string | number, number | undefined> {
  const theirs = ownPositions(other, value);
  const changed = new Set(theirs);
  return new Map(
    ownPositions(value, other).map((position, rank) => [
      position,
      changed.has(position) ? position : theirs[rank],
    ]),
  );
}

/** `value`, masked also wherever `other` is. */
function maskedLike(value: Value, other: Value | undefined): Value {
  if (!other || value.kind === "null" || !hasSensitive(other)) return value;
  if (other.marks?.sensitive) return secret(value);
  if (!hasParts(value)) return value;
  const positions = isSequence(value) && isSequence(other) ? counterparts(value, other) : undefined;
  return mapParts(value, (part, step) => {
    const counterpart = positions ? positions.get(step) : step;
    return counterpart === undefined ? part : maskedLike(part, partAt(other, [counterpart]));
  });
}

/** The two sides of a change. What is a secret on one side is masked on both, at any depth. */
export function maskedSides(
  before: Value | undefined,
  after: Value | undefined,
  name?: string | number,
): [before: Value | undefined, after: Value | undefined] {
  const old = before && masked(before, name);
  const now = after && masked(after, name);
  return [old && maskedLike(old, now), now && maskedLike(now, old)];
}
