import type { Point } from "../document";
import { BOX, boxAround } from "./box";
import { freeSpots } from "./free-spots";
import {
  boundsOf,
  centreOf,
  difference,
  distance,
  encloses,
  inflated,
  onGrid,
  overlaps,
  type Rect,
  shifted,
} from "./geometry";
import { ancestry, subtree } from "./nodes";
import { RectIndex } from "./rect-index";
import { originOf, type Placements, type Scene, sceneOf } from "./scene";
import type { Diagram, DiagramNode, NodeId } from "./types";

export interface Surroundings {
  /** The part of the canvas that the user sees. */
  readonly inView?: Rect | undefined;
  /** Where nodes were a moment ago, perhaps in another box. */
  readonly before?: ReadonlyMap<NodeId, Rect> | undefined;
}

/** Room for an edge and its label. */
const EDGE_ROOM = 152;
/** A new card gains rows as its form is filled in. */
const HEIGHT_WHEN_FILLED = 128;
const GAP = { alone: 32, connected: 56 };
const SPOTS_TO_COMPARE = 24;
/** In pixels of distance: what it is worth to push no neighbour aside, and to be in view. */
const PENALTY = { push: 5000, outOfView: 600 };

/** The nodes placed so far, as new ones are added one by one. */
interface Site extends Surroundings {
  readonly diagram: Diagram;
  readonly rects: Map<NodeId, Rect>;
}

function childRects({ diagram, rects }: Site, box: NodeId | undefined, except?: NodeId): Rect[] {
  const ids = box === undefined ? diagram.roots : (diagram.nodes.get(box)?.children ?? []);
  return ids.flatMap((id) => (id === except ? [] : (rects.get(id) ?? [])));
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
  if (box) return { x: box.x + BOX.padding, y: box.y + BOX.header + BOX.gap };
  return difference(
    centreOf(site.inView ?? boundsOf(childRects(site, undefined))),
    centreOf({ ...rect, x: 0, y: 0 }),
  );
}

/** The boxes around a node as they would be with the node at `spot`. */
function grownBoxes(site: Site, node: DiagramNode, spot: Rect): [DiagramNode, Rect][] {
  let inner = { id: node.id, rect: spot };
  return ancestry(site.diagram.nodes, node.parent).map((box) => {
    inner = { id: box.id, rect: boxAround(boundsOf([inner.rect, ...childRects(site, box.id, inner.id)])) };
    return [box, inner.rect];
  });
}

function costOf(site: Site, node: DiagramNode, spot: Rect): number {
  const pushes = grownBoxes(site, node, spot).filter(([box, rect]) =>
    childRects(site, box.parent, box.id).some((other) => overlaps(inflated(rect, 8), other)),
  );
  const outOfView = site.inView !== undefined && !encloses(site.inView, spot);
  return pushes.length * PENALTY.push + Number(outOfView) * PENALTY.outOfView;
}

function bestSpot(site: Site, node: DiagramNode, rect: Rect): Rect {
  const { x, y } = wantedPlace(site, node, rect);
  const wanted = { x: onGrid(x), y: onGrid(y), width: rect.width, height: rect.height };
  const grows = ({ height }: Rect): number =>
    node.parent === undefined ? Math.max(height, HEIGHT_WHEN_FILLED) : height;
  const siblings = new RectIndex<Rect>();
  for (const other of childRects(site, node.parent))
    siblings.add({ ...other, height: grows(other) }, { ...other, height: grows(other) });
  const obstaclesIn = (area: Rect): Rect[] => siblings.overlapping(area);
  const costed = freeSpots({ ...wanted, height: grows(wanted) }, obstaclesIn, {
    most: SPOTS_TO_COMPARE,
    gap: site.diagram.edgesAt.has(node.id) ? GAP.connected : GAP.alone,
  }).map((free) => {
    const spot = { ...free, height: rect.height };
    return { spot, cost: distance(spot, wanted) + costOf(site, node, spot) };
  });
  return costed.sort((a, b) => a.cost - b.cost)[0]?.spot ?? wanted;
}

/** A node on its own at the origin, with whatever in it has a placement. */
function alone(diagram: Diagram, node: DiagramNode, placements: Map<NodeId, Point>): Scene {
  const members = subtree(diagram.nodes, node.id).flatMap((id) => diagram.nodes.get(id) ?? []);
  const nodes = new Map(members.map((member) => [member.id, member]));
  return sceneOf({ ...diagram, nodes, roots: [node.id] }, placements.set(node.id, { x: 0, y: 0 }));
}

/** Finds a free place for each node that has none, moving no other, and returns only those places. */
export function placeNew(
  diagram: Diagram,
  known: Placements,
  surroundings: Surroundings,
): Map<NodeId, Point> {
  const placed = new Map<NodeId, Point>();
  const missing = [...diagram.nodes.values()].filter(({ id }) => !known.has(id));
  if (missing.length === 0) return placed;
  const scene = sceneOf(diagram, known);
  const site: Site = { ...surroundings, diagram, rects: new Map(scene.rects) };
  const origins = new Map(scene.origins);
  const scratch = new Map<NodeId, Point>(known);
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
