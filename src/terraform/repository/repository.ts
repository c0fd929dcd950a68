/** A tree of folders as a whole: its roots, the modules that they call, and which root reads which other's state. */
import { NO_SCHEMAS } from "../../schema/store";
import { memoize, pushTo } from "../cache";
import { constraintOf, isLocalSource, sourceOf } from "../module-calls";
import { callsIn } from "../module-tree";
import { Preview } from "../preview/preview";
import type { PreviewInputs } from "../preview/types";
import { parseSource } from "../source-address";
import type { Block, Module, Project } from "../types";
import { matchState, type StateLocation, type StateMatch } from "./state-location";
import { backendName, backendOf, statesReadBy, stateWrittenBy } from "./states";

export type RepositoryNode = {
  readonly id: string;
} /** `unknownReads` are the `terraform_remote_state` blocks whose settings don't say which state they read. */ & (
  | {
      readonly kind: "root";
      readonly dir: string;
      readonly backend: string;
      readonly unknownReads: readonly Block[];
    }
  | { readonly kind: "module"; readonly dir: string }
  /** `source` has no version, and nothing that could be a password. */
  | { readonly kind: "remote-module"; readonly source: string; readonly versions: readonly string[] }
  /** A state that no root here is known to write. */
  | { readonly kind: "state"; readonly backend: string; readonly name: string }
);

/** `from` depends on `to`. */
export interface Dependency {
  readonly from: string;
  readonly to: string;
  readonly kind: "call" | "state";
  /** The workspaces whose state is read, other than the default one. */
  readonly workspaces: readonly string[];
  readonly uncertain: boolean;
  /** The `module` or `terraform_remote_state` blocks that make it. */
  readonly blocks: readonly Block[];
}

export interface Repository {
  readonly nodes: readonly RepositoryNode[];
  readonly dependencies: readonly Dependency[];
}

/** A folder's id is its path, as one would pass it to `-chdir`. */
function folderId(dir: string): string {
  return dir || ".";
}

type Link = Omit<Dependency, "workspaces" | "blocks"> & { workspace?: string | undefined; block: Block };

/** A folder that nothing calls is a root, unless it lies among modules and configures nothing. */
function isRoot(module: Module, isCalled: boolean): boolean {
  if (backendOf(module)) return true;
  if (isCalled) return false;
  const isAmongModules =
    /(^|\/)_?modules(\/|$)/.test(module.dir) && !/(^|\/)(examples?|tests?)(\/|$)/.test(module.dir);
  return !isAmongModules || module.blocks.some(({ kind }) => kind === "provider");
}

/** The source without its version, its scheme or its user: `github.com/org/repo//modules/vpc`. */
function remoteModuleOf(project: Project, call: Block, source: string): { name: string; version: string } {
  const { kind, package: whole, subdir } = parseSource(source);
  const [location = "", query] = whole.split("?");
  const base = location.replace(/^[a-z\d]*::([a-z\d+.-]+:\/\/)?([^/]*@)?/i, "").replace(/\.git$/, "");
  return {
    name: subdir ? `${base}//${subdir}` : base,
    version:
      kind === "registry" ? constraintOf(project, call) : (new URLSearchParams(query).get("ref") ?? ""),
  };
}

function callsOf(project: Project): { nodes: RepositoryNode[]; links: Link[] } {
  const versions = new Map<string, string[]>();
  const links: Link[] = [];
  for (const dir of project.dirs()) {
    for (const block of callsIn(project.module(dir))) {
      const link = { from: folderId(dir), kind: "call", uncertain: false, block } as const;
      const source = sourceOf(project, block);
      if (source === undefined) continue;
      if (isLocalSource(source)) {
        const called = project.called(block);
        if (called.found) links.push({ ...link, to: folderId(called.module.dir) });
      } else {
        const { name, version } = remoteModuleOf(project, block, source);
        pushTo(versions, name, version);
        links.push({ ...link, to: `module:${name}` });
      }
    }
  }
  const nodes = [...versions].map(
    ([source, all]): RepositoryNode => ({
      id: `module:${source}`,
      kind: "remote-module",
      source,
      versions: [...new Set(all)].filter(Boolean).sort(),
    }),
  );
  return { nodes, links };
}

type Writers = readonly (readonly [id: string, location: StateLocation])[];

/** Where several roots may write a state, none is sure. Without its bucket, a name that they share tells nothing. */
function writersOf(location: StateLocation, name: string, writers: Writers): (StateMatch & { to: string })[] {
  const all = writers.flatMap(([to, written]) => {
    const match = matchState(written, location, name);
    return match ? [{ to, ...match }] : [];
  });
  const sure = all.filter(({ uncertain }) => !uncertain);
  if (sure.length > 1) return sure.map((match) => ({ ...match, uncertain: true }));
  return sure.length === 0 && all.length === 1 ? all : sure;
}

