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

export interface Surroundings {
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
/** In pixels of distance: what it is worth to stay clear of the user's placing, to push nothing, and so on. */
const PENALTY = { anchored: 1e6, push: 5000, outOfView: 600, laterChoice: 40 };

/** The nodes placed so far, as new ones are added one by one. */
interface Site extends Surroundings, Pick<Scene, "diagram" | "anchored"> {
  readonly rects: Map<NodeId, Rect>;
}

/** A node that needs a place, and the box that it goes in. */
type Newcomer = Pick<DiagramNode, "id" | "parent">;

function boxOf({ rects }: Site, { parent }: Newcomer): Rect | undefined {
  return parent === undefined ? undefined : rects.get(parent);
}

function siblingsOf({ diagram }: Site, { id, parent }: Newcomer): NodeId[] {
  const ids = parent === undefined ? diagram.roots : (diagram.nodes.get(parent)?.children ?? []);
  return ids.filter((other) => other !== id);
}

function siblingRects(site: Site, node: Newcomer): Rect[] {
  return siblingsOf(site, node).flatMap((id) => site.rects.get(id) ?? []);
}

/** The node that a new one should lie beside: the card that it folds into, or else one at the other end of an edge. */
function partnerOf(
  site: Site,
  node: DiagramNode,
  box: Rect | undefined,
): { rect: Rect; isTarget: boolean } | undefined {
  const { edgesAt, nodes } = site.diagram;
  const ends = (edgesAt.get(node.id) ?? []).flatMap(({ from, to, faint }) => {
    const id = from === node.id ? to : from;
    const rect = site.rects.get(id);
    const rank = nodes.get(id)?.glue.includes(node.id) ? 0 : faint ? 2 : 1;
    return rect && (!box || encloses(box, rect)) ? [{ rect, isTarget: id === to, rank }] : [];
  });
  return ends.sort((a, b) => a.rank - b.rank)[0];
}

/** Where a node was, or each side of its partner, the best first; failing that, in its box or in view. */
function wantedPlaces(site: Site, node: DiagramNode, rect: Rect): Point[] {
  const box = boxOf(site, node);
  const before = site.before?.get(node.id);
  if (before && (!box || overlaps(box, before))) return [before];
  const partner = partnerOf(site, node, box);
  if (partner) {
    const { x, y, width, height } = partner.rect;
    const [left, right] = [
      { x: x - rect.width - EDGE_ROOM.across, y },
      { x: x + width + EDGE_ROOM.across, y },
    ];
    const [below, above] = [
      { x, y: y + height + EDGE_ROOM.down },
      { x, y: y - rect.height - EDGE_ROOM.down },
    ];
    return [...(partner.isTarget ? [left, right] : [right, left]), below, above];
  }
  if (box) return [contentsCorner(box)];
  const middle = centreOf(site.inView ?? boundsOf(siblingRects(site, node)));
  return [difference(middle, centreOf(rectAt(0, 0, rect)))];
}

/** The boxes around a node as they would be with the node at `spot`. */
function grownBoxes(site: Site, node: Newcomer, spot: Rect): [DiagramNode, Rect][] {
  let inner = { node, rect: spot };
  return ancestry(site.diagram.nodes, node.parent).map((box) => {
    inner = { node: box, rect: boxAround(boundsOf([inner.rect, ...siblingRects(site, inner.node)])) };
    return [box, inner.rect];
  });
}

/** The neighbours that the boxes around a node would grow into. */
function pressedBy(site: Site, node: Newcomer, spot: Rect): NodeId[] {
  return grownBoxes(site, node, spot).flatMap(([box, rect]) => {
    const reach = inflated(rect, GRID);
    return siblingsOf(site, box).filter((id) => {
      const other = site.rects.get(id);
      return other !== undefined && overlaps(reach, other);
    });
  });
}

function costOf(site: Site, node: Newcomer, spot: Rect): number {
  const outOfView = site.inView !== undefined && !encloses(site.inView, spot);
  return pressedBy(site, node, spot).reduce(
    (cost, id) => cost + (site.anchored.has(id) ? PENALTY.anchored : PENALTY.push),
    outOfView ? PENALTY.outOfView : 0,
  );
}

/** The free places near the wanted ones; and in a box, one on each side of its contents, however far that is. */
function spotsAmong(
  obstacles: readonly Rect[],
  node: Newcomer,
  wanted: readonly Rect[],
  gap: number,
): Rect[] {
  const index = new RectIndex<Rect>();
  for (const obstacle of obstacles) index.add(obstacle, obstacle);
  const search = { most: SPOTS_TO_COMPARE / wanted.length, gap };
  const near = wanted.flatMap((place) => freeSpots(place, (area) => index.overlapping(area), search));
  const [size] = wanted;
  if (node.parent === undefined || obstacles.length === 0 || !size) return near;
  const contents = boundsOf(obstacles);
  return [...near, ...placesAround(rectAt(contents.x, contents.y, size), contents, gap)];
}

/** The spot that lies nearest one of the wanted places, disturbs least, and makes its box grow least. */
function cheapest(
  site: Site,
  node: Newcomer,
  wanted: readonly Rect[],
  spots: readonly Rect[],
): Rect | undefined {
  const box = boxOf(site, node);
  const costed = spots.map((spot) => {
    const away = Math.min(...wanted.map((place, rank) => distance(spot, place) + rank * PENALTY.laterChoice));
    const grown = box && boundsOf([box, boxAround(spot)]);
    const growth = box && grown ? grown.width - box.width + grown.height - box.height : 0;
    return { spot, cost: away + growth + costOf(site, node, spot) };
  });
  return costed.sort((a, b) => a.cost - b.cost)[0]?.spot;
}

function bestSpot(site: Site, node: DiagramNode, rect: Rect): Rect {
  const wanted = wantedPlaces(site, node, rect).map(({ x, y }) => rectAt(onGrid(x), onGrid(y), rect));
  const filled = (own: Rect): Rect =>
    node.parent === undefined ? { ...own, height: Math.max(own.height, HEIGHT_WHEN_FILLED) } : own;
  const box = boxOf(site, node);
  const notes = (site.notes ?? []).filter((note) => !box || overlaps(note, box));
  const obstacles = [...siblingRects(site, node).map(filled), ...notes];
  const gap = site.diagram.edgesAt.has(node.id) ? GAP.connected : GAP.alone;
  const spots = spotsAmong(obstacles, node, wanted.map(filled), gap).map(({ x, y }) => rectAt(x, y, rect));
  return cheapest(site, node, wanted, spots) ?? rect;
}

/** A node on its own at the origin, with whatever in it has a placement. */
function alone(diagram: Diagram, node: DiagramNode, placements: Map<NodeId, Placement>): Scene {
  const members = subtree(diagram.nodes, node.id).flatMap((id) => diagram.nodes.get(id) ?? []);
  const nodes = new Map(members.map((member) => [member.id, member]));
  return sceneOf({ ...diagram, nodes, roots: [node.id] }, placements.set(node.id, ORIGIN));
}

/** Finds a free place for each node that has none, and returns only those places. */
export function placeNew(
  diagram: Diagram,
  known: Placements,
  surroundings: Surroundings,
): Map<NodeId, Point> {
  const placed = new Map<NodeId, Point>();
  const missing = [...diagram.nodes.values()].filter(({ id }) => !known.has(id));
  if (missing.length === 0) return placed;
  const scene = sceneOf(diagram, known);
  const site: Site = { ...surroundings, ...scene, rects: new Map(scene.rects) };
  const origins = new Map(scene.origins);
  const scratch = new Map(known);
  for (const node of missing) {
    const own = alone(diagram, node, scratch);
    const spot = bestSpot(site, node, own.bounds);
    const position = difference(spot, own.bounds);
    for (const [box, rect] of grownBoxes(site, node, spot)) site.rects.set(box.id, rect);
    for (const [id, rect] of own.rects) site.rects.set(id, shifted(rect, position));
    for (const [id, origin] of own.origins) origins.set(id, shifted(origin, position));
    placed.set(node.id, difference(position, originOf({ origins }, node.parent)));
  }
  return placed;
}

export interface Landing {
  readonly rect: Rect;
  /** Its box has no room that doesn't reach something that the user placed. */
  readonly hemmedIn: boolean;
}

/** Where a node comes to rest when it is dropped into an open box, or on the canvas: under the header, and on nothing. */
export function landingOf(scene: Scene, node: Newcomer, dropped: Rect): Landing {
  const site: Site = { ...scene, rects: new Map(scene.rects) };
  site.rects.delete(node.id);
  const box = boxOf(site, node);
  const siblings = siblingRects(site, node);
  const first = box ? contentsCorner(box) : { x: -Infinity, y: -Infinity };
  const corner = box && siblings.length === 0 ? first : dropped;
  const wanted = rectAt(Math.max(corner.x, first.x), Math.max(corner.y, first.y), dropped);
  const isHemmedIn = (spot: Rect): boolean =>
    pressedBy(site, node, spot).some((id) => scene.anchored.has(id));
  const isFree = siblings.every((other) => !overlaps(inflated(wanted, GAP.dropped - 1), other));
  if (isFree && !isHemmedIn(wanted)) return { rect: wanted, hemmedIn: false };
  const linedUp = { ...wanted, ...snap(wanted, siblings, GAP.alone).position };
  const rect = cheapest(site, node, [linedUp], spotsAmong(siblings, node, [linedUp], GAP.dropped)) ?? wanted;
  return { rect, hemmedIn: isHemmedIn(rect) };
}
