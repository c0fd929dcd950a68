import { memoize, pushTo } from "./cache";
import { resolveCall } from "./module-calls";
import { type ModuleFiles, moduleFilesOf } from "./module-files";
import { type Installations, installationsIn } from "./module-manifest";
import { nearbyVariableFiles } from "./nearby-variable-files";
import { dirOf, isFetched } from "./paths";
import { readModule } from "./read-module";
import type { Block, Module, Project } from "./types";

interface ProjectCache {
  readonly listings: ReadonlyMap<string, ModuleFiles>;
  /** Each module as it was last read, which may be from older text. */
  readonly modules: Map<string, Module>;
}

const caches = new WeakMap<Project, ProjectCache>();
const NO_FILES = moduleFilesOf([]);

/** With `previous`, blocks keep their ids, and only changed text is read again. */
export function openProject(files: ReadonlyMap<string, string>, previous?: Project): Project {
  if (previous?.files === files) return previous;
  const cache = previous && caches.get(previous);
  const listings = cache && haveSamePaths(files, previous.files) ? cache.listings : listFolders(files);
  return projectOf(files, { listings, modules: new Map(cache?.modules) });
}

/** Kept apart from `openProject`, so that these closures don't hold on to every earlier project. */
function projectOf(files: ReadonlyMap<string, string>, cache: ProjectCache): Project {
  const { listings, modules } = cache;
  const current = new Map<string, Module>();
  let dirs: string[] | undefined;
  let installed: Installations | undefined;
  const project: Project = {
    files,
    dirs: () =>
      (dirs ??= [...listings]
        .flatMap(([dir, { configuration }]) => (configuration.length > 0 && !isFetched(dir) ? [dir] : []))
        .sort()),
    module(dir) {
      const module =
        current.get(dir) ?? readModule(dir, listings.get(dir) ?? NO_FILES, files, modules.get(dir));
      current.set(dir, module);
      modules.set(dir, module);
      return module;
    },
    called: memoize((call: Block) =>
      resolveCall(project, call, () => (installed ??= installationsIn(files))),
    ),
  };
  caches.set(project, cache);
  return project;
}

function haveSamePaths(a: ReadonlyMap<string, string>, b: ReadonlyMap<string, string>): boolean {
  if (a.size !== b.size) return false;
  for (const path of a.keys()) if (!b.has(path)) return false;
  return true;
}

function listFolders(files: ReadonlyMap<string, string>): Map<string, ModuleFiles> {
  const paths = new Map<string, string[]>();
  for (const path of files.keys()) pushTo(paths, dirOf(path), path);
  const listings = new Map([...paths].map(([dir, inDir]) => [dir, moduleFilesOf(inDir)]));
  for (const [dir, nearbyVariables] of nearbyVariableFiles(listings))
    listings.set(dir, { ...(listings.get(dir) ?? NO_FILES), nearbyVariables });
  return listings;
}
