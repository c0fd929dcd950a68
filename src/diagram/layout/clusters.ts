import type { NodeId } from "../blocks/types";
import type { LayoutEdge } from "./types";

/**
 * Splits nodes into connected groups of at most `limit`. The edges between nodes with few other
 * edges are kept first, so it is the edges of a hub that end up between groups.
 */
export function clustersOf(ids: readonly NodeId[], edges: readonly LayoutEdge[], limit: number): NodeId[][] {
  const degrees = new Map<NodeId, number>();
  for (const { from, to } of edges) for (const id of [from, to]) degrees.set(id, (degrees.get(id) ?? 0) + 1);
  const strength = ({ from, to }: LayoutEdge): number =>
    1 / ((degrees.get(from) ?? 1) * (degrees.get(to) ?? 1));
  const groups = new Map(ids.map((id) => [id, [id]]));
  for (const edge of edges.toSorted((a, b) => strength(b) - strength(a))) {
    const [kept, joining] = [groups.get(edge.from), groups.get(edge.to)];
    if (!kept || !joining || kept === joining || kept.length + joining.length > limit) continue;
    kept.push(...joining);
    for (const id of joining) groups.set(id, kept);
  }
  const order = new Map(ids.map((id, index) => [id, index]));
  return [...new Set(groups.values())].map((group) =>
    group.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0)),
  );
}
