/** A tree of folders as a whole: its roots, the modules that they call, and which root reads which other's state. */
import { NO_SCHEMAS } from "../../schema/store";
import { memoize, pushTo } from "../cache";
import { constraintOf, isLocalSource, sourceOf } from "../module-calls";
import { callsIn } from "../module-tree";
import { Preview } from "../preview/preview";
import type { PreviewInputs } from "../preview/types";
import { parseSource } from "../source-address";
import type { Block, Module, Project } from "../types";
import { matchState, type StateLocation } from "./state-location";
import { backendName, backendOf, type StateRead, statesReadBy, stateWrittenBy } from "./states";

export type RepositoryNode = { readonly id: string } & (
  | { readonly kind: "root"; readonly dir: string; readonly backend: string }
  | { readonly kind: "module"; readonly dir: string }
  /** `source` has no version, and nothing that could be a password. */
  | { readonly kind: "remote-module"; readonly source: string; readonly versions: readonly string[] }
  /** A state that no root here is known to write. */
  | { readonly kind: "state"; readonly backend: string; readonly name: string | undefined }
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
export function folderId(dir: string): string {
  return dir || ".";
}

type Link = Omit<Dependency, "workspaces" | "blocks"> & { workspace?: string | undefined; block: Block };

/** A folder that nothing calls is a root, unless it lies among modules and configures nothing. */
function isRoot(module: Module, isCalled: boolean): boolean {
  if (backendOf(module)) return true;
  if (isCalled) return false;
  const isAmongModules = /(^|\/)_?modules(\/|$)/.test(module.dir) && !/(^|\/)(examples?|tests?)(\/|$)/.test(module.dir);
  return !isAmongModules || module.blocks.some(({ kind }) => kind === "provider");
}

/** The source without its version, its scheme or its user: `github.com/org/repo//modules/vpc`. */
function remoteModuleOf(project: Project, call: Block, source: string): { name: string; version: string } {
  const { kind, package: whole, subdir } = parseSource(source);
  const [location = "", query] = whole.split("?");
  const base = location.replace(/^[a-z\d]*::([a-z\d+.-]+:\/\/)?([^/]*@)?/i, "").replace(/\.git$/, "");
  return {
    name: subdir ? `${base}//${subdir}` : base,
    version: kind === "registry" ? constraintOf(project, call) : (new URLSearchParams(query).get("ref") ?? ""),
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
function writersOf({ location, name }: StateRead, writers: Writers): Pick<Link, "to" | "workspace" | "uncertain">[] {
  if (name === undefined) return [];
  const all = writers.flatMap(([to, written]) => {
    const match = matchState(written, location, name);
    return match ? [{ to, ...match }] : [];
  });
  const sure = all.filter(({ uncertain }) => !uncertain);
  if (sure.length > 1) return sure.map((match) => ({ ...match, uncertain: true }));
  return sure.length === 0 && all.length === 1 ? all : sure;
}

function unmatchedState({ location, name }: StateRead): RepositoryNode {
  const { backend, container } = location;
  const path = name === undefined ? undefined : [...container.map((part) => part ?? "?"), name].join("/");
  return { id: `state:${backend}:${path ?? "?"}`, kind: "state", backend, name: path };
}

/** What each root is given, such as its environment's variable files. */
export type RootInputs = (dir: string) => Partial<PreviewInputs>;

function stateReadsOf(
  project: Project,
  roots: readonly Module[],
  inputsFor: RootInputs,
): { nodes: RepositoryNode[]; links: Link[] } {
  const instanceOf = memoize(
    ({ dir }: Module) =>
      new Preview({ schemas: NO_SCHEMAS, assumesWorkspace: true, ...inputsFor(dir), project, dir }).root,
  );
  const writers: Writers = roots.map((root) => [folderId(root.dir), stateWrittenBy(instanceOf(root), root)]);
  const unmatched = new Map<string, RepositoryNode>();
  const links = roots.flatMap((root) =>
    statesReadBy(project, instanceOf(root)).flatMap((read): Link[] => {
      const link = { from: folderId(root.dir), kind: "state", block: read.block } as const;
      const found = writersOf(read, writers);
      if (found.length > 0)
        return found.map((match) => ({ ...link, ...match, uncertain: match.uncertain || read.uncertain }));
      const state = unmatchedState(read);
      unmatched.set(state.id, state);
      return [{ ...link, to: state.id, uncertain: read.uncertain }];
    }),
  );
  return { nodes: [...unmatched.values()], links };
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

export function repositoryOf(project: Project, inputsFor: RootInputs = () => ({})): Repository {
  const calls = callsOf(project);
  const called = new Set(calls.links.flatMap(({ from, to }) => (from === to ? [] : [to])));
  const modules = project.dirs().map((dir) => project.module(dir));
  const roots = new Set(modules.filter((module) => isRoot(module, called.has(folderId(module.dir)))));
  const folders = modules.map((module): RepositoryNode => {
    const { dir } = module;
    return roots.has(module)
      ? { id: folderId(dir), kind: "root", dir, backend: backendName(backendOf(module)) }
      : { id: folderId(dir), kind: "module", dir };
  });
  const reads = stateReadsOf(project, [...roots], inputsFor);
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

const rootIdsIn = memoize(
  ({ nodes }: Repository) => new Set(nodes.flatMap(({ id, kind }) => (kind === "root" ? [id] : []))),
);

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
    return [...reached].filter((each) => rootIdsIn(repository).has(each));
  };
  const roots = follow("call");
  const readers = follow("state").slice(roots.length);
  return { roots: roots.sort(), readers: readers.sort(), dependencies };
}
