import type { Point } from "../../io/document";
import { boxAround, contentsCorner } from "../blocks/box";
import { ancestry, subtree } from "../blocks/nodes";
import type { Diagram, DiagramNode, NodeId } from "../blocks/types";
import { freeSpots, placesAround } from "../geometry/free-spots";
import {
  boundsOf,
  centreOf,
  difference,
  distance,
  encloses,
  GRID,
  inflated,
  ORIGIN,
  onGrid,
  overlaps,
  type Rect,
  rectAt,
  shifted,
} from "../geometry/geometry";
import { RectIndex } from "../geometry/rect-index";
import { snap } from "../geometry/snapping";
import { originOf, type Placement, type Placements, type Scene, sceneOf } from "./scene";

export interface PlacementHints {
  /** The part of the canvas that the user sees. */
  readonly inView?: Rect | undefined;
  /** Where nodes were a moment ago, perhaps in another box. */
  readonly before?: ReadonlyMap<NodeId, Rect> | undefined;
  readonly notes?: readonly Rect[];
}

/** Room for an edge and its label. */
const EDGE_ROOM = { across: 152, down: 72 };
/** A new card gains rows as its form is filled in. */
const HEIGHT_WHEN_FILLED = 128;
const GAP = { dropped: 24, alone: 32, connected: 56 };
const SPOTS_TO_COMPARE = 24;
/** In pixels of distance: the cost of pushing a node that the user placed, of pushing any other, and so on. */
const PENALTY = { anchored: 1e6, push: 5000, outOfView: 600, laterChoice: 40 };

/** The nodes placed so far, as new ones are added one by one. */
interface PartialScene extends PlacementHints, Pick<Scene, "diagram" | "anchored"> {
  readonly rects: Map<NodeId, Rect>;
}

/** A node that needs a place, and the box that it goes in. */
type NewNode = Pick<DiagramNode, "id" | "parent">;

function boxOf({ rects }: PartialScene, { parent }: NewNode): Rect | undefined {
  return parent === undefined ? undefined : rects.get(parent);
}

function siblingsOf({ diagram }: PartialScene, { id, parent }: NewNode): NodeId[] {
  const ids = parent === undefined ? diagram.roots : (diagram.nodes.get(parent)?.children ?? []);
  return ids.filter((other) => other !== id);
}

function siblingRects(partial: PartialScene, node: NewNode): Rect[] {
  return siblingsOf(partial, node).flatMap((id) => partial.rects.get(id) ?? []);
}

/** The node that a new one should lie beside: the card that it folds into, or else one at the other end of an edge. */
function closestRelative(
  partial: PartialScene,
  node: DiagramNode,
  box: Rect | undefined,
): { rect: Rect; isTarget: boolean } | undefined {
  const { edgesAt, nodes } = partial.diagram;
  const ends = (edgesAt.get(node.id) ?? []).flatMap(({ from, to, faint }) => {
    const id = from === node.id ? to : from;
    const rect = partial.rects.get(id);
    const rank = nodes.get(id)?.auxiliaries.includes(node.id) ? 0 : faint ? 2 : 1;
    return rect && (!box || encloses(box, rect)) ? [{ rect, isTarget: id === to, rank }] : [];
  });
  return ends.sort((a, b) => a.rank - b.rank)[0];
}

/** Where a node was, or each side of its partner, the best first; failing that, in its box or in view. */
function wantedPlaces(partial: PartialScene, node: DiagramNode, rect: Rect): Point[] {
  const box = boxOf(partial, node);
  const before = partial.before?.get(node.id);
  if (before && (!box || overlaps(box, before))) return [before];
  const relative = closestRelative(partial, node, box);
  if (relative) {
    const { x, y, width, height } = relative.rect;
    const [left, right] = [
      { x: x - rect.width - EDGE_ROOM.across, y },
      { x: x + width + EDGE_ROOM.across, y },
    ];
    const [below, above] = [
      { x, y: y + height + EDGE_ROOM.down },
      { x, y: y - rect.height - EDGE_ROOM.down },
    ];
    return [...(relative.isTarget ? [left, right] : [right, left]), below, above];
  }
  if (box) return [contentsCorner(box)];
  const middle = centreOf(partial.inView ?? boundsOf(siblingRects(partial, node)));
  return [difference(middle, centreOf(rectAt(0, 0, rect)))];
}

/** The boxes around a node as they would be with the node at `spot`. */
function grownBoxes(partial: PartialScene, node: NewNode, spot: Rect): [DiagramNode, Rect][] {
  let inner = { node, rect: spot };
  return ancestry(partial.diagram.nodes, node.parent).map((box) => {
    inner = { node: box, rect: boxAround(boundsOf([inner.rect, ...siblingRects(partial, inner.node)])) };
    return [box, inner.rect];
  });
}

/** The neighbours that the boxes around a node would grow into. */
function pushedNeighbours(partial: PartialScene, node: NewNode, spot: Rect): NodeId[] {
  return grownBoxes(partial, node, spot).flatMap(([box, rect]) => {
    const reach = inflated(rect, GRID);
    return siblingsOf(partial, box).filter((id) => {
      const other = partial.rects.get(id);
      return other !== undefined && overlaps(reach, other);
    });
  });
}

function costOf(partial: PartialScene, node: NewNode, spot: Rect): number {
  const outOfView = partial.inView !== undefined && !encloses(partial.inView, spot);
  return pushedNeighbours(partial, node, spot).reduce(
    (cost, id) => cost + (partial.anchored.has(id) ? PENALTY.anchored : PENALTY.push),
    outOfView ? PENALTY.outOfView : 0,
  );
}

