/** Values and their masks, as `terraform show -json` writes them. */
import { toDouble } from "../terraform/values/float";
import { isMapping, isSequence, sortedEntries, type Value } from "../terraform/values/value";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json | undefined };

/** A null attribute is left to the provider, which may give it a value. In a map, null is a value. */
export function entriesOf(value: Value): [string, Value][] {
  if (!isMapping(value)) return [];
  return sortedEntries(value).filter(([, item]) => value.kind === "map" || item.kind !== "null");
}

export const isSensitive = ({ marks }: Value): boolean => marks?.sensitive ?? false;

/** Undefined for what is left out. In a list, null keeps its place. */
export function jsonOf(value: Value, isLeftOut: (value: Value) => boolean): Json | undefined {
  if (isLeftOut(value) || value.kind === "unknown") return undefined;
  if (isSequence(value)) return value.items.map((item) => jsonOf(item, isLeftOut) ?? null);
  if (isMapping(value))
    return Object.fromEntries(entriesOf(value).map(([key, item]) => [key, jsonOf(item, isLeftOut)]));
  if (value.kind === "number") return toDouble(value.value);
  return value.kind === "null" ? null : value.value;
}

/** The value's shape with `true` wherever `holds`, as in `after_unknown`. It doesn't look into a sensitive value. */
export function maskOf(value: Value, holds: (value: Value) => boolean): Json {
  if (holds(value) || isSensitive(value)) return holds(value);
  if (isSequence(value)) return value.items.map((item) => maskOf(item, holds));
  if (!isMapping(value)) return false;
  const members = entriesOf(value).map(([key, item]) => [key, maskOf(item, holds)] as const);
  return Object.fromEntries(members.filter(([, mask]) => mask !== false));
}
