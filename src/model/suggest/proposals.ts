import type { Path } from "../../hcl/ast";
import { attributeOf, pathStartsWith, valueAt } from "../../hcl/path";
import { parseTypeConstraint } from "../language/type-constraint";
import type { BodySchema } from "../language/types";
import { whyLocked } from "../operations/rewrite";
import type { Context } from "../operations/types";
import { providerNameOf } from "../providers/requirements";
import type { Block } from "../types";
import { dependentsOf } from "./dependencies";
import { bestMatch, type Match } from "./match";
import { precedentsFor, relativesOf } from "./precedents";
import { allInstances, isRepeated, oneInstance } from "./reference-code";
import { holderSchemaOf, type Referent, referentOf } from "./referent";
import { elementOf, type Slot, slotsOf } from "./slots";

/** One way to make a block refer to another. */
export interface Proposal {
  readonly holder: Block;
  readonly target: Block;
  /** The argument. */
  readonly path: Path;
  readonly code: string;
  /** `append` adds one more item to the argument's list. `replace` overwrites a value that is there. */
  readonly mode: "set" | "append" | "replace";
  readonly score: number;
}

/** Above this a proposal is what the two blocks are for; below, it is merely possible. */
const LIKELY = 0.45;
const FAR_FETCHED = 0.3;
const NO_EVIDENCE = 0.05;
const CLEAR_LEAD = 0.25;
const MOST_PROPOSALS = 12;

/** The ways to connect two blocks, in both directions, best first. None of them makes a cycle. */
export function proposeReferences(context: Context, a: Block, b: Block): Proposal[] {
  const all = [...oneWay(context, a, b), ...oneWay(context, b, a)].sort((x, y) => y.score - x.score);
  const lastResorts = all.filter(({ path }) => path[0] === "depends_on");
  // Beside a likely proposal, far-fetched ones are only noise.
  const least = (all[0]?.score ?? 0) >= 2 * LIKELY ? FAR_FETCHED : 0;
  const kept = all.filter((proposal) => proposal.score >= least && !lastResorts.includes(proposal));
  return [...kept.slice(0, MOST_PROPOSALS), ...lastResorts];
}

/** Whether two blocks have a likely connection. These are the cards that light up. */
export function canConnect(context: Context, a: Block, b: Block): boolean {
  return (proposeReferences(context, a, b)[0]?.score ?? 0) >= LIKELY;
}

/** Whether the first proposal can be written without asking. */
export function isClearWinner([first, second]: readonly Proposal[]): boolean {
  if (!first || first.mode === "replace" || first.score < LIKELY) return false;
  return !second || second.score < LIKELY || first.score - second.score >= CLEAR_LEAD;
}

function oneWay(context: Context, holder: Block, target: Block): Proposal[] {
  if (whyLocked(holder) || dependentsOf(context.module)(holder).has(target.address)) return [];
  const pair = { holder, target };
  if (target.kind === "provider") {
    const fits = holder.kind !== "provider" && providerNameOf(context.module, holder) === target.type;
    const mode = attributeOf(holder.body, "provider") ? "replace" : "set";
    return fits
      ? [{ ...pair, path: ["provider"], code: target.address.slice("provider.".length), mode, score: 1 }]
      : [];
  }
  const referent = referentOf(context, target);
  if (!referent) return [];
  if (holder.kind === "output" || holder.kind === "local") return valueProposals(holder, target, referent);
  if (!["resource", "data", "ephemeral", "module", "provider"].includes(holder.kind)) return [];
  const { project, module } = context;
  const schema = holderSchemaOf(context, holder);
  const precedents = precedentsFor(
    schema.open ? relativesOf(project, module, holder) : [module],
    holder,
    target,
  );
  const proposals = slotsOf(schema)(holder.body).flatMap((slot): Proposal[] => {
    if (holds(holder, slot.path, target)) return [];
    // A map that both blocks have, such as `tags`, is often handed on whole.
    if (slot.isMap && !slot.value && slot.parents.length === 0 && attributeOf(target.body, slot.name)) {
      return [
        {
          ...pair,
          path: slot.path,
          code: oneInstance(holder, target, slot.name),
          mode: "set",
          score: FAR_FETCHED,
        },
      ];
    }
    const precedent = precedents.find(({ argument }) => argument === [...slot.parents, slot.name].join("."));
    const match = precedent
      ? { attribute: precedent.attribute, strength: 1.05 }
      : matchFor(holder, slot, referent);
    if (!match) return [];
    return slot.isMap
      ? entryProposal(
          holder,
          target,
          slot,
          match,
          precedent?.key ?? (referent.words.join("_") || target.name),
        )
      : proposalFor(holder, target, referent, slot, match);
  });
  if (schema.open) proposals.push(...guesses(holder, target, referent, schema));
  if (repeatsOver(holder, target))
    proposals.push({ ...pair, path: ["for_each"], code: target.address, mode: "set", score: 1.3 });
  const canWait =
    holder.kind !== "provider" &&
    (referent.type !== "" || target.kind === "module") &&
    !holds(holder, ["depends_on"], target);
  return canWait
    ? [...proposals, { ...pair, path: ["depends_on"], code: target.address, mode: "append", score: 0 }]
    : proposals;
}

