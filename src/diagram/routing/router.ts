import type { Point } from "../../io/document";
import { BOX } from "../blocks/box";
import { labelSize } from "../blocks/edge-label";
import { ancestry } from "../blocks/nodes";
import type { DiagramEdge } from "../blocks/types";
import { boundsOf, GRID, inflated, overlaps, type Rect, sameRect } from "../geometry/geometry";
import { RectIndex } from "../geometry/rect-index";
import { nodesIn, rectOf, type Scene, solidPart } from "../scene/scene";
import { labelSpots, middleSpot, spotsBeside } from "./label-spots";
import { elbow, stretchesOf } from "./polyline";
import { type Side, searchRoute } from "./search";
import { Terrain } from "./cost-grid";

export interface Route {
  readonly points: readonly Point[];
  readonly label: Rect;
  /** The label found no free place, so it covers something. */
  readonly crowded: boolean;
}

/** In half steps of extra length, for each step. */
const TOLL = {
  card: 120,
  nearCard: 4,
  badges: 12,
  title: 16,
  foreignBox: 4,
  alongBorder: 6,
  sharedLane: 10,
  nearLane: 1,
  crossing: 6,
  label: 20,
};
/** How far a line may stray outside the rectangle that holds its ends. */
const DETOUR = 80;
/** The lattice gets coarser for a long edge. Past the last step, a plain elbow is drawn. */
const STEPS = [GRID, 2 * GRID];
const MOST_POINTS = 24_000;
/** The width of a node's usual badges. */
const BADGES = 80;

type Mark = { readonly rect: Rect; readonly edge: DiagramEdge; readonly isLabel: boolean };

/** A route that avoids nothing. It is cheap enough for every frame of a drag. */
export function directRoute(from: Rect, to: Rect, label: string): Route {
  const points = elbow(from, to);
  return { points, label: middleSpot(points, labelSize(label)), crowded: overlaps(from, to) };
}

/** Where a node's badges stand, if it has any. */
function badgeStrip({ x, y, width }: Rect): Rect {
  return { x: x + width - BADGES, y: y - 2 * GRID, width: BADGES, height: 2 * GRID };
}

/** All that a route covers. */
export function extentOfRoute({ points, label, crowded }: Route): Rect {
  return boundsOf([...stretchesOf(points), ...(crowded ? [] : [label])]);
}

/** Routes edges around cards and each other, when they are first asked for. */
export class Router {
  readonly #scene: Scene;
  readonly #routes = new Map<string, { edge: DiagramEdge; route: Route }>();
  readonly #marks = new RectIndex<Mark>();

  /** Keeps those of the previous routes that nothing has disturbed, so an edit redraws only its own edges. */
  constructor(scene: Scene, previous?: Router) {
    this.#scene = scene;
    if (!previous) return;
    const before = previous.#scene.rects;
    const moved = new RectIndex<true>();
    const movedIds = new Set<string>();
    for (const node of scene.diagram.nodes.values()) {
      const [old, rect] = [before.get(node.id), rectOf(scene, node.id)];
      if (old && sameRect(old, rect)) continue;
      moved.add(inflated(solidPart(scene, node), 1), true);
      movedIds.add(node.id);
    }
    for (const edge of scene.diagram.edges) {
      const old = previous.#routes.get(edge.id);
      if (!old || old.edge.label !== edge.label || movedIds.has(edge.from) || movedIds.has(edge.to)) continue;
      const covered = [old.route.label, ...stretchesOf(old.route.points)];
      if (covered.every((rect) => moved.overlapping(rect).length === 0)) this.#keep(edge, old.route);
    }
  }

  route(edge: DiagramEdge): Route {
    const known = this.#routes.get(edge.id);
    if (known) return known.route;
    const points = this.#line(edge);
    const size = labelSize(edge.label);
    const free = edge.faint
      ? undefined
      : (this.#freeSpot(labelSpots(points, size)) ?? this.#freeSpot(spotsBeside(points, size)));
    const route = { points, label: free ?? middleSpot(points, size), crowded: !free };
    this.#keep(edge, route);
    return route;
  }

  #keep(edge: DiagramEdge, route: Route): void {
    this.#routes.set(edge.id, { edge, route });
    for (const rect of stretchesOf(route.points))
      this.#marks.add(inflated(rect, 1), { rect, edge, isLabel: false });
    if (!route.crowded) this.#marks.add(route.label, { rect: route.label, edge, isLabel: true });
  }

