// The aws and azurerm schemas describe few of their arguments. The build writes the missing descriptions
// apart from the packs, by name, so that one set serves every version of a provider.
import type { AttributeSchema, BlockSchema, SchemaKind } from "../types";

export const DESCRIBED_SOURCES = ["hashicorp/aws", "hashicorp/azurerm"] as const;

export type DescribedSource = (typeof DESCRIBED_SOURCES)[number];

/** A member's description and, if it has members itself, their position in the table. */
export type MemberDescription = readonly [text: string, block?: number];

export type BlockDescriptions = Readonly<Record<string, MemberDescription>>;

/** As in a pack, each distinct block stands once in the table, and the type's own is last. */
export type TypeDescriptions = readonly [summary: string, table: readonly BlockDescriptions[]];

/** About 7 kB gzipped each. */
const SHARDS = 128;

export function descriptionKey(kind: SchemaKind, name: string): string {
  return `${kind} ${name}`;
}

/** Holds `TypeDescriptions` by `descriptionKey`. The name alone decides the file, so no index is needed. */
export function descriptionsFile(source: string, name: string): string {
  let hash = 0;
  for (let i = 0; i < name.length; i++) hash = (hash * 31 + name.charCodeAt(i)) % 1_000_003;
  return `${source}/${hash % SHARDS}.json.gz`;
}

/** Holds every type's summary by `descriptionKey`, for the palette. */
export function summariesFile(source: string): string {
  return `${source}/summaries.json.gz`;
}

/** The provider's own descriptions stay. Blocks that were one shared object still are, where their texts agree. */
export function describeBlock(root: BlockSchema, [summary, table]: TypeDescriptions): BlockSchema {
  const done = new Map<BlockSchema, Map<string, BlockSchema>>();

  const describeAttribute = (attribute: AttributeSchema, [text, position]: MemberDescription) => {
    const { nested } = attribute;
    return {
      ...attribute,
      description: attribute.description || text || undefined,
      ...(nested && { nested: { ...nested, block: describe(nested.block, ["", position]) } }),
    };
  };

  function describe(block: BlockSchema, [text, position = -1]: MemberDescription): BlockSchema {
    const known = done.get(block) ?? new Map<string, BlockSchema>();
    done.set(block, known);
    const key = `${position} ${text}`;
    const members = new Map(Object.entries(table[position] ?? {}));
    const described = known.get(key) ?? {
      ...block,
      description: block.description || text || undefined,
      attributes: new Map(
        [...block.attributes].map(([name, attribute]) => {
          const member = members.get(name);
          return [name, member ? describeAttribute(attribute, member) : attribute];
        }),
      ),
      blocks: new Map(
        [...block.blocks].map(([name, child]) => {
          const member = members.get(name);
          return [name, member ? { ...child, block: describe(child.block, member) } : child];
        }),
      ),
    };
    known.set(key, described);
    return described;
  }

  return describe(root, [summary, table.length - 1]);
}