/** The free places near the wanted ones; and in a box, one on each side of its contents, however far that is. */
function spotsAmong(obstacles: readonly Rect[], node: NewNode, wanted: readonly Rect[], gap: number): Rect[] {
  const index = new RectIndex<Rect>();
  for (const obstacle of obstacles) index.add(obstacle, obstacle);
  const search = { max: SPOTS_TO_COMPARE / wanted.length, gap };
  const near = wanted.flatMap((place) => freeSpots(place, (area) => index.overlapping(area), search));
  const [size] = wanted;
  if (node.parent === undefined || obstacles.length === 0 || !size) return near;
  const contents = boundsOf(obstacles);
  return [...near, ...placesAround(rectAt(contents.x, contents.y, size), contents, gap)];
}

/** The spot that lies nearest one of the wanted places, disturbs least, and makes its box grow least. */
function cheapest(
  partial: PartialScene,
  node: NewNode,
  wanted: readonly Rect[],
  spots: readonly Rect[],
): Rect | undefined {
  const box = boxOf(partial, node);
  const costed = spots.map((spot) => {
    const away = Math.min(...wanted.map((place, rank) => distance(spot, place) + rank * PENALTY.laterChoice));
    const grown = box && boundsOf([box, boxAround(spot)]);
    const growth = box && grown ? grown.width - box.width + grown.height - box.height : 0;
    return { spot, cost: away + growth + costOf(partial, node, spot) };
  });
  return costed.sort((a, b) => a.cost - b.cost)[0]?.spot;
}

function bestSpot(partial: PartialScene, node: DiagramNode, rect: Rect): Rect {
  const wanted = wantedPlaces(partial, node, rect).map(({ x, y }) => rectAt(onGrid(x), onGrid(y), rect));
  const filled = (own: Rect): Rect =>
    node.parent === undefined ? { ...own, height: Math.max(own.height, HEIGHT_WHEN_FILLED) } : own;
  const box = boxOf(partial, node);
  const notes = (partial.notes ?? []).filter((note) => !box || overlaps(note, box));
  const obstacles = [...siblingRects(partial, node).map(filled), ...notes];
  const gap = partial.diagram.edgesAt.has(node.id) ? GAP.connected : GAP.alone;
  const spots = spotsAmong(obstacles, node, wanted.map(filled), gap).map(({ x, y }) => rectAt(x, y, rect));
  return cheapest(partial, node, wanted, spots) ?? rect;
}

/** A node on its own at the origin, with whatever in it has a placement. */
function alone(diagram: Diagram, node: DiagramNode, placements: Map<NodeId, Placement>): Scene {
  const members = subtree(diagram.nodes, node.id).flatMap((id) => diagram.nodes.get(id) ?? []);
  const nodes = new Map(members.map((member) => [member.id, member]));
  return sceneOf({ ...diagram, nodes, roots: [node.id] }, placements.set(node.id, ORIGIN));
}

/** Finds a free place for each node that has none, and returns only those places. */
export function placeNew(diagram: Diagram, known: Placements, hints: PlacementHints): Map<NodeId, Point> {
  const placed = new Map<NodeId, Point>();
  const missing = [...diagram.nodes.values()].filter(({ id }) => !known.has(id));
  if (missing.length === 0) return placed;
  const scene = sceneOf(diagram, known);
  const partial: PartialScene = { ...hints, ...scene, rects: new Map(scene.rects) };
  const origins = new Map(scene.origins);
  const scratch = new Map(known);
  for (const node of missing) {
    const own = alone(diagram, node, scratch);
    const spot = bestSpot(partial, node, own.bounds);
    const position = difference(spot, own.bounds);
    for (const [box, rect] of grownBoxes(partial, node, spot)) partial.rects.set(box.id, rect);
    for (const [id, rect] of own.rects) partial.rects.set(id, shifted(rect, position));
    for (const [id, origin] of own.origins) origins.set(id, shifted(origin, position));
    placed.set(node.id, difference(position, originOf({ origins }, node.parent)));
  }
  return placed;
}

export interface DropPosition {
  readonly rect: Rect;
  /** Its box has no room that doesn't reach something that the user placed. */
  readonly lacksRoom: boolean;
}

/** Where a node ends up when it is dropped into an open box, or on the canvas: under the header, and on nothing. */
export function dropPositionOf(scene: Scene, node: NewNode, dropped: Rect): DropPosition {
  const partial: PartialScene = { ...scene, rects: new Map(scene.rects) };
  partial.rects.delete(node.id);
  const box = boxOf(partial, node);
  const siblings = siblingRects(partial, node);
  const first = box ? contentsCorner(box) : { x: -Infinity, y: -Infinity };
  const corner = box && siblings.length === 0 ? first : dropped;
  const wanted = rectAt(Math.max(corner.x, first.x), Math.max(corner.y, first.y), dropped);
  const pushesAnchored = (spot: Rect): boolean =>
    pushedNeighbours(partial, node, spot).some((id) => scene.anchored.has(id));
  const isFree = siblings.every((other) => !overlaps(inflated(wanted, GAP.dropped - 1), other));
  if (isFree && !pushesAnchored(wanted)) return { rect: wanted, lacksRoom: false };
  const linedUp = { ...wanted, ...snap(wanted, siblings, GAP.alone).position };
  const rect =
    cheapest(partial, node, [linedUp], spotsAmong(siblings, node, [linedUp], GAP.dropped)) ?? wanted;
  return { rect, lacksRoom: pushesAnchored(rect) };
}
