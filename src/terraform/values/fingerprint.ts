/**
 * Fingerprints tell whether two unknown values are the same: they are if they come from the same attributes by the
 * same computation. Unknown values get one only in a preview that is made for a comparison.
 */
import { sha1 } from "@noble/hashes/legacy.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import {
  isKnown,
  isMapping,
  isSequence,
  keyOf,
  mapParts,
  type Piece,
  sortedEntries,
  TRAITS,
  traitsOf,
  type Value,
} from "./value";

const MAX_PLAIN_LENGTH = 400;

export function digestOf(text: string): string {
  return `#${bytesToHex(sha1(utf8ToBytes(text)))}`;
}

/** Fingerprints are made of fingerprints, and would otherwise double in length with every step. */
function shortened(text: string): string {
  return text.length > MAX_PLAIN_LENGTH ? digestOf(text) : text;
}

/** Copies of a collection that differ only in their marks share their parts, so results are kept by those. */
function cachedByParts<Result>(compute: (value: Value) => Result): (value: Value) => Result {
  const results = new WeakMap<object, Result>();
  return (value) => {
    const parts = isSequence(value) ? value.items : isMapping(value) ? value.entries : undefined;
    if (!parts) return compute(value);
    if (!results.has(parts)) results.set(parts, compute(value));
    return results.get(parts) as Result;
  };
}

export function hasFingerprint(value: Value): boolean {
  return (traitsOf(value) & TRAITS.lacksFingerprint) === 0;
}

function fingerprinted(
  { type, marks, source }: Extract<Value, { kind: "unknown" }>,
  pieces: readonly Piece[] | undefined,
  fingerprint: string,
): Value {
  return { kind: "unknown", type, pieces, fingerprint, marks, source };
}

const textOf: (value: Value) => string = cachedByParts((value) => {
  if (value.kind === "unknown") return value.fingerprint ?? "?";
  if (value.kind === "set") return shortened(`set(${value.items.map(textOf).sort().join()})`);
  if (isSequence(value)) return shortened(`[${value.items.map(textOf).join()}]`);
  if (!isMapping(value)) return shortened(keyOf(value));
  const members = sortedEntries(value).map(([key, part]) => `${JSON.stringify(key)}:${textOf(part)}`);
  return shortened(`{${members.join()}}`);
});

/** Values with the same fingerprint are equal. Undefined if some part is unknown and has none. */
export function fingerprintOf(value: Value): string | undefined {
  return hasFingerprint(value) ? textOf(value) : undefined;
}

/** Gives each unknown part that has no fingerprint one made of `describe()` and the way to that part. */
export function withFingerprints(value: Value, describe: () => string): Value {
  if (hasFingerprint(value)) return value;
  let description: string | undefined;
  const visit = (part: Value, path: string): Value => {
    if (hasFingerprint(part)) return part;
    if (part.kind !== "unknown")
      return mapParts(part, (inner, step) => visit(inner, `${path}[${JSON.stringify(step)}]`));
    if (!part.pieces) return fingerprinted(part, undefined, shortened((description ??= describe()) + path));
    const pieces = part.pieces.map((piece, i) =>
      typeof piece === "string" ? piece : visit(piece, `${path}(${i})`),
    );
    const texts = pieces.map((piece) => (typeof piece === "string" ? JSON.stringify(piece) : textOf(piece)));
    return fingerprinted(part, pieces, shortened(`text(${texts.join()})`));
  };
  return visit(value, "");
}

/** An unknown result of an operation gets a fingerprint if all its operands have one. */
export function computedBy(result: Value, operation: string, operands: readonly Value[]): Value {
  if (!operands.every(hasFingerprint)) return result;
  return withFingerprints(result, () => `${operation}(${operands.map(textOf).join()})`);
}

/** An unknown value that is another in a different type has its fingerprint, unless it loses its order. */
export function convertedFrom(result: Value, original: Value): Value {
  if (result.kind !== "unknown" || isKnown(original) || !hasFingerprint(original)) return result;
  const wasSet = original.kind === "set" || (original.kind === "unknown" && original.type[0] === "set");
  if (result.type[0] === "set" && !wasSet) return computedBy(result, "toset", [original]);
  return fingerprinted(result, result.pieces, textOf(original));
}
