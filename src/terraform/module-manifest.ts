/** `.terraform/modules/modules.json`: which copy of a remote module each call was given. */
import { pushTo } from "./cache";
import { MODULE_MANIFEST } from "./file-kinds";
import { isLocalSource } from "./module-calls";
import { dirOf, joinPath } from "./paths";
import { type Fields, isFields } from "./read-json";

export interface InstalledModule {
  readonly source: string;
  /** Only a module from a registry has one. */
  readonly version: string | undefined;
  readonly dir: string;
}

/** A zip that was added to a project in the browser. It serves every call to its package. */
interface AddedPackage extends InstalledModule {
  /** The `version` of the call that it was added to, which stands in where the zip's own is not known. */
  readonly constraint: string;
}

export interface Installations {
  /** The copies made for a call, one for each way that a root reaches its module. */
  forCall(dir: string, name: string): readonly InstalledModule[];
  readonly packages: readonly AddedPackage[];
}

/** A manifest that can't be read is as good as none: the modules then say that they aren't installed. */
export function readManifest(text: string): { Modules: Fields[]; Packages: Fields[] } {
  let manifest: unknown;
  try {
    manifest = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    manifest = undefined;
  }
  const list = (name: string): Fields[] => {
    const entries: unknown = isFields(manifest) ? manifest[name] : [];
    return Array.isArray(entries) ? entries.filter(isFields) : [];
  };
  return { Modules: list("Modules"), Packages: list("Packages") };
}

function installedModule(root: string, { Source, Version, Dir }: Fields): InstalledModule | undefined {
  if (typeof Source !== "string" || typeof Dir !== "string") return undefined;
  const version = typeof Version === "string" && Version !== "" ? Version : undefined;
  return { source: Source, version, dir: joinPath(root, Dir.replaceAll("\\", "/")) };
}

export function installationsIn(files: ReadonlyMap<string, string>): Installations {
  const byCall = new Map<string, InstalledModule[]>();
  const packages: AddedPackage[] = [];
  for (const [path, text] of files) {
    if (!path.endsWith(MODULE_MANIFEST)) continue;
    const root = joinPath(dirOf(path), "../..");
    const { Modules, Packages } = readManifest(text);
    // A key is the chain of calls that leads to a module, so a caller's key is shorter than those of its calls.
    const keyed = Modules.flatMap((entry) =>
      typeof entry.Key === "string" ? { key: entry.Key, entry } : [],
    );
    const dirs = new Map([["", root]]);
    for (const { key, entry } of keyed.sort((a, b) => a.key.length - b.key.length)) {
      const dot = key.lastIndexOf(".");
      const caller = dirs.get(key.slice(0, Math.max(0, dot)));
      const installed = installedModule(root, entry);
      if (key === "" || caller === undefined || !installed) continue;
      // `Dir` has its links resolved, while the project knows a local module by the path that calls it.
      const { source, dir } = installed;
      dirs.set(key, isLocalSource(source) ? joinPath(caller, source.replaceAll("\\", "/")) : dir);
      pushTo(byCall, `${caller}\0${key.slice(dot + 1)}`, installed);
    }
    for (const entry of Packages) {
      const added = installedModule(root, entry);
      if (added)
        packages.push({ ...added, constraint: typeof entry.Constraint === "string" ? entry.Constraint : "" });
    }
  }
  return { forCall: (dir, name) => byCall.get(`${dir}\0${name}`) ?? [], packages };
}
