import { providerName } from "../address";
import type { PackId, ProviderListing, SchemaSource } from "../types";
import { bundledSource } from "./bundled";

/** `terraform providers schema` doesn't say which version it describes. */
const VERSION = "unknown";

/** A provider's schema that the user loaded, as the files of a pack. */
export interface UserSchema {
  readonly source: string;
  readonly files: ReadonlyMap<string, Uint8Array>;
}

export function userPack(source: string): PackId {
  return { source, version: VERSION };
}

/** Of two schemas for one provider, the later counts. */
export function withUserSchemas(bundled: SchemaSource, schemas: readonly UserSchema[]): SchemaSource {
  const files = new Map(schemas.flatMap((schema) => [...schema.files]));
  const own = bundledSource(async (path) => {
    const bytes = files.get(path);
    if (!bytes) throw new Error(`A schema that was loaded is no longer there (${path}). Load it again.`);
    return bytes;
  });
  const listings = [...new Set(schemas.map(({ source }) => source))].map(
    (source): ProviderListing => ({
      source,
      name: providerName({ source }),
      versions: [VERSION],
      origin: "user",
    }),
  );
  const sourceOf = (pack: PackId): SchemaSource => (pack.version === VERSION ? own : bundled);
  return {
    catalog: async () => [...(await bundled.catalog()), ...listings],
    iamActions: () => bundled.iamActions(),
    index: (pack) => sourceOf(pack).index(pack),
    type: (pack, kind, name) => sourceOf(pack).type(pack, kind, name),
  };
}
