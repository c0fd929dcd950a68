import { type SchemaRequest, type SchemaStore, storedIndex } from "../../schema/store";
import type { PackId, ProviderListing } from "../../schema/types";
import { listingOf } from "../../terraform/providers/choice";
import { COMMON, type CommonType } from "./common-types";

export const TYPE_KINDS = ["resource", "data", "ephemeral"] as const;

export interface TypeEntry {
  readonly kind: (typeof TYPE_KINDS)[number];
  readonly type: string;
  readonly provider: ProviderListing;
  /** The pack that has the type. */
  readonly pack: PackId;
  /** The version that the module uses, or would get, lacks this type; `pack` is the newest that has it. */
  readonly needsVersion: boolean;
  /** The module already uses this provider. */
  readonly inUse: boolean;
  readonly common: CommonType | undefined;
  /** It adds the type with all that it needs, by the recipe with this id. */
  readonly service?: { readonly id: string; readonly title: string };
}

export interface LanguageEntry {
  readonly kind: "variable" | "local" | "output" | "module";
  readonly type: string;
  readonly description: string;
  /** Of a module. Without it, the user is asked for one. */
  readonly source?: string;
}

export type PaletteEntry = TypeEntry | LanguageEntry;

export const LANGUAGE_ENTRIES: readonly LanguageEntry[] = [
  { kind: "variable", type: "variable", description: "Input variable" },
  { kind: "local", type: "local", description: "Local value, in locals" },
  { kind: "output", type: "output", description: "Output value" },
  { kind: "module", type: "module", description: "Module call" },
];

export function isTypeEntry(entry: PaletteEntry): entry is TypeEntry {
  return "pack" in entry;
}

export function isCloud({ provider }: TypeEntry): boolean {
  return ["aws", "google", "azurerm"].includes(provider.name);
}

/** The entry as an address starts: `aws_vpc`, `data.aws_ami`. */
export function entryKey({
  kind,
  type,
  service,
}: Pick<PaletteEntry, "kind" | "type"> & Pick<TypeEntry, "service">): string {
  if (service) return `service ${service.id}`;
  return kind === "data" || kind === "ephemeral" ? `${kind}.${type}` : type;
}

function entriesOf(provider: ProviderListing, schemas: SchemaStore, used: string | undefined): TypeEntry[] {
  const current = used ?? provider.versions[0];
  const installed = provider.installed?.filter((version) => version === current) ?? [];
  const versions = [...installed, ...provider.versions].toSorted(
    (a, b) => Number(b === current) - Number(a === current),
  );
  const entries = new Map<string, TypeEntry>();
  for (const version of versions) {
    const index = storedIndex(schemas, { source: provider.source, version });
    // Until an earlier choice has arrived, it can't be said that a type needs a later one.
    if (!index) break;
    for (const kind of TYPE_KINDS) {
      for (const type of index.types[kind]) {
        const key = entryKey({ kind, type });
        if (entries.has(key)) continue;
        const facts = {
          needsVersion: version !== current,
          inUse: used !== undefined,
          common: COMMON.get(key),
        };
        entries.set(key, { kind, type, provider, pack: index.pack, ...facts });
      }
    }
  }
  return [...entries.values()];
}

function providersIn({ catalog = [] }: SchemaStore): ProviderListing[] {
  return catalog.filter((listing) => listingOf(catalog, listing.source) === listing);
}

/** Every type of every available version, once. `used` gives the module's version of each provider, by source. */
export function typeEntries(schemas: SchemaStore, used: ReadonlyMap<string, string>): TypeEntry[] {
  return providersIn(schemas).flatMap((provider) => entriesOf(provider, schemas, used.get(provider.source)));
}

/** What the palette still waits for. Until it is used, each provider's newest version is enough. */
export function missingIndexes(schemas: SchemaStore, { newestOnly = false } = {}): SchemaRequest[] {
  if (!schemas.catalog) return [{ want: "catalog" }];
  return providersIn(schemas)
    .flatMap(({ source, versions, installed = [] }) =>
      [...versions.slice(0, newestOnly ? 1 : undefined), ...installed].map((version) => ({
        source,
        version,
      })),
    )
    .flatMap((pack) => (storedIndex(schemas, pack) ? [] : { want: "index", pack }));
}
