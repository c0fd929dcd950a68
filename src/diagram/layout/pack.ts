import type { Point } from "../../io/document";
import { pushTo } from "../../terraform/cache";
import type { NodeId } from "../blocks/types";
import { centreOf, distance, shifted } from "../geometry/geometry";
import type { Sublayout, Sizes, LayoutEdge } from "./types";

/** The cost of a pixel of distance from connected nodes, where a pixel further down costs 1. */
const EDGE_WEIGHT = 0.35;

/** The lower outline of what is packed so far: from each `x` to the next step, all above `y` is taken. */
type Skyline = readonly Point[];

function restingHeight(skyline: Skyline, first: number, right: number): number {
  let y = 0;
  for (let at = first; (skyline[at]?.x ?? Infinity) < right; at++) y = Math.max(y, skyline[at]?.y ?? 0);
  return y;
}

function raised(skyline: Skyline, left: number, right: number, y: number): Skyline {
  const after = { x: right, y: skyline.findLast(({ x }) => x <= right)?.y ?? 0 };
  return [
    ...skyline.filter(({ x }) => x < left),
    { x: left, y },
    after,
    ...skyline.filter(({ x }) => x > right),
  ];
}

export interface Packing {
  readonly sizes: Sizes;
  readonly edges: readonly LayoutEdge[];
  readonly gap: number;
}

/** Packs sublayouts, in their order, into a strip of the given width; each goes high up and near its neighbours. */
export function pack(
  sublayouts: readonly Sublayout[],
  width: number,
  { sizes, edges, gap }: Packing,
): Sublayout {
  const neighbours = new Map<NodeId, NodeId[]>();
  for (const { from, to } of edges.filter(({ faint }) => !faint)) {
    pushTo(neighbours, from, to);
    pushTo(neighbours, to, from);
  }
  const positions = new Map<NodeId, Point>();
  const middle = (id: NodeId, at: Point): Point => centreOf({ width: 0, height: 0, ...sizes.get(id), ...at });
  // Where the sublayout would lie if one of its edges had no length.
  const idealsOf = (sublayout: Sublayout): Point[] =>
    [...sublayout.positions].flatMap(([id, own]) =>
      (neighbours.get(id) ?? []).flatMap((other) => {
        const placed = positions.get(other);
        const { x, y } = middle(id, own);
        return placed ? [shifted(middle(other, placed), { x: -x, y: -y })] : [];
      }),
    );
  let skyline: Skyline = [{ x: 0, y: 0 }];
  const extent = { width: 0, height: 0 };
  for (const sublayout of sublayouts) {
    const ideals = idealsOf(sublayout);
    let best = { x: 0, y: 0, cost: Infinity };
    skyline.forEach(({ x }, index) => {
      if (x > 0 && x + sublayout.width > width) return;
      const y = restingHeight(skyline, index, x + sublayout.width + gap);
      const edgeLength =
        ideals.reduce((sum, ideal) => sum + distance(ideal, { x, y }), 0) / (ideals.length || 1);
      if (y + EDGE_WEIGHT * edgeLength < best.cost) best = { x, y, cost: y + EDGE_WEIGHT * edgeLength };
    });
    for (const [id, position] of sublayout.positions) positions.set(id, shifted(position, best));
    skyline = raised(skyline, best.x, best.x + sublayout.width + gap, best.y + sublayout.height + gap);
    extent.width = Math.max(extent.width, best.x + sublayout.width);
    extent.height = Math.max(extent.height, best.y + sublayout.height);
  }
  return { positions, ...extent };
}