/** An argument that is lacking is offered even where nothing speaks for it. */
function matchFor(holder: Block, slot: Slot, referent: Referent): Match | undefined {
  const fallback = ["id", ""].find((name) => referent.attributes.has(name));
  const takesText =
    slot.isMap || elementOf(slot.argument.type) === "string" || elementOf(slot.argument.type) === "dynamic";
  const match = slot.isMap ? undefined : bestMatch(holder.type, slot, referent);
  return (
    match ??
    (fallback !== undefined && takesText && (slot.isLacking || slot.state === "growing")
      ? { attribute: fallback, strength: NO_EVIDENCE }
      : undefined)
  );
}

/** Without a schema, the names that providers usually give such an argument. They never count as likely. */
function guesses(holder: Block, target: Block, referent: Referent, schema: BodySchema): Proposal[] {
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
  return usual.flatMap(([name, attribute]) =>
    schema.attributes.has(name)
      ? []
      : [{ holder, target, path: [name], code: oneInstance(holder, target, attribute), mode: "set", score }],
  );
}

/** A block that reads `each` and has no `for_each` is waiting for one. */
function repeatsOver(holder: Block, target: Block): boolean {
  return (
    attributeOf(target.body, "for_each") !== undefined &&
    !isRepeated(holder) &&
    /\beach\.(key|value)\b/.test(holder.segment.text)
  );
}

function entryProposal(
  holder: Block,
  target: Block,
  slot: Slot,
  { attribute, strength }: Match,
  key: string,
): Proposal[] {
  const path = [...slot.path, key];
  if ((slot.state !== "empty" && slot.state !== "growing") || valueAt(holder.body, path)) return [];
  return [
    {
      holder,
      target,
      path,
      code: oneInstance(holder, target, attribute),
      mode: "set",
      score: strength * aptness(slot, "set") + need(slot, strength),
    },
  ];
}

function holds(holder: Block, path: Path, target: Block): boolean {
  return holder.references.some(
    (reference) => reference.address === target.address && pathStartsWith(reference.path, path),
  );
}

/** Whether what is read is a list by itself, so that it is a list argument's value and not an item of it. */
export function givesList(target: Block, referent: Referent, attribute: string): boolean {
  const declared = target.kind === "variable" ? attributeOf(target.body, "type")?.value : undefined;
  const type = declared
    ? parseTypeConstraint(declared).type
    : (referent.attributes.get(attribute)?.type ?? "dynamic");
  if (type !== "dynamic") return elementOf(type) !== type;
  const written = attributeOf(target.body, target.kind === "local" ? "value" : "default")?.value;
  if (attribute === "" && (written?.kind === "tuple" || written?.kind === "template"))
    return written.kind === "tuple";
  return /[^sui]s$/.test(attribute || target.name);
}

function proposalFor(
  holder: Block,
  target: Block,
  referent: Referent,
  slot: Slot,
  { attribute, strength }: Match,
): Proposal[] {
  const isList = givesList(target, referent, attribute);
  const isOpen = slot.state === "empty" || (slot.value?.kind === "tuple" && slot.value.items.length === 0);
  const spreads = slot.isList && isOpen && !isList && isRepeated(target);
  const one = oneInstance(holder, target, attribute);
  const takesItem = slot.isList && !isList && !spreads;
  const mode = takesItem && (isOpen || slot.state === "growing") ? "append" : isOpen ? "set" : "replace";
  const needsItem = isList && !slot.isList && slot.argument.type !== "dynamic";
  const code = spreads
    ? allInstances(target, attribute)
    : needsItem
      ? `tolist(${one})[0]`
      : takesItem && mode === "replace"
        ? `[${one}]`
        : one;
  return [
    {
      holder,
      target,
      path: slot.path,
      code,
      mode,
      score: strength * aptness(slot, mode) * (needsItem ? 0.5 : 1) + need(slot, strength),
    },
  ];
}

/** How ready an argument is for a new value, whatever that is. */
function aptness({ state, missingBlocks, repeats, argument }: Slot, mode: Proposal["mode"]): number {
  const cost = mode !== "replace" ? 1 : state === "taken" ? 0.5 : 0.6;
  return cost * 0.8 ** missingBlocks * (repeats ? 0.6 : 1) * (argument.deprecated ? 0.85 : 1);
}

/** An argument that must be filled in is the likeliest reason to draw an edge. */
function need({ isLacking }: Slot, strength: number): number {
  if (!isLacking) return 0;
  return strength > NO_EVIDENCE ? 0.3 : 0.24;
}

function valueProposals(holder: Block, target: Block, referent: Referent): Proposal[] {
  const value = attributeOf(holder.body, "value")?.value;
  const mode = value === undefined || value.kind === "null" ? "set" : "replace";
  const names = [...referent.attributes.keys()];
  const rank = (name: string): number =>
    name === "" || holder.name.endsWith(name)
      ? 1
      : name === "id"
        ? 0.6
        : /(^|_)(arn|name|ip|url|endpoint)$/.test(name)
          ? 0.5
          : 0.46;
  return names.map((attribute) => ({
    holder,
    target,
    path: ["value"],
    code: isRepeated(target) ? allInstances(target, attribute) : oneInstance(holder, target, attribute),
    mode,
    score: rank(attribute) * (mode === "set" ? 1 : 0.4),
  }));
}
