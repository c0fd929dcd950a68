import type { ValueRule } from "../../schema/types";
import { EXCEPTIONS, FALSE_MATCHES } from "./exceptions";
import type { TargetInfo } from "./target-info";
import { elementOf, type Slot } from "./slots";
import { phraseOf, SHARED_NOUNS, similarity, typeWords, WEAK_NOUNS, wordsOf } from "./words";

/** How well an attribute of a target suits an argument, from 0 to about 1. */
export interface Match {
  readonly attribute: string;
  readonly strength: number;
  /** The argument is meant for such a block. Otherwise it could merely take a value from it. */
  readonly intended: boolean;
}

export type ArgumentInfo = Pick<Slot, "name" | "parents" | "argument">;

/** From this strength on, an argument is taken to be intended for the target. */
const INTENDED_STRENGTH = 0.6;
/** What is left of a match that only the names support, such as an Azure subnet for an AWS instance. */
const FALSE_MATCH_FACTOR = 0.3;
/** Arguments that can point at nearly anything: `scope`, `target_resource_id`, `resource_arn`. */
const GENERIC_WORDS = new Set([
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

export function bestMatch(holderType: string, wanted: ArgumentInfo, info: TargetInfo): Match | undefined {
  if (info.type === "") return strongest(byOwnName(wanted, info));
  const exception = byException(holderType, wanted, info);
  const best = strongest([exception, byTypeName(wanted, info), ...byAttributeName(wanted, info)]);
  if (!best) return undefined;
  if (inDifferentClouds(holderType, info.type) || (best.intended && isFalseMatch(holderType, wanted, info)))
    return { ...best, strength: best.strength * FALSE_MATCH_FACTOR, intended: false };
  // An exception knows the attribute, even where the names agree better.
  if (exception) return { ...exception, strength: best.strength };
  return best.intended && isOtherService(holderType, wanted, info) ? { ...best, intended: false } : best;
}

function isFalseMatch(holderType: string, { parents, name }: ArgumentInfo, info: TargetInfo): boolean {
  const path = [holderType, ...parents, name].join(".");
  return FALSE_MATCHES.some(({ argument, type }) => type.test(info.type) && argument.test(path));
}

/**
 * Whether only a noun that many services use ties the argument to the type. An `aws_eip`'s `instance` is no
 * `aws_db_instance`, and a database's `source_db_instance_identifier` is no `aws_instance`.
 */
function isOtherService(holderType: string, wanted: ArgumentInfo, info: TargetInfo): boolean {
  const noun = info.words.at(-1) ?? "";
  const { words } = phraseOf(wanted.name);
  if (!SHARED_NOUNS.has(noun) || words.at(-1) !== noun) return false;
  const holder = typeWords(holderType);
  const service = info.words.slice(0, -1);
  if (service.length === 0) return words.slice(0, -1).some((word) => holder.includes(word));
  const around = [
    ...words,
    ...holder,
    ...wanted.parents.flatMap(wordsOf),
    ...wordsOf(formatOf(wanted)?.target ?? ""),
  ];
  return !service.some((word) => around.includes(word));
}

function endsInGenericWord(words: readonly string[]): boolean {
  return GENERIC_WORDS.has(words.at(-1) ?? "");
}

function formatOf({ argument }: ArgumentInfo): Extract<ValueRule, { kind: "format" }> | undefined {
  return argument.rules?.find((rule) => rule.kind === "format");
}

function takesIdentifier(wanted: ArgumentInfo): boolean {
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
  { parents, name }: ArgumentInfo,
  { type, attributes }: TargetInfo,
): Match | undefined {
  const found = EXCEPTIONS.find(
    (exception) =>
      exception.type.test(type) && exception.argument.test([holderType, ...parents, name].join(".")),
  );
  const attribute = found && (found.attributes.find((each) => attributes.has(each)) ?? found.attributes[0]);
  return attribute === undefined ? undefined : { attribute, strength: 0.95, intended: true };
}

/** `group_id` in a `placement` block means a placement group. */
function qualified(words: readonly string[], parent: string | undefined): readonly string[] {
  return parent !== undefined && words.length === 1 && WEAK_NOUNS.has(words[0] ?? "")
    ? [...wordsOf(parent), ...words]
    : words;
}

/** Whether an argument can point at nearly anything, by its own name or by that of the block around it. */
function isGenericArgument({ name, parents }: ArgumentInfo): boolean {
  const { words } = phraseOf(name);
  const parent = parents.at(-1);
  if (name.endsWith("resource_id")) return true;
  if (words.length > 0) return endsInGenericWord(words);
  return parent === undefined ? name !== "id" : endsInGenericWord(wordsOf(parent));
}

/** How well the block around an argument names the type, as `launch_template` does for its `id`. */
function byParentName(wanted: ArgumentInfo, info: TargetInfo): number {
  const { words, wants } = phraseOf(wanted.name);
  const parent = wanted.parents.at(-1);
  if (parent === undefined || (!isGenericArgument(wanted) && wants.length === 0)) return 0;
  const phrase = [...wordsOf(parent), ...words.filter((word) => !GENERIC_WORDS.has(word))];
  return similarity(phrase, info.words) * (words.length === 0 ? 0.9 : 0.6);
}

function typeStrength(wanted: ArgumentInfo, info: TargetInfo): number {
  const { words, wants } = phraseOf(wanted.name);
  const { format, target } = formatOf(wanted) ?? {};
  const pointsSomewhere =
    format === "arn" || format === "azure-id" || wants[0] === "id" || wants[0] === "arn";
  const byName = similarity(qualified(words, wanted.parents.at(-1)), info.words);
  const takesAnything = isGenericArgument(wanted) && (pointsSomewhere || wanted.name === "scope");
  return Math.max(
    byName * (wants.length > 0 || pointsSomewhere ? 1 : 0.9),
    byParentName(wanted, info),
    target === undefined ? 0 : similarity(wordsOf(target), info.words) * 0.95,
    takesAnything ? (target === undefined ? 0.4 : 0.15) : 0,
    pointsSomewhere ? 0.1 : 0,
  );
}

/** The attributes that an argument may be asking for, the likeliest first. */
function askedAttributes(wanted: ArgumentInfo, info: TargetInfo, strength: number): string[] {
  const { wants } = phraseOf(wanted.name);
  const format = formatOf(wanted)?.format;
  const byFormat = format === "arn" ? ["arn"] : format === "azure-id" ? ["id"] : [];
  // An attribute that repeats the argument's name, such as a zone's `zone_id`, is the surest.
  const repeated =
    strength >= INTENDED_STRENGTH && !COMMON.has(wanted.name) && wants.length > 0 ? [wanted.name] : [];
  const nouns = info.words.slice(-1).flatMap((noun) => [`${noun}_name`, noun]);
  return [...byFormat, ...repeated, ...(wants[0] === "name" ? ["name", ...nouns] : []), ...wants, "id"];
}

/** The argument, or the block around it, is named after the type; or the provider says which kind it wants. */
function byTypeName(wanted: ArgumentInfo, info: TargetInfo): Match | undefined {
  if (!takesIdentifier(wanted)) return undefined;
  const strength = typeStrength(wanted, info);
  const attribute = askedAttributes(wanted, info, strength).find((name) => info.attributes.has(name));
  return attribute === undefined
    ? undefined
    : { attribute, strength, intended: strength >= INTENDED_STRENGTH };
}

/** The argument is named after one of the type's attributes: `location`, `storage_account_access_key`. */
function byAttributeName(wanted: ArgumentInfo, info: TargetInfo): Match[] {
  const element = elementOf(wanted.argument.type);
  const words = wordsOf(wanted.name);
  const about = [...wordsOf(wanted.parents.at(-1) ?? ""), ...words];
  const mentionsType = about.filter((word) => info.words.includes(word)).length / info.words.length;
  const sameName = element === "string" ? 0.25 + 0.35 * mentionsType : 0.12;
  return [...info.attributes].flatMap(([attribute, { type, computed }]) => {
    if (elementOf(type) !== element && element !== "dynamic") return [];
    if (attribute === wanted.name)
      return [{ attribute, strength: COMMON.has(attribute) ? 0.08 : sameName, intended: false }];
    // Only what the provider works out is worth reading under another name.
    if (COMMON.has(attribute) || !computed) return [];
    const own = wordsOf(attribute);
    if (own.at(-1) !== words.at(-1)) return [];
    const shared = own.filter((word) => words.includes(word)).length;
    const strength = 0.1 + 0.15 * (shared / own.length) + 0.4 * mentionsType;
    return [{ attribute, strength: strength * (shared > 1 || own.length === 1 ? 1 : 0.6), intended: false }];
  });
}

/** A variable, a local or a module's output has only its name to go by. */
function byOwnName(wanted: ArgumentInfo, { words, attributes }: TargetInfo): Match[] {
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
    return { attribute, strength, intended: strength >= INTENDED_STRENGTH };
  });
}
