// Bodies in Terraform's JSON syntax, which is what an override takes.
import { type BodyEntry, type EntryGroup, groupsOf, type Nested } from "./entries";
import { jsonValue } from "./special-values";
import {
  array,
  type Element,
  NULL,
  number,
  object,
  type Property,
  record,
  string,
  type TsNode,
} from "./syntax";

export interface Override extends Element {
  readonly path: readonly string[];
}

function containsDynamic(block: Nested): boolean {
  return block.dynamic || block.entries.some((entry) => entry.kind === "block" && containsDynamic(entry));
}

/** Whether the static blocks of a type can't stand beside its dynamic ones, and must become dynamic too. */
function needsAllDynamic(blocks: readonly Nested[]): boolean {
  const [first] = blocks;
  // In JSON the static ones would be an attribute's value, which has no room for blocks.
  if (first?.asAttribute) return blocks.some(containsDynamic);
  if (first?.schema?.nesting === "set" || !blocks.some((block) => block.dynamic)) return false;
  // The library sorts keys, which puts one kind before the other.
  const dynamicFirst = "dynamic" < (first?.name ?? "");
  return blocks.some(
    (block, index) => block.dynamic === dynamicFirst && blocks[index - 1]?.dynamic === !dynamicFirst,
  );
}

/** The blocks of one type that can be written as they are, and an override for the rest. */
export function splitBlocks(
  name: string,
  blocks: readonly Nested[],
): { statics: Nested[]; dynamic: Override[] } {
  const all = needsAllDynamic(blocks);
  const generated = blocks
    .filter((block) => all || block.dynamic)
    .map((block) => ({ ...block.annotations, value: dynamicJson(block) }));
  return {
    statics: all ? [] : blocks.filter((block) => !block.dynamic),
    dynamic: generated.length > 0 ? [{ ...oneOrMany(generated), path: ["dynamic", name] }] : [],
  };
}

function oneOrMany(items: readonly Element[]): Element {
  return items.length === 1 && items[0] ? items[0] : { value: { kind: "array", items } };
}

function dynamicJson(block: Nested): TsNode {
  const body = bodyJson(block.entries);
  return block.dynamic
    ? body
    : record({ for_each: array([number(1)]), iterator: string("once"), content: body });
}

function staticJson(block: Nested): TsNode {
  const written = new Set(block.entries.map((entry) => entry.name));
  // As an attribute's value, an object must have every member.
  const unset = block.asAttribute
    ? [...(block.schema?.block.attributes.keys() ?? [])].filter((name) => !written.has(name))
    : [];
  const body = object([...bodyProperties(block.entries), ...unset.map((key) => ({ key, value: NULL }))]);
  return block.labels.reduceRight((value, key) => object([{ key, value }]), body);
}

export function staticOverrides(name: string, statics: readonly Nested[]): Override[] {
  const [first] = statics;
  if (!first) return [];
  const items = statics.map((block) => ({ ...block.annotations, value: staticJson(block) }));
  const listed = first.asAttribute || (first.schema?.maxItems !== 1 && first.name !== "content");
  return [{ ...(listed ? { value: { kind: "array", items } } : oneOrMany(items)), path: [name] }];
}

export function groupOverrides(group: EntryGroup): Override[] {
  if (group.kind === "argument")
    return [{ ...group.annotations, path: [group.name], value: jsonValue(group) }];
  const { statics, dynamic } = splitBlocks(group.name, group.blocks);
  return [...staticOverrides(group.name, statics), ...dynamic];
}

export function bodyOverrides(entries: readonly BodyEntry[]): Override[] {
  return groupsOf(entries).flatMap(groupOverrides);
}

function bodyProperties(entries: readonly BodyEntry[]): Property[] {
  const properties = bodyOverrides(entries).map(({ path, ...element }) => ({
    ...element,
    key: path.at(-1) ?? "",
    dynamic: path.length > 1,
  }));
  const dynamic = properties.filter((property) => property.dynamic);
  const others = properties.filter((property) => !property.dynamic);
  return dynamic.length > 0 ? [...others, { key: "dynamic", value: object(dynamic) }] : others;
}

export function bodyJson(entries: readonly BodyEntry[]): TsNode {
  return object(bodyProperties(entries));
}
