/** Routes edges at right angles, around nodes and texts, with the search that the Blocks view uses. */
import type { Point } from "../../../io/document";
import { boundsOf, centreOf, encloses, GRID, inflated, type Rect } from "../../geometry/geometry";
import { RectIndex } from "../../geometry/rect-index";
import { ACROSS, CostGrid, DOWN } from "../../routing/cost-grid";
import { elbow, segmentsOf } from "../../routing/polyline";
import { type Port, searchBetween } from "../../routing/search";
import type { ContentEdge, EdgeKind, Picture, PictureBox, PictureNode } from "../model/types";

export type Scene = Pick<Picture, "boxes" | "nodes" | "chips">;

/** In half steps of extra length, for each step. */
const PENALTY = {
  node: 250,
  nearNode: 5,
  header: 80,
  chip: 30,
  foreignBox: 2,
  alongBorder: 8,
  sharedLane: 40,
  nearLane: 1,
  crossing: 28,
};
/** How far a line may stray outside the rectangle that holds its ends. */
const DETOUR = 64;
/** The grid points that all of a picture's searches may cover. Edges past that get a plain elbow, the least important first. */
const MAX_POINTS = 2_500_000;
const MAX_POINTS_FOR_ONE = 120_000;
const MAX_TO_ROUTE_AGAIN = 80;
/** Between a line's end and what it points at. */
const CLEARANCE = 3;
/** A straight end of this length keeps the arrowhead off a corner. */
const STUB = 12;
const ORDER: readonly EdgeKind[] = ["traffic", "event", "state", "access", "call", "reference"];

/** The parts of a node or a box that no line should cross. */
export function solidsOf({ iconRect, texts }: PictureNode | PictureBox): Rect[] {
  return [
    ...(iconRect ? [iconRect] : []),
    ...(texts.length > 0 ? [boundsOf(texts.map(({ rect }) => rect))] : []),
  ];
}

/** Where lines may meet something: `across` is the rectangle whose left and right sides they use, `down` the other. */
interface Outline {
  readonly across: Rect;
  readonly down: Rect;
}

function outlineOf(element: PictureNode | PictureBox, other: Rect): Outline {
  const { rect, iconRect } = element;
  if ("kind" in element || !iconRect) {
    // An edge between a box and something in it ends at the box's name.
    const target = encloses(rect, other) && element.texts.length > 0 ? boundsOf(solidsOf(element)) : rect;
    return { across: target, down: target };
  }
  const isBeside = element.texts[0]?.align === "start";
  return isBeside
    ? { across: { ...iconRect, width: boundsOf(solidsOf(element)).width + GRID / 2 }, down: iconRect }
    : { across: iconRect, down: { ...iconRect, height: rect.height } };
}

function portsOf(grid: CostGrid, { across, down }: Outline): Map<number, Port> {
  const ports = new Map<number, Port>();
  for (const [axis, rect, along, length, side, depth] of [
    [ACROSS, across, "y", "height", "x", "width"],
    [DOWN, down, "x", "width", "y", "height"],
  ] as const) {
    const point = (on: number, off: number): Point => (along === "x" ? { x: on, y: off } : { x: off, y: on });
    const [low, high] = [rect[side] - CLEARANCE, rect[side] + rect[depth] + CLEARANCE];
    const sides = [
      [low, Math.floor((low - STUB) / GRID) * GRID],
      [high, Math.ceil((high + STUB) / GRID) * GRID],
    ] as const;
    const pull = 1.5 * Math.min(1, 64 / rect[length]);
    for (
      let on = Math.ceil(rect[along] / GRID + 0.5) * GRID;
      on <= rect[along] + rect[length] - GRID / 2;
      on += GRID
    ) {
      const cost = 1 + Math.abs(on - centreOf(rect)[along]) * pull;
      for (const [border, outside] of sides)
        ports.set(grid.stateAt(point(on, outside), axis), { border: point(on, border), cost });
    }
  }
  return ports;
}

/** Lines that look and read alike may join if they have an end in common, as nobody can then mistake them. */
export function mayJoin(a: ContentEdge, b: ContentEdge): boolean {
  const areAlike =
    a.label === b.label && a.kind === b.kind && !a.dashed === !b.dashed && a.status === b.status;
  return areAlike && (a.to === b.to || a.from === b.from);
}

class Router {
  readonly #elements: ReadonlyMap<string, PictureNode | PictureBox>;
  readonly #index = new RectIndex<PictureNode | PictureBox>();
  readonly #segments = new RectIndex<{ rect: Rect; edge: ContentEdge; points: Point[] }>();
  readonly #routes = new Map<ContentEdge, Point[]>();
  readonly #chips: Scene["chips"];
  #budget = MAX_POINTS;

