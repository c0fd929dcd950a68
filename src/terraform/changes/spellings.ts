/** Cloud providers take many spellings for one value, and keep their own in the state. */
import { DIGESTS } from "../functions/encoding";
import { decodeJson, encodeJson } from "../functions/json";
import { attempt, Fault, withinBudget } from "../values/fault";
import type { Value } from "../values/value";
import type { Verdict } from "./compare-values";

function canonicalJson(text: string): string | undefined {
  const value = /^\s*[[{]/.test(text) ? withinBudget(() => attempt(() => decodeJson(text))) : undefined;
  return value && !(value instanceof Fault) ? encodeJson(value) : undefined;
}

/** JSON in another layout, and "West Europe" for "westeurope". */
function areEquivalent(before: string, after: string, name: string): boolean {
  const plain = (text: string): string | undefined =>
    name === "location" ? text.toLowerCase().replaceAll(" ", "") : canonicalJson(text);
  const first = plain(before);
  return first !== undefined && first === plain(after);
}

/** A link for a name, a full version for its start, a digest for a script. */
function isRecordOf(recorded: string, written: string, name: string): boolean {
  if (/^(https:\/\/[\w.]+\.googleapis\.com|projects)\//.test(recorded))
    return recorded.endsWith(`/${written}`);
  if (name.endsWith("version")) return recorded.startsWith(`${written}.`);
  return name === "user_data" && recorded === DIGESTS.sha1?.(new TextEncoder().encode(written));
}

/** For two texts that differ. Undefined if they can't be spellings of one value. */
export function compareSpellings(
  before: Value,
  after: Value,
  name: string,
  fromState: boolean,
): Verdict | undefined {
  if (before.kind !== "string" || after.kind !== "string" || after.marks?.pending) return undefined;
  const [old, now] = [before.value, after.value];
  if (areEquivalent(old, now, name)) return fromState ? "same" : "maybe";
  if (!fromState) return undefined;
  if (isRecordOf(old, now, name)) return "same";
  const loose = (text: string): string => text.trim().toLowerCase().replace(/\.$/, "");
  // The cloud may have filled in or reordered a document, or turned an image's family into an image.
  const mayBeRewritten =
    loose(old) === loose(now) || canonicalJson(old) !== undefined || name.endsWith("image");
  return mayBeRewritten ? "maybe" : undefined;
}