  #line(edge: DiagramEdge): Point[] {
    const [from, to] = [rectOf(this.#scene, edge.from), rectOf(this.#scene, edge.to)];
    const area = inflated(boundsOf([from, to]), DETOUR);
    const step = STEPS.find((size) => (area.width * area.height) / size ** 2 <= MOST_POINTS);
    if (step === undefined || overlaps(inflated(from, GRID), inflated(to, GRID - 1))) return elbow(from, to);
    const terrain = new Terrain(area, step);
    this.#chargeNodes(terrain, area, edge);
    this.#chargeMarks(terrain, area, edge);
    return searchRoute(terrain, from, to, this.#sideOf(edge)) ?? elbow(from, to);
  }

  /** Two blocks that refer to each other get a lane each, on either side of their middles. */
  #sideOf({ from, to }: DiagramEdge): Side {
    const answered = this.#scene.diagram.edgesAt.get(from)?.some((other) => other.from === to);
    if (!answered) return 0;
    const [a, b] = [rectOf(this.#scene, from), rectOf(this.#scene, to)];
    return (a.x - b.x || a.y - b.y) < 0 ? -1 : 1;
  }

  #chargeNodes(terrain: Terrain, area: Rect, { from, to }: DiagramEdge): void {
    const { nodes } = this.#scene.diagram;
    const own = new Set([...ancestry(nodes, from), ...ancestry(nodes, to)]);
    for (const node of nodesIn(this.#scene, area)) {
      const rect = rectOf(this.#scene, node.id);
      terrain.charge(badgeStrip(rect), TOLL.badges);
      if (node.shape !== "box" || node.id === from || node.id === to) {
        terrain.charge(rect, TOLL.card);
        terrain.charge(inflated(rect, GRID), TOLL.nearCard);
        continue;
      }
      if (!own.has(node)) terrain.charge(rect, TOLL.foreignBox);
      terrain.charge({ ...rect, width: BOX.width, height: BOX.header }, TOLL.title);
      for (const y of [rect.y, rect.y + rect.height])
        terrain.charge(inflated({ ...rect, y, height: 0 }, GRID), TOLL.alongBorder, 0);
      for (const x of [rect.x, rect.x + rect.width])
        terrain.charge(inflated({ ...rect, x, width: 0 }, GRID), 0, TOLL.alongBorder);
    }
  }

  #chargeMarks(terrain: Terrain, area: Rect, edge: DiagramEdge): void {
    for (const { rect, edge: other, isLabel } of this.#marks.overlapping(area)) {
      if (isLabel) terrain.charge(rect, TOLL.label);
      // Lines to one target may join, as nobody can mistake where they lead.
      if (isLabel || other.to === edge.to) continue;
      const level = rect.height === 0;
      terrain.charge(rect, level ? TOLL.sharedLane : TOLL.crossing, level ? TOLL.crossing : TOLL.sharedLane);
      terrain.charge(inflated(rect, GRID), level ? TOLL.nearLane : 0, level ? 0 : TOLL.nearLane);
    }
  }

  /** The first spot that covers nothing, or else the first that covers only lines. */
  #freeSpot(spots: readonly Rect[]): Rect | undefined {
    let overLines: Rect | undefined;
    for (const spot of spots) {
      const solids = nodesIn(this.#scene, inflated(spot, GRID)).flatMap((node) => {
        const rect = rectOf(this.#scene, node.id);
        return [solidPart(this.#scene, node), inflated(badgeStrip(rect), -GRID / 2)];
      });
      const marks = this.#marks.overlapping(spot);
      if (solids.some((solid) => overlaps(solid, spot)) || marks.some(({ isLabel }) => isLabel)) continue;
      if (marks.length === 0) return spot;
      overLines ??= spot;
    }
    return overLines;
  }
}
