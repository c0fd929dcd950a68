import type { ValueRule } from "../../schema/types";
import { EXCEPTIONS } from "./exceptions";
import type { Referent } from "./target-info";
import { elementOf, type Slot } from "./slots";
import { phraseOf, resemblance, WEAK_NOUNS, wordsOf } from "./words";

/** How well an attribute of a referent suits an argument, from 0 to about 1. */
export interface Match {
  readonly attribute: string;
  readonly strength: number;
  /** The argument is meant for such a block. Otherwise it could merely take a value from it. */
  readonly meant: boolean;
}

export type Wanted = Pick<Slot, "name" | "parents" | "argument">;

/** From this strength on, a name means the thing. */
const MEANT = 0.6;
/** An Azure subnet is no use to an AWS instance, whatever the names say. */
const ACROSS_CLOUDS = 0.3;
/** Arguments that can point at nearly anything: `scope`, `target_resource_id`, `resource_arn`. */
const OPEN_WORDS = new Set([
  "resource",
  "scope",
  "target",
  "source",
  "destination",
  "parent",
  "endpoint",
  "principal",
]);
/** Attributes that most types have, so that sharing one says little. */
const COMMON = new Set([
  "name",
  "id",
  "arn",
  "description",
  "tags",
  "region",
  "project",
  "type",
  "name_prefix",
  "enabled",
]);

function strongest(matches: readonly (Match | undefined)[]): Match | undefined {
  return matches.reduce(
    (best, match) => (match && match.strength > (best?.strength ?? 0) ? match : best),
    undefined,
  );
}

function inDifferentClouds(...types: readonly string[]): boolean {
  return new Set(types.flatMap((type) => /^(aws|azurerm|google)_/.exec(type)?.[1] ?? [])).size > 1;
}

export function bestMatch(holderType: string, wanted: Wanted, referent: Referent): Match | undefined {
  if (referent.type === "") return strongest(byOwnName(wanted, referent));
  const exception = byException(holderType, wanted, referent);
  const best = strongest([exception, byTypeName(wanted, referent), ...byAttributeName(wanted, referent)]);
  if (best && inDifferentClouds(holderType, referent.type))
    return { ...best, strength: best.strength * ACROSS_CLOUDS, meant: false };
  // An exception knows the attribute, even where the names agree better.
  return best && exception ? { ...exception, strength: best.strength } : best;
}

function isOpenWord(words: readonly string[]): boolean {
  return OPEN_WORDS.has(words.at(-1) ?? "");
}

function formatOf({ argument }: Wanted): Extract<ValueRule, { kind: "format" }> | undefined {
  return argument.rules?.find((rule) => rule.kind === "format");
}

function takesIdentifier(wanted: Wanted): boolean {
  const element = elementOf(wanted.argument.type);
  const format = formatOf(wanted)?.format;
  const isPointer =
    format === undefined ||
    format === "arn" ||
    format === "azure-id" ||
    format === "uuid" ||
    format === "url";
  return (
    (element === "string" || element === "dynamic") &&
    isPointer &&
    !wanted.argument.rules?.some((rule) => rule.kind === "one-of")
  );
}

function byException(
  holderType: string,
  { parents, name }: Wanted,
  { type, attributes }: Referent,
): Match | undefined {
  const found = EXCEPTIONS.find(
    (exception) =>
      exception.type.test(type) && exception.argument.test([holderType, ...parents, name].join(".")),
  );
  const attribute = found && (found.attributes.find((each) => attributes.has(each)) ?? found.attributes[0]);
  return attribute === undefined ? undefined : { attribute, strength: 0.95, meant: true };
}

/** `group_id` in a `placement` block means a placement group. */
function qualified(words: readonly string[], parent: string | undefined): readonly string[] {
  return parent !== undefined && words.length === 1 && WEAK_NOUNS.has(words[0] ?? "")
    ? [...wordsOf(parent), ...words]
    : words;
}

/** Whether an argument can point at nearly anything, by its own name or by that of the block around it. */
function isOpenEnded({ name, parents }: Wanted): boolean {
  const { words } = phraseOf(name);
  const parent = parents.at(-1);
  if (name.endsWith("resource_id")) return true;
  if (words.length > 0) return isOpenWord(words);
  return parent === undefined ? name !== "id" : isOpenWord(wordsOf(parent));
}

/** How well the block around an argument names the type, as `launch_template` does for its `id`. */
function byParentName(wanted: Wanted, referent: Referent): number {
  const { words, wants } = phraseOf(wanted.name);
  const parent = wanted.parents.at(-1);
  if (parent === undefined || (!isOpenEnded(wanted) && wants.length === 0)) return 0;
  const phrase = [...wordsOf(parent), ...words.filter((word) => !OPEN_WORDS.has(word))];
  return resemblance(phrase, referent.words) * (words.length === 0 ? 0.9 : 0.6);
}

