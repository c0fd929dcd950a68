import type { NodeId } from "../blocks/types";
import { ORIGIN, onGrid, type Rect, type Size } from "../geometry/geometry";
import { clustersOf } from "./clusters";
import { layered } from "./layered";
import { pack } from "./pack";
import { sublayoutOf } from "./compact";
import { EdgeShortener } from "./shorten-edges";
import type { Sublayout, Sizes, LayoutEdge } from "./types";
import { indexEdges } from "./edge-cost";

/** The shape of the canvas on a usual screen. */
const ASPECT = 1.3;
/** A box with more children than this has a large group. */
const MAX_IN_A_SMALL_GROUP = 48;
/**
 * The most cards in a cluster. Longer layers are hard to follow and slow to compute, and small clusters pack more
 * closely. Which suits a small group can only be found by trying.
 */
const CLUSTER_LIMITS = { small: [24, 10, 6], large: [16] };
/** The more edges a card has, the more room they need to get out. */
const GAP = { min: 32, forAnEdge: 16, maxEdges: 3 };
/** The cost of a pixel of mean edge length, where a pixel of screen width costs 1. */
const EDGE_WEIGHT = 2;
const WIDEST = 1.65;
const MAX_TO_RESHAPE = 60;
const WIDTHS_TO_TRY = [1, 0.9, 1.1, 0.8, 1.25, 1.4, 0.65, 1.6];

/** What the layout of every box shares. */
interface LayoutContext {
  readonly sizes: Sizes;
  /** Each node's edges to anywhere, in its box or out of it. */
  readonly edgesAt: ReadonlyMap<NodeId, readonly LayoutEdge[]>;
  readonly onLaidOut: (nodes: number) => void;
}

/** The width of the smallest screen that shows all of it. */
function screenWidth({ width, height }: Size): number {
  return Math.max(width, height * ASPECT);
}

function areaOf(sizes: Iterable<Size>, gap: number): number {
  let area = 0;
  for (const { width, height } of sizes) area += (width + gap) * (height + gap);
  return area;
}

/** Large sublayouts go first. Those of about one size keep the order of the files, which usually means something. */
function sizeClass({ width, height }: Size): number {
  return Math.round(Math.log2(Math.max(width * height, 256 * 160)) * 2);
}

function rectsOf({ positions }: Sublayout, sizes: Sizes): Map<NodeId, Rect> {
  return new Map([...positions].map(([id, at]) => [id, { width: 0, height: 0, ...sizes.get(id), ...at }]));
}

function cheapest(sublayouts: readonly Sublayout[], cost: (sublayout: Sublayout) => number): Sublayout {
  const costed = sublayouts.map((sublayout) => ({
    sublayout,
    cost: sublayouts.length > 1 ? cost(sublayout) : 0,
  }));
  return costed.reduce((best, other) => (other.cost < best.cost ? other : best)).sublayout;
}

/** The best trade between a small area and short, uncrossed edges. */
function clearest(sublayouts: readonly Sublayout[], edges: readonly LayoutEdge[], sizes: Sizes): Sublayout {
  const edgeIndex = indexEdges(edges);
  return cheapest(
    sublayouts,
    (sublayout) =>
      screenWidth(sublayout) +
      EDGE_WEIGHT * EdgeShortener.ofCards(rectsOf(sublayout, sizes), edgeIndex).meanCost(),
  );
}

/** Lays out a cluster, and splits it again if it wouldn't fit on a screen of width `room`. */
function sublayoutsOf(
  cluster: readonly NodeId[],
  edges: readonly LayoutEdge[],
  sizes: Sizes,
  room: number,
): Sublayout[] {
  const [first] = cluster;
  if (cluster.length === 1 && first)
    return [{ width: 0, height: 0, ...sizes.get(first), positions: new Map([[first, ORIGIN]]) }];
  const members = new Set(cluster);
  const inner = edges.filter(({ from, to }) => members.has(from) && members.has(to));
  const both = (["LR", "TB"] as const).map((direction) => layered(cluster, inner, sizes, direction));
  const sublayout = clearest(both, inner, sizes);
  if (screenWidth(sublayout) <= room) return [sublayout];
  const parts = clustersOf(cluster, inner, Math.floor(cluster.length * 0.6));
  return parts.flatMap((part) => sublayoutsOf(part, inner, sizes, room));
}

