import type { Path } from "../../hcl/ast";
import { attributeOf, pathStartsWith, valueAt } from "../../hcl/path";
import type { BodySchema } from "../../terraform/language/types";
import type { Block } from "../../terraform/types";
import type { EditContext } from "../operations/types";
import { bestMatch, type Match } from "./match";
import { type Precedent, precedentsFor, relativesOf } from "./existing-usage";
import { allInstances, isRepeated, oneInstance } from "./reference-code";
import { givesList, holderSchemaOf, type Referent } from "./target-info";
import { elementOf, type Slot, slotsOf } from "./slots";

/** What to write in a block, so that it refers to another. */
export interface Way {
  /** The argument. */
  readonly path: Path;
  readonly code: string;
  /** `append` adds one more item to the argument's list. `replace` overwrites a value that is there. */
  readonly mode: "set" | "append" | "replace";
  readonly score: number;
  /** The argument is meant for such a block. An empty one that is required scores well without that. */
  readonly meant?: boolean;
}

export interface Pair {
  readonly holder: Block;
  readonly target: Block;
  /** What can be read from the target. */
  readonly referent: Referent;
}

export const FAR_FETCHED = 0.3;
const NO_EVIDENCE = 0.05;
/** What the project does already counts for more than any name. */
const BY_PRECEDENT = 1.05;

export function holds({ holder, target }: Pair, path: Path): boolean {
  return holder.references.some(
    (reference) => reference.address === target.address && pathStartsWith(reference.path, path),
  );
}

/** The ways to refer to the target from the holder's own arguments, at any depth. */
export function throughArguments(context: EditContext, pair: Pair): Way[] {
  const { holder, target } = pair;
  const schema = holderSchemaOf(context, holder);
  const teachers = schema.open ? relativesOf(context.project, context.module, holder) : [context.module];
  const precedents = precedentsFor(teachers, holder, target);
  const ways = slotsOf(schema)(holder.body).flatMap((slot) => throughSlot(pair, slot, precedents) ?? []);
  return schema.open ? [...ways, ...guesses(pair, schema)] : ways;
}

function throughSlot(pair: Pair, slot: Slot, precedents: readonly Precedent[]): Way | undefined {
  const { holder, target, referent } = pair;
  if (holds(pair, slot.path)) return undefined;
  // A map that both blocks have, such as `tags`, is often handed on whole.
  if (slot.isMap && !slot.value && slot.parents.length === 0 && attributeOf(target.body, slot.name))
    return { path: slot.path, code: oneInstance(holder, target, slot.name), mode: "set", score: FAR_FETCHED };
  const precedent = precedents.find(({ argument }) => argument === [...slot.parents, slot.name].join("."));
  const match = precedent
    ? { attribute: precedent.attribute, strength: BY_PRECEDENT, meant: true }
    : matchFor(pair, slot);
  if (!match) return undefined;
  if (!slot.isMap) return asValue(pair, slot, match);
  return asEntry(pair, slot, match, precedent?.key ?? (referent.words.join("_") || target.name));
}

/** An argument that is lacking is offered even where nothing speaks for it. */
function matchFor({ holder, referent }: Pair, slot: Slot): Match | undefined {
  const match = slot.isMap ? undefined : bestMatch(holder.type, slot, referent);
  if (match) return match;
  const attribute = ["id", ""].find((name) => referent.attributes.has(name));
  const element = elementOf(slot.argument.type);
  const takesText = slot.isMap || element === "string" || element === "dynamic";
  const hasRoom = slot.isLacking || slot.state === "growing";
  return attribute !== undefined && takesText && hasRoom
    ? { attribute, strength: NO_EVIDENCE, meant: false }
    : undefined;
}

/** Without a schema, the names that providers usually give such an argument. They never count as likely. */
function guesses({ holder, target, referent }: Pair, schema: BodySchema): Way[] {
  const [provider, ...words] = target.type.split("_");
  if (referent.type === "" || !holder.type.startsWith(`${provider}_`) || holder.type === target.type)
    return [];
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
  { holder, target }: Pair,
  slot: Slot,
  { attribute, strength, meant }: Match,
  key: string,
): Way | undefined {
  const path = [...slot.path, key];
  if ((slot.state !== "empty" && slot.state !== "growing") || valueAt(holder.body, path)) return undefined;
  const score = strength * aptness(slot, "set") + need(slot, strength);
  return { path, code: oneInstance(holder, target, attribute), mode: "set", score, meant };
}

function asValue({ holder, target, referent }: Pair, slot: Slot, { attribute, strength, meant }: Match): Way {
  const way = (code: string, mode: Way["mode"], fit = 1): Way => {
    return {
      path: slot.path,
      code,
      mode,
      meant,
      score: strength * aptness(slot, mode) * fit + need(slot, strength),
    };
  };
  const one = oneInstance(holder, target, attribute);
  const isList = givesList(target, referent, attribute);
  const isOpen = slot.state === "empty" || (slot.value?.kind === "tuple" && slot.value.items.length === 0);
  const whole = isOpen ? "set" : "replace";
  if (isList && !slot.isList && slot.argument.type !== "dynamic") return way(`tolist(${one})[0]`, whole, 0.5);
  if (isList || !slot.isList) return way(one, whole);
  if (isOpen && isRepeated(target)) return way(allInstances(target, attribute), "set");
  return isOpen || slot.state === "growing" ? way(one, "append") : way(`[${one}]`, "replace");
}

/** How ready an argument is for a new value, whatever that is. */
function aptness({ state, missingBlocks, repeats, argument }: Slot, mode: Way["mode"]): number {
  const cost = mode !== "replace" ? 1 : state === "taken" ? 0.5 : 0.6;
  return cost * 0.8 ** missingBlocks * (repeats ? 0.6 : 1) * (argument.deprecated ? 0.85 : 1);
}

/** An argument that must be filled in is the likeliest reason to draw an edge. */
function need({ isLacking }: Slot, strength: number): number {
  if (!isLacking) return 0;
  return strength > NO_EVIDENCE ? 0.3 : 0.24;
}
