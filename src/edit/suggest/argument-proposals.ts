import type { Expression, Path } from "../../hcl/ast";
import { attributeOf, pathStartsWith, valueAt } from "../../hcl/path";
import { traversalOf } from "../../hcl/walk";
import type { BodySchema } from "../../terraform/language/types";
import type { Block } from "../../terraform/types";
import type { EditContext } from "../operations/types";
import { bestMatch, type Match } from "./match";
import { type ExistingReference, existingReferencesFor, modulesUsingType } from "./existing-usage";
import { allInstances, isRepeated, oneInstance } from "./reference-code";
import { givesList, holderSchemaOf, type TargetInfo } from "./target-info";
import { elementOf, type Slot, slotsOf } from "./slots";

/** What to write in a block, so that it refers to another. */
export interface ProposedValue {
  /** The argument. */
  readonly path: Path;
  readonly code: string;
  /** `append` adds one more item to the argument's list. `replace` overwrites a value that is there. */
  readonly mode: "set" | "append" | "replace";
  readonly score: number;
  /** The argument is meant for such a block. An empty one that is required scores well without that. */
  readonly intended?: boolean;
  /** The block is unfinished without this argument. */
  readonly isMissing?: boolean;
}

export interface BlockPair {
  readonly holder: Block;
  readonly target: Block;
  /** What can be read from the target. */
  readonly info: TargetInfo;
}

export const WEAK_SCORE = 0.3;
const NO_MATCH_SCORE = 0.05;
/** What the project does already counts for more than any name. */
const EXISTING_USAGE_SCORE = 1.05;

export function alreadyRefers({ holder, target }: BlockPair, path: Path): boolean {
  return holder.references.some(
    (reference) => reference.address === target.address && pathStartsWith(reference.path, path),
  );
}

/** The ways to refer to the target from the holder's own arguments, at any depth. */
export function valuesForArguments(context: EditContext, pair: BlockPair): ProposedValue[] {
  const { holder, target } = pair;
  const schema = holderSchemaOf(context, holder);
  const modules = schema.open ? modulesUsingType(context.project, context.module, holder) : [context.module];
  const existingReferences = existingReferencesFor(modules, holder, target);
  const found = slotsOf(schema)(holder.body).flatMap((slot) => {
    const value = valueForSlot(pair, slot, existingReferences);
    return value ? [{ slot, value }] : [];
  });
  // Where the argument for such a block is set already, changing it is likelier than adding a block beside it.
  const changes = found.filter(
    ({ slot, value }) => value.intended && value.mode === "replace" && !slot.isList,
  );
  const limit = changes.length > 0 ? 0.9 * Math.max(...changes.map(({ value }) => value.score)) : Infinity;
  const values = found.map(({ slot, value }) =>
    slot.missingBlocks > 0 && value.score > limit ? { ...value, score: limit } : value,
  );
  return schema.open ? [...values, ...guesses(pair, schema)] : values;
}

function valueForSlot(
  pair: BlockPair,
  slot: Slot,
  existingReferences: readonly ExistingReference[],
): ProposedValue | undefined {
  const { holder, target, info } = pair;
  if (alreadyRefers(pair, slot.path)) return undefined;
  // A map that both blocks have, such as `tags`, is often handed on whole.
  if (slot.isMap && !slot.value && slot.parents.length === 0 && attributeOf(target.body, slot.name))
    return { path: slot.path, code: oneInstance(holder, target, slot.name), mode: "set", score: WEAK_SCORE };
  const existing = existingReferences.find(
    ({ argument }) => argument === [...slot.parents, slot.name].join("."),
  );
  const match = existing
    ? { attribute: existing.attribute, strength: EXISTING_USAGE_SCORE, intended: true }
    : matchFor(pair, slot);
  if (!match) return undefined;
  if (!slot.isMap) return asValue(pair, slot, match);
  return asEntry(pair, slot, match, existing?.key ?? (info.words.join("_") || target.name));
}

