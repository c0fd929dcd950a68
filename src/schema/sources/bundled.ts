import { decodeIamActions, decodeTable } from "../pack/decode";
import {
  CATALOG_FILE,
  IAM_ACTIONS_FILE,
  indexFile,
  type PackedIamActions,
  linePrefix,
  type PackedIndex,
  type PackedType,
  shardFile,
} from "../pack/format";
import { REPLACEMENTS_INDEX, replacementRulesIn, replacementsFile } from "../pack/replacements";
import { packKey } from "../store";
import type { Catalog, PackId, ReplacementRules, SchemaSource } from "../types";

/** A host may or may not have unzipped a `.gz` file on the way, so go by the content. */
async function textOf(bytes: Uint8Array): Promise<string> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return new TextDecoder().decode(bytes);
  const unzipped = new Blob([bytes.slice()]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unzipped).text();
}

/** Loads each file once. A failure is forgotten, so that a retry asks again. */
export function fileCache<Content>(
  read: (path: string) => Promise<Uint8Array>,
  parse: (text: string) => Content,
): (path: string) => Promise<Content> {
  const files = new Map<string, Promise<Content>>();
  const load = async (path: string): Promise<Content> => {
    const bytes = await read(path);
    try {
      return parse(await textOf(bytes));
    } catch (cause) {
      throw new Error(`The schema file ${path} is damaged, or something else was served in its place.`, {
        cause,
      });
    }
  };
  return (path) => {
    const known = files.get(path);
    if (known) return known;
    const loading = load(path);
    files.set(path, loading);
    loading.catch(() => files.delete(path));
    return loading;
  };
}

function checkShard(text: string): string {
  if (!text.startsWith("\n[") || !text.endsWith("]\n")) throw new Error("This is no list of types.");
  return text;
}

/** Reads schema packs. `read` takes a path under the packs' folder, such as `catalog.json`. Only comparisons and forms need `replacements`. */
export function bundledSource(
  read: (path: string) => Promise<Uint8Array>,
  { replacements = true } = {},
): SchemaSource {
  const catalog = fileCache(read, (text) => JSON.parse(text) as Catalog);
  const indexes = fileCache(read, (text) => JSON.parse(text) as PackedIndex);
  const shards = fileCache(read, checkShard);
  const iamActions = fileCache(read, (text) => decodeIamActions(JSON.parse(text) as PackedIamActions));
  const shardOf = async (pack: PackId, name: string): Promise<number> =>
    (await indexes(indexFile(pack))).shardStarts.findLastIndex((start) => start <= name) + 1;
  const learnedPacks = fileCache(read, (text) => JSON.parse(text) as string[]);
  const replacementOf = async (pack: PackId, name: string): Promise<ReplacementRules | undefined> =>
    (await learnedPacks(REPLACEMENTS_INDEX)).includes(packKey(pack))
      ? replacementRulesIn(await shards(replacementsFile(pack)), name)
      : undefined;

  return {
    catalog: () => catalog(CATALOG_FILE),
    iamActions: () => iamActions(IAM_ACTIONS_FILE),

    async index(pack) {
      const { provider, resource, data, ephemeral } = (await indexes(indexFile(pack))).types;
      return {
        pack,
        types: {
          provider: new Set(provider),
          resource: new Set(resource),
          data: new Set(data),
          ephemeral: new Set(ephemeral),
        },
      };
    },

    async type(pack, kind, name) {
      // Without these rules a type is still whole: its changes are then "may be replaced".
      const replacement =
        replacements && kind === "resource" ? replacementOf(pack, name).catch(() => undefined) : undefined;
      const text = await shards(shardFile(pack, kind === "provider" ? 0 : await shardOf(pack, name)));
      const start = text.indexOf(linePrefix(kind, name));
      if (start < 0) throw new Error(`${packKey(pack)} has no ${kind} type ${name}.`);
      const [, , table, binding, checksPartialValues] = JSON.parse(
        text.slice(start, text.indexOf("\n", start + 1)),
      ) as PackedType;
      return {
        pack,
        kind,
        name,
        block: decodeTable(table),
        binding: binding ?? undefined,
        checksPartialValues,
        replacement: await replacement,
      };
    },
  };
}