function typeStrength(wanted: Wanted, referent: Referent): number {
  const { words, wants } = phraseOf(wanted.name);
  const { format, target } = formatOf(wanted) ?? {};
  const pointsSomewhere =
    format === "arn" || format === "azure-id" || wants[0] === "id" || wants[0] === "arn";
  const byName = resemblance(qualified(words, wanted.parents.at(-1)), referent.words);
  const takesAnything = isOpenEnded(wanted) && (pointsSomewhere || wanted.name === "scope");
  return Math.max(
    byName * (wants.length > 0 || pointsSomewhere ? 1 : 0.9),
    byParentName(wanted, referent),
    target === undefined ? 0 : resemblance(wordsOf(target), referent.words) * 0.95,
    takesAnything ? (target === undefined ? 0.4 : 0.15) : 0,
    pointsSomewhere ? 0.1 : 0,
  );
}

/** The attributes that an argument may be asking for, the likeliest first. */
function askedAttributes(wanted: Wanted, referent: Referent, strength: number): string[] {
  const { wants } = phraseOf(wanted.name);
  const format = formatOf(wanted)?.format;
  const byFormat = format === "arn" ? ["arn"] : format === "azure-id" ? ["id"] : [];
  // An attribute that repeats the argument's name, such as a zone's `zone_id`, is the surest.
  const repeated = strength >= MEANT && !COMMON.has(wanted.name) && wants.length > 0 ? [wanted.name] : [];
  const nouns = referent.words.slice(-1).flatMap((noun) => [`${noun}_name`, noun]);
  return [...byFormat, ...repeated, ...(wants[0] === "name" ? ["name", ...nouns] : []), ...wants, "id"];
}

/** The argument, or the block around it, is named after the type; or the provider says which kind it wants. */
function byTypeName(wanted: Wanted, referent: Referent): Match | undefined {
  if (!takesIdentifier(wanted)) return undefined;
  const strength = typeStrength(wanted, referent);
  const attribute = askedAttributes(wanted, referent, strength).find((name) => referent.attributes.has(name));
  return attribute === undefined ? undefined : { attribute, strength, meant: strength >= MEANT };
}

/** The argument is named after one of the type's attributes: `location`, `storage_account_access_key`. */
function byAttributeName(wanted: Wanted, referent: Referent): Match[] {
  const element = elementOf(wanted.argument.type);
  const words = wordsOf(wanted.name);
  const about = [...wordsOf(wanted.parents.at(-1) ?? ""), ...words];
  const mentionsType = about.filter((word) => referent.words.includes(word)).length / referent.words.length;
  const sameName = element === "string" ? 0.25 + 0.35 * mentionsType : 0.12;
  return [...referent.attributes].flatMap(([attribute, { type, computed }]) => {
    if (elementOf(type) !== element && element !== "dynamic") return [];
    if (attribute === wanted.name)
      return [{ attribute, strength: COMMON.has(attribute) ? 0.08 : sameName, meant: false }];
    // Only what the provider works out is worth reading under another name.
    if (COMMON.has(attribute) || !computed) return [];
    const own = wordsOf(attribute);
    if (own.at(-1) !== words.at(-1)) return [];
    const shared = own.filter((word) => words.includes(word)).length;
    const strength = 0.1 + 0.15 * (shared / own.length) + 0.4 * mentionsType;
    return [{ attribute, strength: strength * (shared > 1 || own.length === 1 ? 1 : 0.6), meant: false }];
  });
}

/** A variable, a local or a module's output has only its name to go by. */
function byOwnName(wanted: Wanted, { words, attributes }: Referent): Match[] {
  const asked = wordsOf(wanted.name);
  const around = wordsOf(wanted.parents.at(-1) ?? "");
  return [...attributes.keys()].map((attribute) => {
    const own = attribute === "" ? words : wordsOf(attribute);
    const offered = attribute === "" ? own : [...words, ...own];
    const covered = asked.filter((word) => offered.includes(word)).length / asked.length;
    const explained = own.filter((word) => asked.includes(word) || around.includes(word)).length / own.length;
    const thing = phraseOf(wanted.name).words;
    const namesThing = thing.length === 0 || offered.includes(thing.at(-1) ?? "");
    const strength = 0.06 + (namesThing ? 0.94 : 0.3) * (0.6 * covered + 0.4 * explained);
    return { attribute, strength, meant: strength >= MEANT };
  });
}
