import { groupBy } from "../../cloud/architecture/model/group-by";
import { isVersion } from "../../schema/versions";
import { entryKey, type PaletteEntry, TYPE_KINDS, type TypeEntry, isCloud } from "./entries";
import { providerTitle, serviceOf } from "./services";

export interface Folder {
  readonly id: string;
  readonly title: string;
  /** A version, or a count. */
  readonly note: string;
  readonly defaultOpen: boolean;
  /** Made on demand: most folders are never opened. */
  readonly children: () => readonly (Folder | PaletteEntry)[];
}

export interface Row {
  readonly id: string;
  readonly depth: number;
  readonly item: Folder | PaletteEntry;
  readonly open?: boolean;
}

/** A provider with no more types than this lists them as they are. */
const FEW_TYPES = 30;
/** How many common types a provider shows before the module uses it, so that all three clouds are in view. */
const SAMPLE = 4;
const COMMON_SERVICES = 8;

export function isFolder(item: Folder | PaletteEntry): item is Folder {
  return "children" in item;
}

function commonFirst(entries: readonly TypeEntry[]): TypeEntry[] {
  const rank = (entry: TypeEntry): number => entry.common?.rank ?? Number.MAX_SAFE_INTEGER;
  const kind = (entry: TypeEntry): number => TYPE_KINDS.indexOf(entry.kind);
  return entries.toSorted((a, b) => rank(a) - rank(b) || kind(a) - kind(b) || a.type.localeCompare(b.type));
}

function folder(id: string, title: string, count: number, children: Folder["children"]): Folder {
  return { id, title, note: count.toLocaleString("en"), defaultOpen: false, children };
}

function serviceFolders(source: string, entries: readonly TypeEntry[]): Folder[] {
  return [...groupBy(entries, (entry) => serviceOf(entry.type))]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([service, members]) =>
      folder(`${source}/${service}`, service, members.length, () => commonFirst(members)),
    );
}

function providerChildren(source: string, entries: readonly TypeEntry[]): (Folder | PaletteEntry)[] {
  if (entries.length <= FEW_TYPES) return commonFirst(entries);
  const common = commonFirst(entries.filter((entry) => entry.common && !entry.needsVersion));
  const services = folder(`${source}/`, "All services", entries.length, () =>
    serviceFolders(source, entries),
  );
  if (common.length === 0) return [...services.children()];
  return [...(entries[0]?.inUse ? common : common.slice(0, SAMPLE)), services];
}

/** A folder for each provider: those in use first, then the clouds, then the rest. */
export function providerFolders(all: readonly TypeEntry[]): Folder[] {
  const types = all.filter(({ service }) => !service);
  const noCloudYet = !types.some((entry) => entry.inUse && isCloud(entry));
  const order = (entry: TypeEntry): number => (entry.inUse ? 0 : 2) + (isCloud(entry) ? 0 : 1);
  return [...groupBy(types, (entry) => entry.provider.source)]
    .flatMap(([, entries]) => (entries[0] ? { first: entries[0], entries } : []))
    .sort((a, b) => order(a.first) - order(b.first))
    .map(({ first, entries }) => ({
      id: first.provider.source,
      title: providerTitle(first.provider.name),
      note: first.provider.origin !== "built-in" && isVersion(first.pack.version) ? first.pack.version : "",
      defaultOpen: first.inUse || (noCloudYet && isCloud(first)),
      children: () => providerChildren(first.provider.source, entries),
    }));
}

/** The commonest services of the cloud in use, or else a folder for each cloud. */
export function servicesFolder(types: readonly TypeEntry[]): Folder[] {
  const all = [...groupBy(types.filter(isCloud), ({ provider }) => provider.name)];
  const inUse = all.filter(([, [first]]) => first?.inUse);
  const clouds = inUse.length > 0 ? inUse : all;
  const children = (): (Folder | PaletteEntry)[] =>
    clouds.flatMap(([name, entries]) => {
      const services = entries.filter(({ service }) => service);
      const shown = clouds.length === 1 ? services.slice(0, COMMON_SERVICES) : [];
      const title = shown.length > 0 ? "More services" : `${providerTitle(name)} services`;
      const rest = (): TypeEntry[] => services.slice(shown.length);
      return [...shown, { id: `services/${name}`, title, note: "", defaultOpen: false, children: rest }];
    });
  return clouds.length > 0
    ? [{ id: "services", title: "Services", note: "ready to use", defaultOpen: true, children }]
    : [];
}

/** The rows in view. `opened` holds the user's choice for each folder that they toggled. */
export function visibleRows(
  items: readonly (Folder | PaletteEntry)[],
  opened: ReadonlyMap<string, boolean>,
  parent?: Row,
): Row[] {
  const depth = parent ? parent.depth + 1 : 0;
  return items.flatMap((item) => {
    if (!isFolder(item)) return { id: `${parent?.id ?? ""}:${entryKey(item)}`, depth, item };
    const row = { id: item.id, depth, item, open: opened.get(item.id) ?? item.defaultOpen };
    return row.open ? [row, ...visibleRows(item.children(), opened, row)] : row;
  });
}