/** A missing argument is offered even if its name doesn't match. */
function matchFor({ holder, info }: BlockPair, slot: Slot): Match | undefined {
  const match = slot.isMap ? undefined : bestMatch(holder.type, slot, info);
  if (match) return match;
  const attribute = ["id", ""].find((name) => info.attributes.has(name));
  const element = elementOf(slot.argument.type);
  const takesText = slot.isMap || element === "string" || element === "dynamic";
  const hasRoom = slot.isMissing || slot.state === "collection";
  return attribute !== undefined && takesText && hasRoom
    ? { attribute, strength: NO_MATCH_SCORE, intended: false }
    : undefined;
}

/** Without a schema, the names that providers usually give such an argument. They never count as likely. */
function guesses({ holder, target, info }: BlockPair, schema: BodySchema): ProposedValue[] {
  const [provider, ...words] = target.type.split("_");
  if (info.type === "" || !holder.type.startsWith(`${provider}_`) || holder.type === target.type) return [];
  const thing = words.join("_");
  // A `team_membership` belongs to a `team`, and seldom the other way round.
  const score = holder.type.length > target.type.length ? 0.4 : 0.35;
  const usual = [
    [`${thing}_id`, "id"],
    [thing, "id"],
    [`${thing}_name`, "name"],
  ] as const;
  return usual
    .filter(([name]) => !schema.attributes.has(name))
    .map(([name, attribute]) => ({
      path: [name],
      code: oneInstance(holder, target, attribute),
      mode: "set",
      score,
    }));
}

function asEntry(
  { holder, target }: BlockPair,
  slot: Slot,
  { attribute, strength, intended }: Match,
  key: string,
): ProposedValue | undefined {
  const path = [...slot.path, key];
  if ((slot.state !== "empty" && slot.state !== "collection") || valueAt(holder.body, path)) return undefined;
  const score = strength * readiness(slot, "set") + requiredBonus(slot, strength);
  return { path, code: oneInstance(holder, target, attribute), mode: "set", score, intended };
}

function asValue(
  { holder, target, info }: BlockPair,
  slot: Slot,
  { attribute, strength, intended }: Match,
): ProposedValue {
  const proposed = (code: string, mode: ProposedValue["mode"], fit = 1): ProposedValue => {
    return {
      path: slot.path,
      code,
      mode,
      intended,
      isMissing: slot.isMissing,
      score: strength * readiness(slot, mode) * fit + requiredBonus(slot, strength),
    };
  };
  const one = oneInstance(holder, target, attribute);
  const isList = givesList(target, info, attribute);
  const isOpen = slot.state === "empty" || (slot.value?.kind === "tuple" && slot.value.items.length === 0);
  const whole = isOpen ? "set" : "replace";
  if (isList && !slot.isList && slot.argument.type !== "dynamic")
    return proposed(`tolist(${one})[0]`, whole, 0.5);
  if (isList || !slot.isList) return proposed(one, whole);
  if (isOpen && isRepeated(target)) return proposed(allInstances(target, attribute), "set");
  return isOpen || slot.state === "collection" ? proposed(one, "append") : proposed(`[${one}]`, "replace");
}

function isReference(value: Expression | undefined): boolean {
  return value !== undefined && traversalOf(value).root.kind === "variable";
}

/** A factor that lowers the score where a value would be replaced, blocks added, or a deprecated argument set. */
function readiness(
  { state, value, missingBlocks, repeats, argument }: Slot,
  mode: ProposedValue["mode"],
): number {
  const cost = mode !== "replace" ? 1 : state === "expression" && !isReference(value) ? 0.5 : 0.6;
  return cost * 0.8 ** missingBlocks * (repeats ? 0.6 : 1) * (argument.deprecated ? 0.85 : 1);
}

/** An argument that must be filled in is the likeliest reason to draw an edge. */
function requiredBonus({ isMissing }: Slot, strength: number): number {
  if (!isMissing) return 0;
  return strength > NO_MATCH_SCORE ? 0.3 : 0.24;
}
