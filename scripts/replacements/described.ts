/** Azure's provider can't be planned without signing in, but its documentation says which arguments force a replacement. */
import { describeBlock } from "../../src/schema/pack/descriptions";
import type {
  BlockReplacementRules,
  BlockSchema,
  CtyType,
  ReplacementRules,
  TypeSchema,
} from "../../src/schema/types";
import { extractDescriptions } from "../descriptions/extract";
import { membersOf } from "./probes";
import { innerOf } from "./sample-values";

const MAX_DEPTH = 6;

const MENTION = /\bforces? (a |the )?(new|re-?creat|replace|resource)|\bforce new|\bre-?creat(ed|ion|e)\b/i;
const PLAIN =
  /(^|[.?`]\s*|[a-z] (?=C))[Cc]hanging (this|it|the name|the type)( \w+)? (forces|will force) (a|an|the)( new)? (?!.*\b(when|if|unless|except|only)\b)/;

function sentencesOf(text: string): string[] {
  return text.split(/(?<=\.)\s+|\n/).filter((sentence) => MENTION.test(sentence));
}

function descriptionOf(block: BlockSchema, name: string): string | undefined {
  return block.attributes.get(name)?.description ?? innerOf(block, name)?.block.description;
}

/** Of a block, the documentation often says only "as defined below", which the descriptions leave out. */
function isDocumented(block: BlockSchema | undefined, name: string): boolean {
  const inner = block && innerOf(block, name)?.block;
  const members = inner ? [...inner.attributes.keys(), ...inner.blocks.keys()] : [];
  return (
    block !== undefined && (!!descriptionOf(block, name) || members.some((each) => isDocumented(inner, each)))
  );
}

function defaultIn(text: string, type: CtyType): string | number | boolean | undefined {
  const [, written] = /\bDefaults? (?:to|is|value is) `([^`]+)`/i.exec(text) ?? [];
  if (written === undefined || type === "string") return written?.replace(/^"(.*)"$/, "$1");
  if (type === "bool") return written.toLowerCase() === "true";
  return type === "number" && Number.isFinite(Number(written)) ? Number(written) : undefined;
}

/** `own` is the block as the provider describes it, which for the few members that it does is without that sentence. */
function blockRules(
  own: BlockSchema,
  described: BlockSchema | undefined,
  names: readonly string[],
  isDoubtful: boolean,
): BlockReplacementRules {
  const members = membersOf({ names, block: own });
  const texts = new Map(members.map((name) => [name, (described && descriptionOf(described, name)) ?? ""]));
  const conditions = [...texts.values()].flatMap(sentencesOf).filter((sentence) => !PLAIN.test(sentence));
  const forces = members.filter(
    (name) =>
      sentencesOf(texts.get(name) ?? "").some((sentence) => PLAIN.test(sentence)) &&
      !/^Note.*Once/m.test(texts.get(name) ?? ""),
  );
  const unsure = members.filter((name) => {
    const text = texts.get(name) ?? "";
    if (forces.includes(name) || (name === "tags" && !MENTION.test(text))) return false;
    const isSilent = !isDocumented(described, name) || descriptionOf(own, name) !== undefined;
    return (
      isDoubtful ||
      isSilent ||
      MENTION.test(text) ||
      conditions.some((sentence) => sentence.includes(`\`${name}\``))
    );
  });
  const defaults = [...own.attributes].flatMap(([name, { type, optional, computed }]) => {
    const value = optional && !computed ? defaultIn(texts.get(name) ?? "", type) : undefined;
    return value === undefined ? [] : [[name, value] as const];
  });
  const isComplete = !isDoubtful && members.every((name) => isDocumented(described, name));
  return {
    ...(forces.length > 0 && { forces }),
    ...(unsure.length > 0 && { unsure }),
    ...(isComplete && { defaults: Object.fromEntries(defaults) }),
  };
}

/**
 * The documentation is that of the newest version. For an older one it tells what forces a replacement, but
 * not what doesn't, since providers learn to update more and more in place.
 */
export async function describedReplacements(
  types: readonly TypeSchema[],
): Promise<Map<string, ReplacementRules>> {
  const documented = [...(await extractDescriptions("hashicorp/azurerm"))].filter(
    ([{ kind }]) => kind === "resource",
  );
  const newest = new Map(documented.map(([type, descriptions]) => [type.name, { type, descriptions }]));
  return new Map(
    types.flatMap((type) => {
      const found = newest.get(type.name);
      if (!found) return [];
      const blocks: Record<string, BlockReplacementRules> = innerOf(type.block, "timeouts")
        ? { timeouts: { defaults: {} } }
        : {};
      const visit = (
        own: BlockSchema,
        described: BlockSchema | undefined,
        names: readonly string[],
        isDoubtful: boolean,
      ): void => {
        const rules = (blocks[names.join(".")] = blockRules(own, described, names, isDoubtful));
        for (const name of names.length < MAX_DEPTH ? membersOf({ names, block: own }) : []) {
          const inner = innerOf(own, name);
          // What is said of a block may be meant of its members.
          const isMentioned =
            MENTION.test((described && descriptionOf(described, name)) ?? "") || rules.forces?.includes(name);
          if (inner)
            visit(
              inner.block,
              described && innerOf(described, name)?.block,
              [...names, name],
              isDoubtful || isMentioned === true,
            );
        }
      };
      visit(
        type.block,
        describeBlock(found.type.block, found.descriptions),
        [],
        type.pack.version !== found.type.pack.version,
      );
      return [[type.name, { blocks }]];
    }),
  );
}
