import { onGrid, ORIGIN, type Rect, type Size } from "../geometry";
import type { NodeId } from "../types";
import { clustersOf } from "./clusters";
import { layered } from "./layered";
import { pack } from "./pack";
import { pieceOf } from "./squeeze";
import { Tightener, wiresByEnd } from "./tighten";
import type { Piece, Sizes, Wire } from "./types";

/** The shape of the canvas on a usual screen. */
const ASPECT = 1.3;
/** Beyond this many cards, layers get too long to follow, and slow to compute. */
const MOST_IN_A_CLUSTER = 24;
/** The more edges a card has, the more room they need to get out. */
const GAP = { least: 32, forAnEdge: 16, mostEdges: 3 };
const WIDEST = 1.65;
const MOST_TO_RESHAPE = 60;
const WIDTHS_TO_TRY = [1, 0.9, 1.1, 0.8, 1.25, 1.4, 0.65, 1.6];

/** The width of the smallest screen that shows all of it. */
function screenWidth({ width, height }: Size): number {
  return Math.max(width, height * ASPECT);
}

function areaOf(sizes: Iterable<Size | undefined>, gap: number): number {
  let area = 0;
  for (const size of sizes) area += size ? (size.width + gap) * (size.height + gap) : 0;
  return area;
}

function within(wires: readonly Wire[], ids: readonly NodeId[]): Wire[] {
  const members = new Set(ids);
  return wires.filter(({ from, to }) => members.has(from) && members.has(to));
}

/** What the layout of every box shares. */
interface Ground {
  readonly sizes: Sizes;
  /** Each node's edges to anywhere, in its box or out of it. */
  readonly wiresAt: ReadonlyMap<NodeId, readonly Wire[]>;
  readonly onLaidOut: (nodes: number) => void;
}

/** Lays out each cluster, and splits again any that wouldn't fit on a screen of width `room`. */
function piecesOf(
  clusters: readonly NodeId[][],
  wires: readonly Wire[],
  sizes: Sizes,
  room: number,
): Piece[] {
  return clusters.flatMap((cluster) => {
    const [first] = cluster;
    if (cluster.length === 1 && first) {
      return [{ width: 0, height: 0, ...sizes.get(first), positions: new Map([[first, { x: 0, y: 0 }]]) }];
    }
    const inner = within(wires, cluster);
    const [across, down] = [layered(cluster, inner, sizes, "LR"), layered(cluster, inner, sizes, "TB")];
    const piece = screenWidth(down) * 1.1 < screenWidth(across) ? down : across;
    if (screenWidth(piece) <= room) return [piece];
    return piecesOf(clustersOf(cluster, inner, Math.floor(cluster.length * 0.6)), inner, sizes, room);
  });
}

/** Arranges the children of one box, or the top level, in the shape of a screen. */
export function layOutSiblings(
  ids: readonly NodeId[],
  wires: readonly Wire[],
  { sizes, wiresAt, onLaidOut }: Ground,
): Piece {
  const members = ids.flatMap((id) => sizes.get(id) ?? []);
  const largest = members.reduce((most, size) => Math.max(most, screenWidth(size)), 0);
  // One cluster may take more than its share of room, to stay whole. Among several, that would leave a strip.
  const slack = ids.length <= 2 * MOST_IN_A_CLUSTER ? 1.6 : 1.2;
  const room = Math.max(slack * Math.sqrt(areaOf(members, 64) * ASPECT), largest + 480);
  const strong = wires.filter(({ faint }) => !faint);
  const pieces = clustersOf(ids, strong, MOST_IN_A_CLUSTER).flatMap((cluster) => {
    onLaidOut(cluster.length);
    return piecesOf([cluster], strong, sizes, room);
  });
  pieces.sort((a, b) => sizeClass(b) - sizeClass(a));
  const edgeEnds = ids.flatMap((id) => wiresAt.get(id) ?? []).length;
  const gap = GAP.least + GAP.forAnEdge * Math.min(GAP.mostEdges, Math.ceil(edgeEnds / ids.length));
  const ideal = Math.sqrt(areaOf(pieces, gap) * ASPECT);
  const widest = pieces.reduce((most, piece) => Math.max(most, piece.width), 0);
  const cost = (piece: Piece): number => screenWidth(piece) + 0.1 * Math.sqrt(piece.width * piece.height);
  const packed = WIDTHS_TO_TRY.map((factor) =>
    pack(pieces, Math.max(widest, ideal * factor), { sizes, wires, gap }),
  ).reduce((best, other) => (cost(other) < cost(best) ? other : best));
  return ids.length <= MOST_TO_RESHAPE && strong.length > 0 ? reshaped(packed, strong, sizes) : packed;
}

/** Layers of wide cards come out wide. This brings the cards at the far ends in, above and below the rest. */
function reshaped(piece: Piece, wires: readonly Wire[], sizes: Sizes): Piece {
  if (piece.width / piece.height < WIDEST) return piece;
  const rects = new Map(
    [...piece.positions].map(([id, at]): [NodeId, Rect] => [
      id,
      { width: 0, height: 0, ...sizes.get(id), ...at },
    ]),
  );
  const widest = Math.max(...[...rects.values()].map(({ width }) => width));
  const width = Math.max(widest, onGrid(Math.sqrt(piece.width * piece.height * ASPECT)));
  const height = onGrid(width / ASPECT + 64);
  const largest = [...rects.values()].find((rect) => rect.width === widest) ?? ORIGIN;
  const x = Math.max(largest.x + widest - width, Math.min(largest.x, onGrid((piece.width - width) / 2)));
  const room = { x, y: onGrid((piece.height - height) / 2), width, height };
  new Tightener(new Map([...rects.keys()].map((id) => [id, [id]])), rects, wiresByEnd(wires)).moveInto(room);
  const result = pieceOf(rects);
  return screenWidth(result) < 0.92 * screenWidth(piece) ? result : piece;
}

/** Large pieces go first. Those of about one size keep the order of the files, which usually means something. */
function sizeClass({ width, height }: Size): number {
  return Math.round(Math.log2(Math.max(width * height, 256 * 160)) * 2);
}