  constructor({ boxes, nodes, chips }: Scene) {
    this.#elements = new Map([...boxes, ...nodes].map((element) => [element.id, element]));
    for (const element of this.#elements.values()) this.#index.add(inflated(element.rect, GRID), element);
    this.#chips = chips;
  }

  route(edge: ContentEdge): Point[] {
    const [from, to] = [this.#elements.get(edge.from), this.#elements.get(edge.to)];
    if (!from || !to) return [];
    const [start, end] = [outlineOf(from, to.rect), outlineOf(to, from.rect)];
    const extent = (element: PictureNode | PictureBox, { down }: Outline): Rect =>
      "kind" in element ? down : element.rect;
    const area = inflated(boundsOf([extent(from, start), extent(to, end)]), DETOUR);
    const size = (area.width * area.height) / GRID ** 2;
    if (size > Math.min(MAX_POINTS_FOR_ONE, this.#budget))
      return this.#routes.get(edge) ?? elbow(start.down, end.down);
    this.#budget -= size;
    const grid = new CostGrid(area, GRID);
    this.#avoidElements(grid, area, [from, to]);
    this.#avoidLines(grid, area, edge);
    const points =
      searchBetween(
        grid,
        portsOf(grid, start),
        portsOf(grid, end),
        inflated(boundsOf([end.across, end.down]), 2 * GRID),
      ) ?? elbow(start.down, end.down);
    this.#routes.set(edge, points);
    for (const rect of segmentsOf(points)) this.#segments.add(inflated(rect, 1), { rect, edge, points });
    return points;
  }

  /** The segments of the other edges, as those are routed now. */
  #othersIn(area: Rect, edge: ContentEdge): { rect: Rect; edge: ContentEdge }[] {
    return this.#segments
      .overlapping(area)
      .filter((each) => each.edge !== edge && this.#routes.get(each.edge) === each.points);
  }

  meetsAnother(edge: ContentEdge): boolean {
    return segmentsOf(this.#routes.get(edge) ?? []).some((rect) =>
      this.#othersIn(rect, edge).some((other) => !mayJoin(edge, other.edge)),
    );
  }

  #avoidElements(grid: CostGrid, area: Rect, ends: readonly (PictureNode | PictureBox)[]): void {
    for (const element of this.#index.overlapping(area)) {
      const { rect } = element;
      for (const chip of this.#chips.get(element.id) ?? [])
        grid.addPenalty(inflated(chip.rect, 2), PENALTY.chip);
      if (!("kind" in element)) {
        for (const solid of solidsOf(element)) {
          grid.addPenalty(inflated(solid, 2), PENALTY.node);
          grid.addPenalty(inflated(solid, GRID + 2), PENALTY.nearNode);
        }
        continue;
      }
      for (const solid of solidsOf(element)) grid.addPenalty(inflated(solid, 3), PENALTY.header);
      const isForeign =
        element.kind !== "zone" &&
        element.kind !== "subnet" &&
        !ends.some((end) => end !== element && encloses(rect, end.rect));
      if (isForeign) grid.addPenalty(rect, ends.includes(element) ? PENALTY.header : PENALTY.foreignBox);
      for (const y of [rect.y, rect.y + rect.height])
        grid.addPenalty({ ...rect, y, height: 0 }, PENALTY.alongBorder, 0);
      for (const x of [rect.x, rect.x + rect.width])
        grid.addPenalty({ ...rect, x, width: 0 }, 0, PENALTY.alongBorder);
    }
  }

  #avoidLines(grid: CostGrid, area: Rect, edge: ContentEdge): void {
    for (const { rect, edge: other } of this.#othersIn(area, edge)) {
      const isAcross = rect.height === 0;
      const add = (where: Rect, along: number, over: number): void =>
        grid.addPenalty(where, isAcross ? along : over, isAcross ? over : along);
      // Running next to a line that it may join would only look like a mistake.
      for (const aside of [-GRID, GRID])
        add({ ...rect, ...(isAcross ? { y: rect.y + aside } : { x: rect.x + aside }) }, PENALTY.nearLane, 0);
      if (!mayJoin(edge, other)) add(rect, PENALTY.sharedLane, PENALTY.crossing);
    }
  }

  lengthOf({ from, to }: ContentEdge): number {
    const [a, b] = [from, to].map((id) => centreOf(this.#elements.get(id)?.iconRect ?? boundsOf([])));
    const [dx, dy] = [Math.abs((a?.x ?? 0) - (b?.x ?? 0)), Math.abs((a?.y ?? 0) - (b?.y ?? 0))];
    return dx + dy + (dx > 0 && dy > 0 ? 400 : 0);
  }
}

/** The flows that matter most are routed first, and among them those that can be short and straight. */
export function routesOf<Edge extends ContentEdge>(
  scene: Scene,
  edges: readonly Edge[],
): (Edge & { points: Point[] })[] {
  const router = new Router(scene);
  const routes = edges
    .map((edge) => ({ edge, length: router.lengthOf(edge) }))
    .sort((a, b) => ORDER.indexOf(a.edge.kind) - ORDER.indexOf(b.edge.kind) || a.length - b.length)
    .map(({ edge }) => ({ edge, points: router.route(edge) }));
  // An early edge could not see the later ones, and may now find a way that crosses fewer of them.
  const again = edges.length <= MAX_TO_ROUTE_AGAIN;
  return routes.map(({ edge, points }) => ({
    ...edge,
    points: again && router.meetsAnother(edge) ? router.route(edge) : points,
  }));
}
