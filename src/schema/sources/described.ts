import {
  DESCRIBED_SOURCES,
  describeBlock,
  descriptionKey,
  descriptionsFile,
  summariesFile,
  type TypeDescriptions,
} from "../pack/descriptions";
import type { SchemaKind, SchemaSource } from "../types";
import { fileCache } from "./bundled";

export interface DescribedSchemas extends SchemaSource {
  /** What a type is for, in a sentence or two, without loading its schema. */
  summary(source: string, kind: SchemaKind, name: string): Promise<string | undefined>;
}

function isDescribed(source: string): boolean {
  return DESCRIBED_SOURCES.some((described) => described === source);
}

/** Adds the descriptions that the build wrote. `read` takes a path under their folder. */
export function withDescriptions(
  schemas: SchemaSource,
  read: (path: string) => Promise<Uint8Array>,
): DescribedSchemas {
  const shards = fileCache(read, (text) => JSON.parse(text) as Partial<Record<string, TypeDescriptions>>);
  const summaries = fileCache(read, (text) => JSON.parse(text) as Partial<Record<string, string>>);
  return {
    catalog: () => schemas.catalog(),
    iamActions: () => schemas.iamActions(),
    index: (pack) => schemas.index(pack),

    async type(pack, kind, name) {
      if (!isDescribed(pack.source) || kind === "provider") return schemas.type(pack, kind, name);
      const [type, shard] = await Promise.all([
        schemas.type(pack, kind, name),
        // Forms and checks work without descriptions, so their absence must not hold up the type.
        shards(descriptionsFile(pack.source, name)).catch(() => undefined),
      ]);
      const descriptions = shard?.[descriptionKey(kind, name)];
      return descriptions ? { ...type, block: describeBlock(type.block, descriptions) } : type;
    },

    async summary(source, kind, name) {
      if (!isDescribed(source)) return undefined;
      return (await summaries(summariesFile(source)))[descriptionKey(kind, name)];
    },
  };
}
