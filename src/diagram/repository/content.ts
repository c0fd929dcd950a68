/** The Repository view as boxes, nodes and edges, grouped by folder. */
import type { ProblemCount } from "../../checks/problem-counts";
import { pushTo } from "../../terraform/cache";
import { baseName, dirOf } from "../../terraform/paths";
import {
  type Dependency,
  reachOf,
  type Repository,
  type RepositoryNode,
} from "../../terraform/repository/repository";
import { counted, listed } from "../../terraform/wording";
import type { Badge, Content, ContentBox, ContentEdge, ContentNode } from "../architecture/model/types";

export const TITLES: Readonly<Record<RepositoryNode["kind"], string>> = {
  root: "Root module",
  module: "Module",
  "remote-module": "Remote module",
  state: "Other state",
};

const TOP = "top folder";

const OUTSIDE = {
  "remote-module": {
    id: "remote-modules:",
    kind: "folder",
    name: "Remote modules",
    icon: "place/remote-module",
    closedAtFirst: true,
  },
  state: { id: "states:", kind: "folder", name: "Other states", icon: "place/state" },
} as const;

interface FolderPlace {
  readonly parent: string | undefined;
  /** The path from the folder of its box. */
  readonly name: string;
}

/** A folder is a box if it holds two things or more. The one that holds everything is not. */
function folderTree(dirs: readonly string[]): { boxes: ContentBox[]; places: Map<string, FolderPlace> } {
  const modules = new Set(dirs);
  const subfolders = new Map<string, string[]>();
  const listedDirs = new Set([""]);
  for (let dir of dirs) {
    for (; !listedDirs.has(dir); dir = dirOf(dir)) {
      listedDirs.add(dir);
      pushTo(subfolders, dirOf(dir), dir);
    }
  }
  const boxes: ContentBox[] = [];
  const places = new Map<string, FolderPlace>();
  const visit = (dir: string, outer: string | undefined, parent: string | undefined): void => {
    const below = subfolders.get(dir) ?? [];
    const name = (outer ? dir.slice(outer.length + 1) : dir) || TOP;
    const holdsSeveral = below.length + Number(modules.has(dir)) > 1;
    const box = holdsSeveral && outer !== undefined ? `folder:${dir}` : undefined;
    if (box) boxes.push({ id: box, kind: "folder", name, parent, icon: "place/folder" });
    if (modules.has(dir)) places.set(dir, box ? { parent: box, name: baseName(dir) } : { parent, name });
    for (const each of below) visit(each, holdsSeveral ? dir : outer, box ?? parent);
  };
  visit("", undefined, undefined);
  return { boxes, places };
}

/** The end of a source or of a state's path says most: `terraform-aws-modules/iam/aws//modules/iam-role` is `iam//iam-role`. */
function shortSource(source: string): string {
  const [base = "", subdir] = source.split("//");
  const steps = base.split("/");
  const isRegistry = steps.length === 3 && !steps[0]?.includes(".");
  const name = (isRegistry ? steps[1] : steps.at(-1)) ?? base;
  return subdir ? `${name}//${baseName(subdir)}` : name;
}

function shortState(path: string): string {
  return path.split("/").findLast((step) => !/^((terraform|default)\.tfstate|\?)$/.test(step)) ?? path;
}

/** Its whole path, source or state name. */
export function fullName(node: RepositoryNode): string {
  if ("dir" in node) return node.dir || TOP;
  return node.kind === "state" ? node.name : node.source;
}

export function shortName(node: RepositoryNode): string {
  if ("dir" in node) return baseName(fullName(node));
  return node.kind === "state" ? shortState(node.name) : shortSource(node.source);
}

export function shortVersion(version: string): string {
  return /^[\da-f]{40}$/.test(version) ? version.slice(0, 7) : version;
}

function factsOf(repository: Repository, node: RepositoryNode): string {
  if (node.kind === "state" || node.kind === "root") return `${node.backend} state`;
  const { length } = reachOf(repository, node.id).roots;
  const use = length > 0 ? `in ${counted(length, "root")}` : "in no root";
  const [version, other] = node.kind === "remote-module" ? node.versions : [];
  if (version === undefined || node.kind === "module") return use;
  return `${other === undefined ? shortVersion(version) : `${node.versions.length} versions`} · ${use}`;
}

function badgesOf({ errors, warnings }: ProblemCount): Badge[] {
  const all: Badge[] = [
    { tone: "error", count: errors },
    { tone: "warning", count: warnings },
  ];
  return all.filter(({ count }) => count > 0);
}

export function edgeId({ from, to, kind }: Dependency): string {
  return `${kind}:${from}->${to}`;
}

function edgeOf(dependency: Dependency): ContentEdge {
  const { from, to, kind, workspaces, uncertain } = dependency;
  const named = workspaces.filter((name) => name !== "*");
  return { id: edgeId(dependency), from, to, kind, label: listed(named, 2), dashed: uncertain };
}

export function repositoryContent(
  repository: Repository,
  problems: ReadonlyMap<string, ProblemCount> = new Map(),
): Content {
  const { boxes, places } = folderTree(repository.nodes.flatMap((node) => ("dir" in node ? [node.dir] : [])));
  const boxed = Object.keys(OUTSIDE).filter(
    (kind) => repository.nodes.filter((node) => node.kind === kind).length > 1,
  ) as (keyof typeof OUTSIDE)[];
  const nodes = repository.nodes.map((node): ContentNode => {
    const { id, kind } = node;
    const common = { id, title: TITLES[kind], icon: `place/${kind}`, facts: factsOf(repository, node) };
    if ("dir" in node) {
      const count = problems.get(node.dir);
      return { ...common, ...(places.get(node.dir) as FolderPlace), badges: count && badgesOf(count) };
    }
    return {
      ...common,
      name: shortName(node),
      parent: boxed.includes(node.kind) ? OUTSIDE[node.kind].id : undefined,
    };
  });
  return {
    boxes: [...boxes, ...boxed.map((kind) => OUTSIDE[kind])],
    nodes,
    edges: repository.dependencies.map(edgeOf),
  };
}
