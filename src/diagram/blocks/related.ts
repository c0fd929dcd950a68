import { memoize, pushTo } from "../../terraform/cache";
import type { BlockId } from "../../terraform/types";
import type { Structure } from "./structure";

type Neighbours = ReadonlyMap<BlockId, readonly BlockId[]>;

const graphOf = memoize((structure: Structure): { needs: Neighbours; neededBy: Neighbours } => {
  const graph = { needs: new Map<BlockId, BlockId[]>(), neededBy: new Map<BlockId, BlockId[]>() };
  for (const [holder, dependencies] of [
    ...structure.dependencies,
    ...(structure.inner.size > 0 ? structure.drawn : []),
  ]) {
    for (const { link } of dependencies) {
      pushTo(graph.needs, holder, link.target);
      pushTo(graph.neededBy, link.target, holder);
    }
  }
  return graph;
});

function reach(neighbours: Neighbours, from: readonly BlockId[]): Set<BlockId> {
  const reached = new Set(from);
  for (const id of reached) for (const next of neighbours.get(id) ?? []) reached.add(next);
  return reached;
}

/** Each set holds the blocks that it started from too. */
export interface Related {
  readonly needs: ReadonlySet<BlockId>;
  readonly neededBy: ReadonlySet<BlockId>;
}

/** What some blocks need and what needs them, at any distance. It follows references only, whatever is folded. */
export function relatedTo(structure: Structure, ids: readonly BlockId[]): Related {
  const { needs, neededBy } = graphOf(structure);
  return { needs: reach(needs, ids), neededBy: reach(neededBy, ids) };
}

/** What focus mode shows. A card draws the edges of its auxiliary blocks, so what those need is kept too. */
export function focusedBlocks(structure: Structure, ids: readonly BlockId[]): Set<BlockId> {
  const chosen = new Set(ids);
  const auxiliaries = [...structure.owners].flatMap(([id, owner]) => (chosen.has(owner) ? [id] : []));
  // A call comes before what is in it.
  for (const [id, { call }] of structure.inner) if (chosen.has(call)) chosen.add(id);
  const { needs, neededBy } = graphOf(structure);
  return new Set([...reach(needs, [...chosen, ...auxiliaries]), ...reach(neededBy, ids)]);
}
