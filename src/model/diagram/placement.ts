import type { Point } from "../document";
import { boxAround, contentsCorner } from "./box";
import { freeSpots, placesAround } from "./free-spots";
import {
  boundsOf,
  centreOf,
  difference,
  distance,
  encloses,
  GRID,
  inflated,
  onGrid,
  ORIGIN,
  overlaps,
  type Rect,
  rectAt,
  shifted,
} from "./geometry";
import { ancestry, subtree } from "./nodes";
import { RectIndex } from "./rect-index";
import { originOf, type Placement, type Placements, type Scene, sceneOf } from "./scene";
import { snap } from "./snapping";
import type { Diagram, DiagramNode, NodeId } from "./types";

export interface Surroundings {
  /** The part of the canvas that the user sees. */
  readonly inView?: Rect | undefined;
  /** Where nodes were a moment ago, perhaps in another box. */
  readonly before?: ReadonlyMap<NodeId, Rect> | undefined;
  readonly notes?: readonly Rect[];
}

/** Room for an edge and its label. */
const EDGE_ROOM = 152;
/** A new card gains rows as its form is filled in. */
const HEIGHT_WHEN_FILLED = 128;
const GAP = { dropped: 24, alone: 32, connected: 56 };
const SPOTS_TO_COMPARE = 24;
/** In pixels of distance: what it is worth to stay clear of the user's placing, to push nothing, and to be in view. */
const PENALTY = { anchored: 1e6, push: 5000, outOfView: 600 };

/** The nodes placed so far, as new ones are added one by one. */
interface Site extends Surroundings, Pick<Scene, "diagram" | "anchored"> {
  readonly rects: Map<NodeId, Rect>;
}

/** A node that needs a place, and the box that it goes in. */
type Newcomer = Pick<DiagramNode, "id" | "parent">;

function siblingsOf({ diagram }: Site, { id, parent }: Newcomer): NodeId[] {
  const ids = parent === undefined ? diagram.roots : (diagram.nodes.get(parent)?.children ?? []);
  return ids.filter((other) => other !== id);
}

function siblingRects(site: Site, node: Newcomer): Rect[] {
  return siblingsOf(site, node).flatMap((id) => site.rects.get(id) ?? []);
}

/** Beside what the node refers to, or what refers to it; failing that, in its box or in view. */
function wantedPlace(site: Site, node: DiagramNode, rect: Rect): Point {
  const box = node.parent === undefined ? undefined : site.rects.get(node.parent);
  const before = site.before?.get(node.id);
  if (before && (!box || overlaps(box, before))) return before;
  const edges = (site.diagram.edgesAt.get(node.id) ?? []).toSorted(
    (a, b) => Number(a.faint) - Number(b.faint),
  );
  for (const { from, to } of edges) {
    const other = site.rects.get(from === node.id ? to : from);
    if (!other || (box && !encloses(box, other))) continue;
    return {
      x: from === node.id ? other.x - rect.width - EDGE_ROOM : other.x + other.width + EDGE_ROOM,
      y: other.y,
    };
  }
  if (box) return contentsCorner(box);
  return difference(
    centreOf(site.inView ?? boundsOf(siblingRects(site, node))),
    centreOf(rectAt(0, 0, rect)),
  );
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

/** The free places near `wanted`; and in a box, one on each side of its contents, however far that is. */
function spotsAmong(obstacles: readonly Rect[], node: Newcomer, wanted: Rect, gap: number): Rect[] {
  const index = new RectIndex<Rect>();
  for (const obstacle of obstacles) index.add(obstacle, obstacle);
  const near = freeSpots(wanted, (area) => index.overlapping(area), { most: SPOTS_TO_COMPARE, gap });
  if (node.parent === undefined || obstacles.length === 0) return near;
  const contents = boundsOf(obstacles);
  return [...near, ...placesAround(rectAt(contents.x, contents.y, wanted), contents, gap)];
}

function cheapest(site: Site, node: Newcomer, wanted: Rect, spots: readonly Rect[]): Rect {
  const costed = spots.map((spot) => ({ spot, cost: distance(spot, wanted) + costOf(site, node, spot) }));
  return costed.sort((a, b) => a.cost - b.cost)[0]?.spot ?? wanted;
}

function bestSpot(site: Site, node: DiagramNode, rect: Rect): Rect {
  const { x, y } = wantedPlace(site, node, rect);
  const wanted = rectAt(onGrid(x), onGrid(y), rect);
  const filled = (own: Rect): Rect =>
    node.parent === undefined ? { ...own, height: Math.max(own.height, HEIGHT_WHEN_FILLED) } : own;
  const notes = (site.notes ?? []).filter((note) => node.parent === undefined || overlaps(note, wanted));
  const obstacles = [...siblingRects(site, node).map(filled), ...notes];
  const gap = site.diagram.edgesAt.has(node.id) ? GAP.connected : GAP.alone;
  const spots = spotsAmong(obstacles, node, filled(wanted), gap).map((spot) => rectAt(spot.x, spot.y, rect));
  return cheapest(site, node, wanted, spots);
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
  const box = node.parent === undefined ? undefined : scene.rects.get(node.parent);
  const siblings = siblingRects(site, node);
  const first = box ? contentsCorner(box) : { x: -Infinity, y: -Infinity };
  const corner = box && siblings.length === 0 ? first : dropped;
  const wanted = rectAt(Math.max(corner.x, first.x), Math.max(corner.y, first.y), dropped);
  const isHemmedIn = (spot: Rect): boolean =>
    pressedBy(site, node, spot).some((id) => scene.anchored.has(id));
  const isFree = siblings.every((other) => !overlaps(inflated(wanted, GAP.dropped - 1), other));
  if (isFree && !isHemmedIn(wanted)) return { rect: wanted, hemmedIn: false };
  const linedUp = { ...wanted, ...snap(wanted, siblings, GAP.alone).position };
  const rect = cheapest(site, node, linedUp, spotsAmong(siblings, node, linedUp, GAP.dropped));
  return { rect, hemmedIn: isHemmedIn(rect) };
}
