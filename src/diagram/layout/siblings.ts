import type { NodeId } from "../blocks/types";
import { ORIGIN, onGrid, type Rect, type Size } from "../geometry/geometry";
import { clustersOf } from "./clusters";
import { layered } from "./layered";
import { pack } from "./pack";
import { pieceOf } from "./compact";
import { Tightener } from "./shorten-edges";
import type { Piece, Sizes, Wire } from "./types";
import { wiringOf } from "./edge-cost";

/** The shape of the canvas on a usual screen. */
const ASPECT = 1.3;
/** A box with more children than this has a large group. */
const MOST_IN_A_SMALL_GROUP = 48;
/**
 * The most cards in a cluster. Longer layers are hard to follow and slow to compute, and small clusters pack more
 * closely. Which suits a small group can only be found by trying.
 */
const CLUSTER_LIMITS = { small: [24, 10, 6], large: [16] };
/** The more edges a card has, the more room they need to get out. */
const GAP = { least: 32, forAnEdge: 16, mostEdges: 3 };
/** How many pixels of a screen's width it is worth to shorten the mean edge by one. */
const EDGE_WEIGHT = 2;
const WIDEST = 1.65;
const MOST_TO_RESHAPE = 60;
const WIDTHS_TO_TRY = [1, 0.9, 1.1, 0.8, 1.25, 1.4, 0.65, 1.6];

/** What the layout of every box shares. */
interface Ground {
  readonly sizes: Sizes;
  /** Each node's edges to anywhere, in its box or out of it. */
  readonly wiresAt: ReadonlyMap<NodeId, readonly Wire[]>;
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

/** Large pieces go first. Those of about one size keep the order of the files, which usually means something. */
function sizeClass({ width, height }: Size): number {
  return Math.round(Math.log2(Math.max(width * height, 256 * 160)) * 2);
}

function rectsOf({ positions }: Piece, sizes: Sizes): Map<NodeId, Rect> {
  return new Map([...positions].map(([id, at]) => [id, { width: 0, height: 0, ...sizes.get(id), ...at }]));
}

function cheapest(pieces: readonly Piece[], cost: (piece: Piece) => number): Piece {
  const costed = pieces.map((piece) => ({ piece, cost: pieces.length > 1 ? cost(piece) : 0 }));
  return costed.reduce((best, other) => (other.cost < best.cost ? other : best)).piece;
}

/** The one that best joins a small screen with short and uncrossed edges. */
function clearest(pieces: readonly Piece[], wires: readonly Wire[], sizes: Sizes): Piece {
  const wiring = wiringOf(wires);
  return cheapest(
    pieces,
    (piece) => screenWidth(piece) + EDGE_WEIGHT * Tightener.ofCards(rectsOf(piece, sizes), wiring).meanCost(),
  );
}

/** Lays out a cluster, and splits it again if it wouldn't fit on a screen of width `room`. */
function piecesOf(cluster: readonly NodeId[], wires: readonly Wire[], sizes: Sizes, room: number): Piece[] {
  const [first] = cluster;
  if (cluster.length === 1 && first)
    return [{ width: 0, height: 0, ...sizes.get(first), positions: new Map([[first, ORIGIN]]) }];
  const members = new Set(cluster);
  const inner = wires.filter(({ from, to }) => members.has(from) && members.has(to));
  const both = (["LR", "TB"] as const).map((direction) => layered(cluster, inner, sizes, direction));
  const piece = clearest(both, inner, sizes);
  if (screenWidth(piece) <= room) return [piece];
  const parts = clustersOf(cluster, inner, Math.floor(cluster.length * 0.6));
  return parts.flatMap((part) => piecesOf(part, inner, sizes, room));
}

function packed(pieces: readonly Piece[], wires: readonly Wire[], sizes: Sizes, gap: number): Piece {
  const inTurn = pieces.toSorted((a, b) => sizeClass(b) - sizeClass(a));
  const ideal = Math.sqrt(areaOf(pieces, gap) * ASPECT);
  const widest = pieces.reduce((most, piece) => Math.max(most, piece.width), 0);
  return cheapest(
    WIDTHS_TO_TRY.map((factor) => pack(inTurn, Math.max(widest, ideal * factor), { sizes, wires, gap })),
    (piece) => screenWidth(piece) + 0.1 * Math.sqrt(piece.width * piece.height),
  );
}

/** Layers of wide cards come out wide. This brings the cards at the far ends in, above and below the rest. */
function reshaped(piece: Piece, wires: readonly Wire[], sizes: Sizes): Piece {
  if (piece.width / piece.height < WIDEST || piece.positions.size > MOST_TO_RESHAPE || wires.length === 0)
    return piece;
  const rects = rectsOf(piece, sizes);
  const widest = [...rects.values()].reduce((most, rect) => (rect.width > most.width ? rect : most));
  const width = Math.max(widest.width, onGrid(Math.sqrt(piece.width * piece.height * ASPECT)));
  const height = onGrid(width / ASPECT + 64);
  // The room is centred as far as it can be with the widest node in it.
  const x = Math.max(widest.x + widest.width - width, Math.min(widest.x, onGrid((piece.width - width) / 2)));
  Tightener.ofCards(rects, wiringOf(wires)).moveInto({
    x,
    y: onGrid((piece.height - height) / 2),
    width,
    height,
  });
  const result = pieceOf(rects);
  return screenWidth(result) < 0.92 * screenWidth(piece) ? result : piece;
}

/** The width of screen that one cluster may take. */
function roomFor(members: readonly Size[]): number {
  const largest = members.reduce((most, size) => Math.max(most, screenWidth(size)), 0);
  // One cluster may take more than its share of room, to stay whole. Among several, that would leave a strip.
  const slack = members.length > MOST_IN_A_SMALL_GROUP ? 1.2 : 1.6;
  return Math.max(slack * Math.sqrt(areaOf(members, 64) * ASPECT), largest + 480);
}

/** Arranges the children of one box, or the top level, in the shape of a screen. */
export function layOutSiblings(
  ids: readonly NodeId[],
  wires: readonly Wire[],
  { sizes, wiresAt, onLaidOut }: Ground,
): Piece {
  const room = roomFor(ids.flatMap((id) => sizes.get(id) ?? []));
  const strong = wires.filter(({ faint }) => !faint);
  const edgeEnds = ids.flatMap((id) => wiresAt.get(id) ?? []).length;
  const gap = GAP.least + GAP.forAnEdge * Math.min(GAP.mostEdges, Math.ceil(edgeEnds / ids.length));
  const limits = ids.length > MOST_IN_A_SMALL_GROUP ? CLUSTER_LIMITS.large : CLUSTER_LIMITS.small;
  const splits = limits.map((limit) => clustersOf(ids, strong, limit));
  const distinct = splits.filter((split, index) => split.length !== splits[index - 1]?.length);
  const attempts = distinct.map((clusters) => {
    const pieces = clusters.flatMap((cluster) => {
      onLaidOut(cluster.length / distinct.length);
      return piecesOf(cluster, strong, sizes, room);
    });
    return reshaped(packed(pieces, wires, sizes, gap), strong, sizes);
  });
  return clearest(attempts, strong, sizes);
}
