import { gzipSync, strToU8 } from "fflate";
import { providerName } from "../address";
import { type RawProvider, type RawType, rawTypes } from "../raw";
import type { PackId, SchemaKind, TypeSchema } from "../types";
import { encodeTable, type TypeRules } from "./encode";
import { indexFile, type PackedIndex, type PackedType, shardFile } from "./format";

type Binding = NonNullable<TypeSchema["binding"]>;

/** cdktf's naming rule, which lives in a higher layer. */
type NameBindings = (
  providerName: string,
  provider: RawProvider,
) => {
  readonly resource: ReadonlyMap<string, Binding>;
  readonly data: ReadonlyMap<string, Binding>;
  readonly provider: Binding;
};

export interface PackOptions {
  readonly nameBindings?: NameBindings | undefined;
  readonly rulesOf?: (kind: SchemaKind, name: string) => TypeRules | undefined;
  readonly onProgress?: (done: number, total: number) => void;
}

/** About 25 kB gzipped: few enough files for any host, and little to fetch for one resource. */
const SHARD_CHARACTERS = 160_000;

function byName(a: RawType, b: RawType): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}

/** The files of one provider version, as text. */
export function packTexts(
  pack: PackId,
  provider: RawProvider,
  options: PackOptions = {},
): Map<string, string> {
  const bindings = options.nameBindings?.(providerName(pack), provider);
  const packedLine = ({ kind, name, block }: RawType): string => {
    const rules = options.rulesOf?.(kind, name);
    const binding =
      kind === "ephemeral"
        ? undefined
        : kind === "provider"
          ? bindings?.provider
          : bindings?.[kind].get(name);
    const table = encodeTable(block, rules);
    const packed: PackedType = [kind, name, table, binding ?? null, rules?.checksPartialValues ?? false];
    return `\n${JSON.stringify(packed)}`;
  };

  const types = rawTypes(providerName(pack), provider).sort(byName);
  const shards = [
    types
      .filter((type) => type.kind === "provider")
      .map(packedLine)
      .join(""),
  ];
  const shardStarts: string[] = [];
  let previous: string | undefined;
  for (const [done, type] of types.entries()) {
    if (type.kind === "provider") continue;
    const line = packedLine(type);
    const full = (shards.at(-1)?.length ?? 0) + line.length > SHARD_CHARACTERS;
    if (previous === undefined || (full && type.name !== previous)) {
      shardStarts.push(type.name);
      shards.push("");
      options.onProgress?.(done, types.length);
    }
    shards[shards.length - 1] += line;
    previous = type.name;
  }

  const names = (kind: SchemaKind): string[] =>
    types.filter((type) => type.kind === kind).map(({ name }) => name);
  const index: PackedIndex = {
    types: {
      provider: names("provider"),
      resource: names("resource"),
      data: names("data"),
      ephemeral: names("ephemeral"),
    },
    shardStarts,
  };
  return new Map([
    [indexFile(pack), JSON.stringify(index)],
    ...shards.map((text, shard) => [shardFile(pack, shard), `${text}\n`] as const),
  ]);
}

/** With no time stamp, and no system zlib, the same text always gives the same bytes. */
export function compress(text: string): Uint8Array {
  return gzipSync(strToU8(text), { level: 9, mtime: 0 });
}
