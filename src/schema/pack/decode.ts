import type { AttributeSchema, BlockSchema, CtyType, IamActions, NestedBlockSchema } from "../types";
import {
  ACCESS_LEVELS,
  FLAGS,
  type PackedAttribute,
  type PackedBlock,
  type PackedIamActions,
  type PackedNestedBlock,
} from "./format";

type Writable<Type> = { -readonly [Key in keyof Type]: Type[Key] };

function blockAt(blocks: readonly BlockSchema[], position: number): BlockSchema {
  const block = blocks[position];
  if (!block) throw new Error("The schema pack is damaged: a block is missing from its table.");
  return block;
}

function impliedType({ nesting, block, asBlocks }: NonNullable<AttributeSchema["nested"]>): CtyType {
  const members = [...block.attributes];
  const types = Object.fromEntries(members.map(([name, member]) => [name, member.type]));
  // Members may be left out of a block, but not out of the same thing written as an object.
  const optional = asBlocks ? [] : members.filter(([, member]) => !member.required).map(([name]) => name);
  const object: CtyType = optional.length > 0 ? ["object", types, optional] : ["object", types];
  return nesting === "single" || nesting === "group" ? object : [nesting, object];
}

function decodeShape(type: PackedAttribute[1], blocks: readonly BlockSchema[]): Writable<AttributeSchema> {
  if (typeof type === "string" || !("nesting" in type)) return { type };
  const nested = { ...type, block: blockAt(blocks, type.block) };
  return { type: impliedType(nested), nested };
}

function decodeAttribute(
  [, type, flags, description, rules, itemCount]: PackedAttribute,
  blocks: readonly BlockSchema[],
): AttributeSchema {
  const attribute = decodeShape(type, blocks);
  FLAGS.forEach((flag, bit) => {
    if (flags & (1 << bit)) attribute[flag] = true;
  });
  // Descriptions are shown as plain text, so a Markdown link is reduced to its words.
  if (description) attribute.description = description.replace(/\[([^[\]]*)\]\(http[^()\s]*\)/g, "$1");
  if (rules?.length) attribute.rules = rules;
  if (itemCount) attribute.itemCount = itemCount;
  return attribute;
}

function decodeNestedBlock(
  [, nesting, position, minItems, maxItems, learned]: PackedNestedBlock,
  blocks: readonly BlockSchema[],
): NestedBlockSchema {
  const single = nesting === "single" || nesting === "group";
  const nested = {
    nesting,
    minItems,
    maxItems: single ? 1 : maxItems || Infinity,
    block: blockAt(blocks, position),
  };
  return learned ? { ...nested, learned } : nested;
}

export function decodeTable(table: readonly PackedBlock[]): BlockSchema {
  const decoded: BlockSchema[] = [];
  for (const { attributes = [], blocks = [], ...rest } of table) {
    decoded.push({
      ...rest,
      attributes: new Map(attributes.map((packed) => [packed[0], decodeAttribute(packed, decoded)])),
      blocks: new Map(blocks.map((packed) => [packed[0], decodeNestedBlock(packed, decoded)])),
    });
  }
  return blockAt(decoded, decoded.length - 1);
}

const decodedActions = new WeakMap<object, ReadonlyMap<string, string>>();

function actionsOf(service: PackedIamActions[string]): ReadonlyMap<string, string> {
  const actions =
    decodedActions.get(service) ??
    new Map(
      ACCESS_LEVELS.flatMap(
        (level, i) => (service[i + 1] || undefined)?.split(" ").map((name) => [name, level] as const) ?? [],
      ),
    );
  decodedActions.set(service, actions);
  return actions;
}

export function decodeIamActions(packed: PackedIamActions): IamActions {
  return new Map(
    Object.entries(packed).map(([prefix, service]) => [
      prefix,
      {
        title: service[0],
        // A configuration names a few of the hundreds of services.
        get actions() {
          return actionsOf(service);
        },
      },
    ]),
  );
}
