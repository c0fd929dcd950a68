import type { RawAttribute, RawBlock } from "../raw";
import type { CtyType, ItemCount, Relation, ValueRule } from "../types";
import { FLAGS, type PackedAttribute, type PackedBlock, type PackedNestedBlock } from "./format";

/** What probing learned about one type. Paths are member names joined by dots; the root is `""`. */
export interface TypeRules {
  readonly checksPartialValues: boolean;
  values(attributePath: string): readonly ValueRule[] | undefined;
  itemCount(attributePath: string): ItemCount | undefined;
  /** The provider requires this block, though its schema doesn't say so. */
  isRequired(blockPath: string): boolean;
  relations(blockPath: string): readonly Relation[] | undefined;
}

interface Encoder {
  readonly table: PackedBlock[];
  readonly positions: Map<string, number>;
  readonly rules: TypeRules | undefined;
  readonly allowsBlockSyntax: boolean;
}

export function memberPath(parent: string, name: string): string {
  return parent === "" ? name : `${parent}.${name}`;
}

function isObject(type: CtyType): boolean {
  return typeof type !== "string" && type[0] === "object";
}

/** Terraform takes blocks for a list of objects only in types that the older provider SDK could have made. */
function allowsBlockSyntax(block: RawBlock): boolean {
  const isOld = ({ type }: RawAttribute): boolean =>
    type !== undefined &&
    (typeof type === "string" ||
      type[0] === "list" ||
      type[0] === "set" ||
      (type[0] === "map" && !isObject(type[1])));
  return (
    Object.values(block.attributes ?? {}).every(isOld) &&
    Object.values(block.block_types ?? {}).every((nested) => allowsBlockSyntax(nested.block))
  );
}

function encodeType(encoder: Encoder, attribute: RawAttribute, path: string): PackedAttribute[1] {
  const { type = "dynamic", nested_type: nested } = attribute;
  if (nested)
    return { nesting: nested.nesting_mode, block: encodeBlock(encoder, nested, path), asBlocks: false };
  const settable = attribute.required || attribute.optional;
  if (!settable || !encoder.allowsBlockSyntax || typeof type === "string") return type;
  if (type[0] !== "list" && type[0] !== "set") return type;
  const [nesting, element] = type;
  if (typeof element === "string" || element[0] !== "object") return type;
  const members = Object.entries(element[1]).map(([name, type]) => [name, { type, optional: true }] as const);
  const block = encodeBlock(encoder, { attributes: Object.fromEntries(members) }, path);
  return { nesting, block, asBlocks: true };
}

function encodeAttribute(
  encoder: Encoder,
  name: string,
  attribute: RawAttribute,
  path: string,
): PackedAttribute {
  const marks = { ...attribute, writeOnly: attribute.write_only };
  const flags = FLAGS.reduce((bits, flag, bit) => (marks[flag] ? bits | (1 << bit) : bits), 0);
  const type = encodeType(encoder, attribute, path);
  const description = attribute.description?.trim() ?? "";
  const rules = encoder.rules?.values(path);
  const itemCount = encoder.rules?.itemCount(path);
  if (itemCount) return [name, type, flags, description, rules ?? [], itemCount];
  if (rules?.length) return [name, type, flags, description, rules];
  return description === "" ? [name, type, flags] : [name, type, flags, description];
}

function unlessEmpty<Item>(items: readonly Item[] | undefined): readonly Item[] | undefined {
  return items?.length ? items : undefined;
}

function encodeBlock(encoder: Encoder, block: RawBlock, path: string): number {
  const attributes = Object.entries(block.attributes ?? {}).map(([name, attribute]) =>
    encodeAttribute(encoder, name, attribute, memberPath(path, name)),
  );
  const blocks = Object.entries(block.block_types ?? {}).map(([name, nested]): PackedNestedBlock => {
    const position = encodeBlock(encoder, nested.block, memberPath(path, name));
    const { nesting_mode: nesting, min_items: minItems = 0, max_items: maxItems = 0 } = nested;
    const learned = minItems === 0 && encoder.rules?.isRequired(memberPath(path, name));
    return learned
      ? [name, nesting, position, 1, maxItems, true]
      : [name, nesting, position, minItems, maxItems];
  });
  const packed: PackedBlock = {
    attributes: unlessEmpty(attributes),
    blocks: unlessEmpty(blocks),
    relations: unlessEmpty(encoder.rules?.relations(path)),
    description: block.description?.trim() || undefined,
    deprecated: block.deprecated || undefined,
  };
  const key = JSON.stringify(packed);
  const position = encoder.positions.get(key) ?? encoder.table.push(packed) - 1;
  encoder.positions.set(key, position);
  return position;
}

/** A type's table of blocks. Storing identical blocks once takes the largest AWS type from 4 MB to 130 kB. */
export function encodeTable(block: RawBlock, rules?: TypeRules): PackedBlock[] {
  const encoder: Encoder = {
    table: [],
    positions: new Map(),
    rules,
    allowsBlockSyntax: allowsBlockSyntax(block),
  };
  encodeBlock(encoder, block, "");
  return encoder.table;
}
