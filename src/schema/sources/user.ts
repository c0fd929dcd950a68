import { providerName } from "../address";
import type { PackId, ProviderListing, SchemaSource } from "../types";
import { nearestVersion } from "../versions";
import { withRulesOf } from "./borrowed-rules";
import { bundledSource } from "./bundled";

/** `terraform providers schema` doesn't say which version it describes. */
const VERSION = "unknown";

/** A provider's schema that the user loaded, as the files of a pack. */
export interface UserSchema {
  readonly source: string;
  /** Known only for a bundled provider, from the lock file of the folder that the schema was got in. */
  readonly version?: string | undefined;
  readonly files: ReadonlyMap<string, Uint8Array>;
}

export function userPack(source: string, version = VERSION): PackId {
  return { source, version };
}

/** Of two schemas for one provider, the later counts. */
export function withUserSchemas(bundled: SchemaSource, schemas: readonly UserSchema[]): SchemaSource {
  const files = new Map(schemas.flatMap((schema) => [...schema.files]));
  const own = bundledSource(async (path) => {
    const bytes = files.get(path);
    if (!bytes) throw new Error(`A schema that was loaded is no longer there (${path}). Load it again.`);
    return bytes;
  });
  const listings = [...new Set(schemas.flatMap(({ source, version }) => (version ? [] : source)))].map(
    (source): ProviderListing => ({
      source,
      name: providerName({ source }),
      versions: [VERSION],
      origin: "user",
    }),
  );
  const installedOf = (source: string): string[] =>
    schemas.flatMap((each) => (each.source === source && each.version) || []);
  const bundledVersions = async ({ source }: PackId): Promise<readonly string[]> =>
    (await bundled.catalog()).find((listing) => listing.source === source)?.versions ?? [];
  // A version that was loaded once may be bundled by now.
  const sourceOf = async (pack: PackId): Promise<SchemaSource> =>
    pack.version === VERSION ||
    (installedOf(pack.source).includes(pack.version) && !(await bundledVersions(pack)).includes(pack.version))
      ? own
      : bundled;
  return {
    catalog: async () => [
      ...(await bundled.catalog()).map((listing) => {
        const installed = installedOf(listing.source).filter(
          (version) => !listing.versions.includes(version),
        );
        return installed.length > 0 ? { ...listing, installed } : listing;
      }),
      ...listings,
    ],
    iamActions: () => bundled.iamActions(),
    index: async (pack) => (await sourceOf(pack)).index(pack),
    async type(pack, kind, name) {
      const source = await sourceOf(pack);
      const type = await source.type(pack, kind, name);
      if (source === bundled || pack.version === VERSION) return type;
      const nearest = {
        source: pack.source,
        version: nearestVersion(await bundledVersions(pack), pack.version),
      };
      const isShared = (await bundled.index(nearest)).types[kind].has(name);
      return isShared ? withRulesOf(type, await bundled.type(nearest, kind, name)) : type;
    },
  };
}