function packed(
  sublayouts: readonly Sublayout[],
  edges: readonly LayoutEdge[],
  sizes: Sizes,
  gap: number,
): Sublayout {
  const inTurn = sublayouts.toSorted((a, b) => sizeClass(b) - sizeClass(a));
  const ideal = Math.sqrt(areaOf(sublayouts, gap) * ASPECT);
  const widest = sublayouts.reduce((max, sublayout) => Math.max(max, sublayout.width), 0);
  return cheapest(
    WIDTHS_TO_TRY.map((factor) => pack(inTurn, Math.max(widest, ideal * factor), { sizes, edges, gap })),
    (sublayout) => screenWidth(sublayout) + 0.1 * Math.sqrt(sublayout.width * sublayout.height),
  );
}

/** Layers of wide cards come out wide. This brings the cards at the far ends in, above and below the rest. */
function reshaped(sublayout: Sublayout, edges: readonly LayoutEdge[], sizes: Sizes): Sublayout {
  if (
    sublayout.width / sublayout.height < WIDEST ||
    sublayout.positions.size > MAX_TO_RESHAPE ||
    edges.length === 0
  )
    return sublayout;
  const rects = rectsOf(sublayout, sizes);
  const widest = [...rects.values()].reduce((max, rect) => (rect.width > max.width ? rect : max));
  const width = Math.max(widest.width, onGrid(Math.sqrt(sublayout.width * sublayout.height * ASPECT)));
  const height = onGrid(width / ASPECT + 64);
  // The room is centred as far as it can be with the widest node in it.
  const x = Math.max(
    widest.x + widest.width - width,
    Math.min(widest.x, onGrid((sublayout.width - width) / 2)),
  );
  EdgeShortener.ofCards(rects, indexEdges(edges)).moveInto({
    x,
    y: onGrid((sublayout.height - height) / 2),
    width,
    height,
  });
  const result = sublayoutOf(rects);
  return screenWidth(result) < 0.92 * screenWidth(sublayout) ? result : sublayout;
}

/** The width of screen that one cluster may take. */
function roomFor(members: readonly Size[]): number {
  const largest = members.reduce((max, size) => Math.max(max, screenWidth(size)), 0);
  // One cluster may take more than its share of room, to stay whole. Among several, that would leave a strip.
  const slack = members.length > MAX_IN_A_SMALL_GROUP ? 1.2 : 1.6;
  return Math.max(slack * Math.sqrt(areaOf(members, 64) * ASPECT), largest + 480);
}

/** Arranges the children of one box, or the top level, in the shape of a screen. */
export function layOutSiblings(
  ids: readonly NodeId[],
  edges: readonly LayoutEdge[],
  { sizes, edgesAt, onLaidOut }: LayoutContext,
): Sublayout {
  const room = roomFor(ids.flatMap((id) => sizes.get(id) ?? []));
  const strong = edges.filter(({ faint }) => !faint);
  const edgeEnds = ids.flatMap((id) => edgesAt.get(id) ?? []).length;
  const gap = GAP.min + GAP.forAnEdge * Math.min(GAP.maxEdges, Math.ceil(edgeEnds / ids.length));
  const limits = ids.length > MAX_IN_A_SMALL_GROUP ? CLUSTER_LIMITS.large : CLUSTER_LIMITS.small;
  const splits = limits.map((limit) => clustersOf(ids, strong, limit));
  const distinct = splits.filter((split, index) => split.length !== splits[index - 1]?.length);
  const attempts = distinct.map((clusters) => {
    const sublayouts = clusters.flatMap((cluster) => {
      onLaidOut(cluster.length / distinct.length);
      return sublayoutsOf(cluster, strong, sizes, room);
    });
    return reshaped(packed(sublayouts, edges, sizes, gap), strong, sizes);
  });
  return clearest(attempts, strong, sizes);
}
