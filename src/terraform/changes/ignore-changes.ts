/** What `ignore_changes` leaves of an instance's new arguments. */
import type { BlockSchema, CtyType } from "../../schema/types";
import { kindOf } from "../values/cty";
import {
  isCollection,
  isMapping,
  isSequence,
  mapParts,
  NULL,
  objectOfAnySize,
  type Value,
} from "../values/value";
import { type IgnoredStep, partAt } from "./lifecycle";

/** `after`, with what `before` has at a path through arguments and nested blocks, where unset is as good as null. */
export function withIgnored(
  before: Value | undefined,
  after: Value | undefined,
  [step, ...rest]: readonly IgnoredStep[],
  schema: BlockSchema | undefined,
): Value | undefined {
  if (!step) return before;
  const { key } = step;
  const old = before?.kind === "unknown" ? undefined : partAt(before, [key]);
  if (after && isSequence(after))
    return mapParts(after, (item, index) =>
      index === key && old ? (withIgnored(old, item, rest, schema) ?? NULL) : item,
    );
  if (after?.kind === "unknown" || before?.kind === "unknown") return after;
  const attribute = schema?.attributes.get(String(key));
  const nested = schema?.blocks.get(String(key)) ?? attribute?.nested;
  const now = partAt(after, [key]);
  const part =
    attribute && !nested
      ? withIgnoredInValue(old, now, rest, attribute.type)
      : withIgnored(old, now, rest, nested?.block);
  return withEntry(after, String(key), part, before);
}

/**
 * Inside an argument's value Terraform is strict: a dot leads only into an object, brackets only into a list or a
 * map, and both sides must have that part. So `tags.Name` ignores nothing, where `tags["Name"]` does.
 */
function withIgnoredInValue(
  before: Value | undefined,
  after: Value | undefined,
  [step, ...rest]: readonly IgnoredStep[],
  type: CtyType,
): Value | undefined {
  if (!step) return before;
  if (after?.kind === "unknown" || before?.kind === "unknown") return after;
  const { key, indexed } = step;
  const old = partAt(before, [key]);
  if (indexed && typeof key === "string" && rest.length === 0) {
    const kind = !after ? kindOf(type) : after.kind === "null" ? kindOf(after.type) : after.kind;
    // A last key in brackets singles out an entry only of a map. Anything else is ignored as a whole.
    return kind === "map" ? withEntry(after, key, old, before) : before;
  }
  if (!old || !after || !isCollection(after)) return after;
  if (after.kind === "set" || indexed === (after.kind === "object")) return after;
  return mapParts(after, (part, each) =>
    each === key ? (withIgnoredInValue(old, part, rest, "dynamic") ?? NULL) : part,
  );
}

/** Sets or removes one entry. Where `holder` is unset, it is made of the same kind as `like`. */
function withEntry(
  holder: Value | undefined,
  key: string,
  part: Value | undefined,
  like: Value | undefined,
): Value | undefined {
  const own = holder && isMapping(holder) ? holder : undefined;
  if (!part && !own) return holder;
  const entries = new Map(own?.entries);
  if (part) entries.set(key, part);
  else entries.delete(key);
  const model = own ?? like;
  const changed = { ...objectOfAnySize(entries), marks: holder?.marks };
  return model?.kind === "map" ? { ...changed, kind: "map", element: model.element } : changed;
}
