import type { Point } from "../../io/document";
import { pushTo } from "../../terraform/cache";
import type { NodeId } from "../blocks/types";
import { centreOf, type Rect, rectAt } from "../geometry/geometry";
import type { LayoutEdge } from "./types";

/** In pixels of an edge's length. */
const PENALTY = { bend: 48, cramped: 400, crossing: 300 };
/** Between two cards, one above the other. */
export const GAP_FOR_A_LABEL = 72;
/** Counting crossings takes time with the square of the edges, so past this many it is left out. */
const MAX_EDGES_TO_UNCROSS = 400;

/** One end of an edge that leaves a sibling. `own` is that end's rectangle, counted from the sibling's corner. */
export interface EdgeEnd {
  readonly end: NodeId;
  readonly own: Rect;
  readonly other: NodeId;
  readonly labelWidth: number;
}

/** The edges that a layout tries to keep short and uncrossed. */
export interface EdgeIndex {
  readonly at: ReadonlyMap<NodeId, readonly LayoutEdge[]>;
  readonly toUncross: readonly LayoutEdge[];
}

export function indexEdges(edges: readonly LayoutEdge[]): EdgeIndex {
  const strong = edges.filter(({ faint }) => !faint);
  const at = new Map<NodeId, LayoutEdge[]>();
  for (const edge of strong) for (const id of [edge.from, edge.to]) pushTo(at, id, edge);
  return { at, toUncross: strong.length <= MAX_EDGES_TO_UNCROSS ? strong : [] };
}

/** The length of an edge whose sibling has its corner at a point, with a penalty for a bend or a label without room. */
export function lengthCost(corner: Point, { own, labelWidth }: EdgeEnd, other: Rect): number {
  const [x, y] = [corner.x + own.x, corner.y + own.y];
  const gapX = Math.max(other.x - x - own.width, x - other.x - other.width);
  const gapY = Math.max(other.y - y - own.height, y - other.y - other.height);
  const length = Math.max(0, gapX) + Math.max(0, gapY);
  if (gapX < labelWidth + 20 && gapY < GAP_FOR_A_LABEL - 16) return length + PENALTY.cramped;
  return Math.min(gapX, gapY) > -32 ? length + PENALTY.bend : length;
}

/** A straight line between the middles of two nodes, which stands in for the route of their edge. */
export interface Line {
  readonly from: NodeId;
  readonly to: NodeId;
  readonly start: Point;
  readonly end: Point;
}

/** Positive on one side of the line from `a` to `b`, and negative on the other. */
function sideOf(a: Point, b: Point, point: Point): number {
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

/** The penalty for the lines that an edge crosses, when its sibling has its corner at a point. */
export function crossingCost(corner: Point, edgeEnd: EdgeEnd, other: Rect, lines: readonly Line[]): number {
  const [a, b] = [
    centreOf(rectAt(corner.x + edgeEnd.own.x, corner.y + edgeEnd.own.y, edgeEnd.own)),
    centreOf(other),
  ];
  const isOwn = (id: NodeId): boolean => id === edgeEnd.end || id === edgeEnd.other;
  let crossings = 0;
  for (const { from, to, start, end } of lines) {
    const crosses =
      sideOf(a, b, start) * sideOf(a, b, end) < 0 && sideOf(start, end, a) * sideOf(start, end, b) < 0;
    if (crosses && !isOwn(from) && !isOwn(to)) crossings++;
  }
  return crossings * PENALTY.crossing;
}
