import { isMergedOverride } from "../../terraform/graph/edges";
import type { BlockId, Module } from "../../terraform/types";
import { relatedTo } from "./related";
import type { Structure } from "./structure";
import type { Diagram, DiagramEdge, NodeId } from "./types";

/**
 * How something stands to the selection. It is `both` in a cycle, between two selected blocks, or where it stands for
 * several blocks. Nothing is `unrelated` while nothing is selected.
 */
export type SelectionRelation = "needed" | "dependent" | "both" | "unrelated" | undefined;

export interface Highlight {
  readonly selected: ReadonlySet<NodeId>;
  /** How many other blocks the selection needs and is needed by, in sight or not. */
  readonly counts: { readonly needed: number; readonly dependent: number };
  /** The nodes that are highlighted only for blocks that are out of sight in them. */
  readonly forHiddenBlocks: ReadonlySet<NodeId>;
  readonly anyIsBoth: boolean;
  ofNode(id: NodeId): SelectionRelation;
  ofEdge(edge: DiagramEdge): SelectionRelation;
}

/** An override has no references of its own in the graph: they belong to the block that it changes. */
function graphId(module: Module, id: BlockId): BlockId {
  const block = module.byId.get(id);
  return (block && isMergedOverride(module, block) && module.byAddress.get(block.address)?.id) || id;
}

/** Marks what the selected blocks need, and what needs them. A node's own block counts before those hidden in it. */
export function highlightOf(
  structure: Structure,
  diagram: Diagram,
  selection: readonly BlockId[],
): Highlight {
  const nodesOf = (ids: Iterable<BlockId>): Set<NodeId> =>
    new Set([...ids].flatMap((id) => diagram.shownAs.get(id) ?? []));
  const chosen = new Set(selection.map((id) => graphId(structure.module, id)));
  const selected = nodesOf(chosen);
  const { needs, neededBy } = relatedTo(structure, [...chosen]);
  const relation = (needed: boolean, dependent: boolean): SelectionRelation => {
    if (needed) return dependent ? "both" : "needed";
    if (dependent) return "dependent";
    return selected.size > 0 ? "unrelated" : undefined;
  };
  const [neededNodes, dependentNodes] = [nodesOf(needs), nodesOf(neededBy)];
  const highlighted = [...neededNodes, ...dependentNodes].filter((id) => !selected.has(id));
  const forHiddenBlocks = new Set(highlighted.filter((id) => !needs.has(id) && !neededBy.has(id)));
  const ofNode = (id: NodeId): SelectionRelation => {
    if (selected.has(id)) return undefined;
    return forHiddenBlocks.has(id)
      ? relation(neededNodes.has(id), dependentNodes.has(id))
      : relation(needs.has(id), neededBy.has(id));
  };
  return {
    selected,
    counts: { needed: needs.size - chosen.size, dependent: neededBy.size - chosen.size },
    forHiddenBlocks,
    anyIsBoth: highlighted.some((id) => ofNode(id) === "both"),
    ofNode,
    ofEdge: ({ links }) =>
      relation(
        links.some(({ holder }) => needs.has(holder)),
        links.some(({ target, written }) => neededBy.has(target) || neededBy.has(written?.target ?? "")),
      ),
  };
}