function unmatchedState({ backend, container }: StateLocation, name: string): RepositoryNode {
  const path = [...container.map((part) => part ?? "?"), name].join("/");
  return { id: `state:${backend}:${path}`, kind: "state", backend, name: path };
}

function stateReadsOf(
  project: Project,
  roots: readonly Module[],
  inputs: Partial<PreviewInputs>,
): { nodes: RepositoryNode[]; links: Link[]; unknown: ReadonlyMap<Module, readonly Block[]> } {
  const instanceOf = memoize(
    ({ dir }: Module) =>
      new Preview({ ...inputs, project, dir, schemas: NO_SCHEMAS, assumesWorkspace: true }).root,
  );
  const writers: Writers = roots.map((root) => [folderId(root.dir), stateWrittenBy(instanceOf(root), root)]);
  const unmatched = new Map<string, RepositoryNode>();
  const unknown = new Map<Module, Block[]>();
  const links = roots.flatMap((root) =>
    statesReadBy(project, instanceOf(root)).flatMap(({ block, location, name, uncertain }): Link[] => {
      if (name === undefined) {
        pushTo(unknown, root, block);
        return [];
      }
      const link = { from: folderId(root.dir), kind: "state", block } as const;
      const found = writersOf(location, name, writers);
      if (found.length > 0)
        return found.map((match) => ({ ...link, ...match, uncertain: uncertain || match.uncertain }));
      const state = unmatchedState(location, name);
      unmatched.set(state.id, state);
      return [{ ...link, to: state.id, uncertain: uncertain || location.container.includes(undefined) }];
    }),
  );
  return { nodes: [...unmatched.values()], links, unknown };
}

function dependenciesOf(links: readonly Link[]): Dependency[] {
  const groups = new Map<string, Link[]>();
  for (const link of links)
    if (link.from !== link.to) pushTo(groups, JSON.stringify([link.from, link.to, link.kind]), link);
  return [...groups.values()].map((group) => {
    const [{ from, to, kind }] = group as [Link];
    return {
      from,
      to,
      kind,
      workspaces: [...new Set(group.flatMap(({ workspace }) => workspace ?? []))].sort(),
      uncertain: group.every(({ uncertain }) => uncertain),
      blocks: [...new Set(group.map(({ block }) => block))],
    };
  });
}

/** `inputs` go to every root. */
export function repositoryOf(project: Project, inputs: Partial<PreviewInputs> = {}): Repository {
  const calls = callsOf(project);
  const called = new Set(calls.links.flatMap(({ from, to }) => (from === to ? [] : [to])));
  const modules = project.dirs().map((dir) => project.module(dir));
  const roots = new Set(modules.filter((module) => isRoot(module, called.has(folderId(module.dir)))));
  const reads = stateReadsOf(project, [...roots], inputs);
  const folders = modules.map((module): RepositoryNode => {
    const { dir } = module;
    return roots.has(module)
      ? {
          id: folderId(dir),
          kind: "root",
          dir,
          backend: backendName(backendOf(module)),
          unknownReads: [...new Set(reads.unknown.get(module))],
        }
      : { id: folderId(dir), kind: "module", dir };
  });
  return {
    nodes: [...folders, ...calls.nodes, ...reads.nodes],
    dependencies: dependenciesOf([...calls.links, ...reads.links]),
  };
}

export interface Reach {
  /** The roots whose own plans a change alters: those that call the module at any depth, or the root itself. */
  readonly roots: readonly string[];
  /** The further roots that read the state of one of those, or of each other. */
  readonly readers: readonly string[];
  /** The dependencies along which the change goes. */
  readonly dependencies: readonly Dependency[];
}

const dependentsIn = memoize((repository: Repository) => {
  const dependents = new Map<string, Dependency[]>();
  for (const dependency of repository.dependencies) pushTo(dependents, dependency.to, dependency);
  return dependents;
});

export const nodesById = memoize(({ nodes }: Repository) => new Map(nodes.map((node) => [node.id, node])));

/** Every root that a change to a node reaches. */
export function reachOf(repository: Repository, id: string): Reach {
  const dependencies: Dependency[] = [];
  const reached = new Set([id]);
  const follow = (kind: Dependency["kind"]): string[] => {
    for (const each of reached) {
      for (const dependency of dependentsIn(repository).get(each) ?? []) {
        if (dependency.kind !== kind) continue;
        dependencies.push(dependency);
        reached.add(dependency.from);
      }
    }
    return [...reached].filter((each) => nodesById(repository).get(each)?.kind === "root");
  };
  const roots = follow("call");
  const readers = follow("state").slice(roots.length);
  return { roots: roots.sort(), readers: readers.sort(), dependencies };
}

/** The folders that cover the whole tree when each is checked with all that it calls. */
export function foldersToCheck({ nodes, dependencies }: Repository): string[] {
  const called = new Set(dependencies.map(({ to }) => to));
  return nodes.flatMap((node) =>
    node.kind === "root" || (node.kind === "module" && !called.has(node.id)) ? [node.dir] : [],
  );
}
