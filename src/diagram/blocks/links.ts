import type { Path } from "../../hcl/ast";
import { pushTo } from "../../terraform/cache";
import { componentsOf } from "../../terraform/components";
import { type Edge, edgesOf } from "../../terraform/graph/edges";
import type { Block, BlockId, Module } from "../../terraform/types";
import { layerOf } from "./layers";
import type { Link } from "./types";

type EdgesFrom = ReadonlyMap<Block, readonly Edge[]>;

type Sources = ReadonlySet<BlockId>;

function merged(sets: readonly Sources[]): Sources {
  const filled = sets.filter((set) => set.size > 0);
  return filled.length === 1 && filled[0] ? filled[0] : new Set(filled.flatMap((set) => [...set]));
}

/** The infrastructure that each local reads, through other locals. */
function sourcesOfLocals(module: Module, edges: EdgesFrom): Map<BlockId, Sources> {
  const sources = new Map<BlockId, Sources>();
  const isLocal = (block: Block): boolean => block.kind === "local";
  const targetsOf = (local: Block): Block[] => (edges.get(local) ?? []).map(({ to }) => to);
  for (const group of componentsOf(module.blocks.filter(isLocal), (local) =>
    targetsOf(local).filter(isLocal),
  )) {
    const targets = group.flatMap(targetsOf);
    const own = targets.filter((target) => layerOf(target) === "infrastructure").map(({ id }) => id);
    const all = merged([new Set(own), ...targets.flatMap(({ id }) => sources.get(id) ?? [])]);
    for (const { id } of group) sources.set(id, all);
  }
  return sources;
}

/** A reference, and for a reference to a local, the infrastructure that the local leads to. */
export interface Dependency {
  readonly link: Link;
  readonly indirect: readonly Link[];
}

export function dependenciesOf(module: Module): Map<BlockId, Dependency[]> {
  const edges = new Map<Block, Edge[]>();
  for (const edge of edgesOf(module)) pushTo(edges, edge.from, edge);
  const sources = sourcesOfLocals(module, edges);
  const dependency = (holder: BlockId, target: BlockId, path: Path): Dependency => ({
    link: { holder, target, path, throughLocal: false },
    indirect: [...(sources.get(target) ?? [])].map((source) => ({
      holder,
      target: source,
      path,
      throughLocal: true,
    })),
  });
  return new Map(
    [...edges].map(([from, own]) => [
      from.id,
      own.map(({ to, reference }) => dependency(from.id, to.id, reference.path)),
    ]),
  );
}

/** Links with locals seen through. */
export function resolvedLinks(dependencies: readonly Dependency[] | undefined): Link[] {
  return (dependencies ?? []).flatMap(({ link, indirect }) => (indirect.length > 0 ? indirect : [link]));
}
