import type { BlockId } from "../../terraform/types";
import { relatedTo } from "./related";
import type { Structure } from "./structure";
import type { Diagram, DiagramEdge, NodeId } from "./types";

/** How something stands to the selection. Nothing is `unrelated` while nothing is selected. */
export type SelectionRelation = "needed" | "dependent" | "unrelated" | undefined;

export interface Highlight {
  readonly selected: ReadonlySet<NodeId>;
  ofNode(id: NodeId): SelectionRelation;
  ofEdge(edge: DiagramEdge): SelectionRelation;
}

/** Marks what the selected blocks need, and what needs them. */
export function highlightOf(
  structure: Structure,
  diagram: Diagram,
  selection: readonly BlockId[],
): Highlight {
  const nodesOf = (ids: Iterable<BlockId>): Set<NodeId> =>
    new Set([...ids].flatMap((id) => diagram.shownAs.get(id) ?? []));
  const selected = nodesOf(selection);
  const { needs, neededBy } = relatedTo(
    structure,
    [...selected].flatMap((id) => [id, ...(diagram.nodes.get(id)?.hidden ?? [])]),
  );
  const [needed, dependent] = [nodesOf(needs), nodesOf(neededBy)];
  const otherwise = selected.size > 0 ? "unrelated" : undefined;
  return {
    selected,
    ofNode: (id) =>
      selected.has(id) ? undefined : needed.has(id) ? "needed" : dependent.has(id) ? "dependent" : otherwise,
    ofEdge({ links }) {
      if (links.some(({ holder }) => needs.has(holder))) return "needed";
      return links.some(({ target }) => neededBy.has(target)) ? "dependent" : otherwise;
    },
  };
}
