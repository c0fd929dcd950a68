import type { Point } from "../../io/document";
import { BOX } from "../blocks/box";
import { labelSize } from "../blocks/edge-label";
import { ancestry } from "../blocks/nodes";
import type { DiagramEdge } from "../blocks/types";
import { boundsOf, GRID, inflated, overlaps, type Rect, sameRect } from "../geometry/geometry";
import { RectIndex } from "../geometry/rect-index";
import { nodesIn, rectOf, type Scene, solidPart } from "../scene/scene";
import { labelSpots, middleSpot, spotsBeside } from "./label-spots";
import { elbow, segmentsOf } from "./polyline";
import { type Side, searchRoute } from "./search";
import { CostGrid } from "./cost-grid";

export interface Route {
  readonly points: readonly Point[];
  readonly label: Rect;
  /** The label found no free place, so it covers something. */
  readonly crowded: boolean;
}

/** In half steps of extra length, for each step. */
const PENALTY = {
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
/** The grid gets coarser for a long edge. Past the last step, a plain elbow is drawn. */
const STEPS = [GRID, 2 * GRID];
const MAX_POINTS = 24_000;
/** The width of a node's usual badges. */
const BADGES = 80;

/** A segment or the label of a route that later routes keep clear of. */
type RoutePart = { readonly rect: Rect; readonly edge: DiagramEdge; readonly isLabel: boolean };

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
  return boundsOf([...segmentsOf(points), ...(crowded ? [] : [label])]);
}

/** Routes edges around cards and each other, when they are first asked for. */
export class Router {
  readonly #scene: Scene;
  readonly #routes = new Map<string, { edge: DiagramEdge; route: Route }>();
  readonly #parts = new RectIndex<RoutePart>();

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
      const covered = [old.route.label, ...segmentsOf(old.route.points)];
      if (covered.every((rect) => moved.overlapping(rect).length === 0)) this.#keep(edge, old.route);
    }
  }

  hasRoute(edge: DiagramEdge): boolean {
    return this.#routes.has(edge.id);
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
    for (const rect of segmentsOf(route.points))
      this.#parts.add(inflated(rect, 1), { rect, edge, isLabel: false });
    if (!route.crowded) this.#parts.add(route.label, { rect: route.label, edge, isLabel: true });
  }

  #line(edge: DiagramEdge): Point[] {
    const [from, to] = [rectOf(this.#scene, edge.from), rectOf(this.#scene, edge.to)];
    const area = inflated(boundsOf([from, to]), DETOUR);
    const step = STEPS.find((size) => (area.width * area.height) / size ** 2 <= MAX_POINTS);
    if (step === undefined || overlaps(inflated(from, GRID), inflated(to, GRID - 1))) return elbow(from, to);
    const grid = new CostGrid(area, step);
    this.#avoidNodes(grid, area, edge);
    this.#avoidRoutes(grid, area, edge);
    return searchRoute(grid, from, to, this.#sideOf(edge)) ?? elbow(from, to);
  }

  /** Two blocks that refer to each other get a lane each, on either side of their middles. */
  #sideOf({ from, to }: DiagramEdge): Side {
    const isMutual = this.#scene.diagram.edgesAt.get(from)?.some((other) => other.from === to);
    if (!isMutual) return 0;
    const [a, b] = [rectOf(this.#scene, from), rectOf(this.#scene, to)];
    return (a.x - b.x || a.y - b.y) < 0 ? -1 : 1;
  }

  #avoidNodes(grid: CostGrid, area: Rect, { from, to }: DiagramEdge): void {
    const { nodes } = this.#scene.diagram;
    const own = new Set([...ancestry(nodes, from), ...ancestry(nodes, to)]);
    for (const node of nodesIn(this.#scene, area)) {
      const rect = rectOf(this.#scene, node.id);
      grid.addPenalty(badgeStrip(rect), PENALTY.badges);
      if (node.shape !== "box" || node.id === from || node.id === to) {
        grid.addPenalty(rect, PENALTY.card);
        grid.addPenalty(inflated(rect, GRID), PENALTY.nearCard);
        continue;
      }
      if (!own.has(node)) grid.addPenalty(rect, PENALTY.foreignBox);
      grid.addPenalty({ ...rect, width: BOX.width, height: BOX.header }, PENALTY.title);
      for (const y of [rect.y, rect.y + rect.height])
        grid.addPenalty(inflated({ ...rect, y, height: 0 }, GRID), PENALTY.alongBorder, 0);
      for (const x of [rect.x, rect.x + rect.width])
        grid.addPenalty(inflated({ ...rect, x, width: 0 }, GRID), 0, PENALTY.alongBorder);
    }
  }

  #avoidRoutes(grid: CostGrid, area: Rect, edge: DiagramEdge): void {
    for (const { rect, edge: other, isLabel } of this.#parts.overlapping(area)) {
      if (isLabel) grid.addPenalty(rect, PENALTY.label);
      // Lines to one target may join, as nobody can mistake where they lead.
      if (isLabel || other.to === edge.to) continue;
      const horizontal = rect.height === 0;
      grid.addPenalty(
        rect,
        horizontal ? PENALTY.sharedLane : PENALTY.crossing,
        horizontal ? PENALTY.crossing : PENALTY.sharedLane,
      );
      grid.addPenalty(
        inflated(rect, GRID),
        horizontal ? PENALTY.nearLane : 0,
        horizontal ? 0 : PENALTY.nearLane,
      );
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
      const parts = this.#parts.overlapping(spot);
      if (solids.some((solid) => overlaps(solid, spot)) || parts.some(({ isLabel }) => isLabel)) continue;
      if (parts.length === 0) return spot;
      overLines ??= spot;
    }
    return overLines;
  }
}
