import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import type { NodeId } from "../blocks/types";
import { onGrid, type Rect } from "../geometry/geometry";
import { sublayoutOf } from "./compact";
import { EdgeShortener } from "./shorten-edges";
import type { Sublayout, Sizes, LayoutEdge } from "./types";
import { indexEdges } from "./edge-cost";

const SPACING = { nodesep: 40, edgesep: 12, ranksep: 48 };
const FEW = 4;

/** Arranges a connected group in layers, each block before the ones that it refers to. */
export function layered(
  ids: readonly NodeId[],
  edges: readonly LayoutEdge[],
  sizes: Sizes,
  direction: "LR" | "TB",
): Sublayout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>().setGraph({ ...SPACING, rankdir: direction });
  // Ids differ from run to run, and the result must not.
  const names = new Map(ids.map((id, index) => [id, `n${index}`]));
  const labels = ids.map((id): [NodeId, NodeLabel] => [id, { width: 0, height: 0, ...sizes.get(id) }]);
  for (const [id, label] of labels) graph.setNode(names.get(id) ?? id, label);
  for (const { from, to, labelWidth } of edges) {
    const label = { width: labelWidth, height: 16, labelpos: "c" as const };
    graph.setEdge(names.get(from) ?? from, names.get(to) ?? to, label);
  }
  layout(graph);
  const rects = new Map(
    labels.map(([id, { x = 0, y = 0, width, height }]): [NodeId, Rect] => [
      id,
      { x: onGrid(x - width / 2), y: onGrid(y - height / 2), width, height },
    ]),
  );
  // Layers spread far when some edges skip several of them.
  if (ids.length > FEW) EdgeShortener.ofCards(rects, indexEdges(edges)).run();
  return sublayoutOf(rects);
}
