/** Replaces secrets with unknown values. A digest stays as their fingerprint, so that they can still be compared. */
import { digestOf, fingerprintOf } from "../values/fingerprint";
import { hasSensitive, SENSITIVE } from "../values/marks";
import { isKnown, mapParts, partsOf, type Value } from "../values/value";
import { partAt } from "./lifecycle";

const PREFIX = "secret";

/** For where there is no schema, for the keys of maps, and for what a provider forgot to mark. */
const SECRET_NAME =
  /(password|passphrase|secret|secret_string|(^|_)token|(private|secret|access|api)_key(_pem)?)$/i;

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

export function isSecretName(name: string | number | undefined): boolean {
  return typeof name === "string" && SECRET_NAME.test(name);
}

/** `name` is the argument or the key that holds the value. */
export function masked(value: Value, name?: string | number): Value {
  const isText =
    value.kind === "string" ? value.value !== "" : value.kind === "unknown" && value.pieces !== undefined;
  if (value.marks?.sensitive || (isText && isSecretName(name))) return secret(value);
  if (value.kind === "unknown")
    return value.pieces?.some((piece) => typeof piece !== "string" && hasSensitive(piece))
      ? secret(value)
      : value;
  return partsOf(value).length > 0 ? mapParts(value, masked) : value;
}

/** `value`, masked also wherever `other` is. */
function maskedLike(value: Value, other: Value | undefined): Value {
  if (!other || value.kind === "null" || !hasSensitive(other)) return value;
  if (other.marks?.sensitive) return secret(value);
  if (partsOf(value).length === 0) return value;
  return mapParts(value, (part, step) => maskedLike(part, partAt(other, [step])));
}

/** The two sides of a change. What is a secret on one side is masked on both, at any depth. */
export function maskedSides(
  before: Value | undefined,
  after: Value | undefined,
  name?: string | number,
): [before: Value | undefined, after: Value | undefined] {
  const [old, now] = [before, after].map((value) => value && masked(value, name));
  return [old && maskedLike(old, now), now && maskedLike(now, old)];
}
