import type {
  CtyType,
  ItemCount,
  Nesting,
  PackId,
  Relation,
  SchemaKind,
  TypeSchema,
  ValueRule,
} from "../types";

// A set of packs is a catalog and, for each provider version, an index and some shards. A shard is
// gzipped text with one type a line, so that a reader parses only the types that it is asked for.

export const CATALOG_FILE = "catalog.json";

export const IAM_ACTIONS_FILE = "iam-actions.json.gz";

export const ACCESS_LEVELS = ["Permissions management", "Tagging", "Write", "Read", "List"] as const;

/** By service prefix: its title, and then for each access level the names of its actions, parted by spaces. */
export type PackedIamActions = Readonly<Record<string, readonly [title: string, ...names: string[]]>>;

export function indexFile(pack: PackId): string {
  return `${pack.source}/${pack.version}/index.json.gz`;
}

export function shardFile(pack: PackId, shard: number): string {
  return `${pack.source}/${pack.version}/${shard}.jsonl.gz`;
}

export interface PackedIndex {
  readonly types: Readonly<Record<SchemaKind, readonly string[]>>;
  /** The first name in each shard, in order. Shard 0 has none: it holds the provider's settings. */
  readonly shardStarts: readonly string[];
}

/** A flag's bit is its position here. */
export const FLAGS = ["required", "optional", "computed", "sensitive", "deprecated", "writeOnly"] as const;

/** Stands for the type of an attribute with members. `block` is a position in the type's table. */
interface PackedMembers {
  readonly nesting: Nesting;
  readonly block: number;
  readonly asBlocks: boolean;
}

export type PackedAttribute = readonly [
  name: string,
  type: CtyType | PackedMembers,
  flags: number,
  description?: string,
  rules?: readonly ValueRule[],
  itemCount?: ItemCount,
];

/** A `maxItems` of 0 is no limit. `learned` marks a `minItems` that probing found. */
export type PackedNestedBlock = readonly [
  name: string,
  nesting: Nesting,
  block: number,
  minItems: number,
  maxItems: number,
  learned?: true,
];

export interface PackedBlock {
  readonly attributes?: readonly PackedAttribute[] | undefined;
  readonly blocks?: readonly PackedNestedBlock[] | undefined;
  readonly relations?: readonly Relation[] | undefined;
  readonly description?: string | undefined;
  readonly deprecated?: boolean | undefined;
}

/** Each distinct block stands once in the table, after the blocks inside it; the type's own is last. */
export type PackedType = readonly [
  kind: SchemaKind,
  name: string,
  table: readonly PackedBlock[],
  binding: NonNullable<TypeSchema["binding"]> | null,
  checksPartialValues: boolean,
];

/** How the line of a type starts, with the line end before it. */
export function linePrefix(kind: SchemaKind, name: string): string {
  return `\n${JSON.stringify([kind, name]).slice(0, -1)},`;
}
