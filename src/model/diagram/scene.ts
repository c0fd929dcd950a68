import { memoize } from "../cache";
import type { Point } from "../document";
import { boxAround } from "./box";
import { freeSpots } from "./free-spots";
import { boundsOf, difference, inflated, pointRect, type Rect, shifted } from "./geometry";
import { RectIndex } from "./rect-index";
import type { Diagram, DiagramNode, NodeId } from "./types";

/** A diagram with a place for each node. */
export interface Scene {
  readonly diagram: Diagram;
  readonly rects: ReadonlyMap<NodeId, Rect>;
  /** The point that the positions of a box's children count from. */
  readonly origins: ReadonlyMap<NodeId, Point>;
  readonly bounds: Rect;
}

/** Where a node is within its box. `chosen` says that the position is stored, and not automatic. */
export interface Placement extends Point {
  readonly chosen?: boolean;
}

export type Placements = ReadonlyMap<NodeId, Placement>;

/** Siblings nearer than this are in each other's way. */
const LEAST_GAP = 7;
const GAP_AFTER_A_PUSH = 24;

interface Sibling {
  readonly node: DiagramNode;
  readonly placement: Placement;
  /** Its outline, counted from its position. A box reaches wherever its contents do. */
  readonly outline: Rect;
  rect: Rect;
}

/** Moves right or down, whichever is less, until nothing is in the way; so rows and columns keep their order. */
function pushedClear(rect: Rect, taken: RectIndex<Sibling>): Rect {
  for (let at = rect; ; ) {
    const [other] = taken.overlapping(inflated(at, LEAST_GAP));
    if (!other) return at;
    const right = other.rect.x + other.rect.width + GAP_AFTER_A_PUSH - at.x;
    const down = other.rect.y + other.rect.height + GAP_AFTER_A_PUSH - at.y;
    at = shifted(at, right < down ? { x: right, y: 0 } : { x: 0, y: down });
  }
}

/** Makes room for what has grown. Only cards that the user put on top of each other stay so. */
function separate(siblings: readonly Sibling[]): void {
  const taken = new RectIndex<Sibling>();
  const inReadingOrder = siblings.toSorted((a, b) => a.rect.x + a.rect.y - b.rect.x - b.rect.y);
  for (const box of inReadingOrder.filter(({ node }) => node.shape === "box")) {
    box.rect = pushedClear(box.rect, taken);
    taken.add(box.rect, box);
  }
  const chosenCard = ({ node, placement }: Sibling): boolean =>
    node.shape !== "box" && placement.chosen === true;
  const cards = inReadingOrder.filter(({ node }) => node.shape !== "box");
  const displaced: Sibling[] = [];
  for (const card of [...cards.filter(chosenCard), ...cards.filter((card) => !chosenCard(card))]) {
    const others = taken.overlapping(inflated(card.rect, LEAST_GAP));
    if (others.every((other) => chosenCard(card) && chosenCard(other))) taken.add(card.rect, card);
    else displaced.push(card);
  }
  for (const card of displaced) {
    const [spot = card.rect] = freeSpots(
      card.rect,
      (area) => taken.overlapping(area).map(({ rect }) => rect),
      { most: 1 },
    );
    card.rect = spot;
    taken.add(spot, card);
  }
}

/** Sizes the boxes and gives every node its place on the canvas. A node without a placement is left out. */
export function sceneOf(diagram: Diagram, placements: Placements): Scene {
  const arranged = new Map<NodeId, Sibling>();
  const arrange = (ids: readonly NodeId[]): Rect[] => {
    const siblings = ids.flatMap((id): Sibling[] => {
      const [node, placement] = [diagram.nodes.get(id), placements.get(id)];
      if (!node || !placement) return [];
      const contents = node.children.length > 0 ? arrange(node.children) : [];
      const outline =
        contents.length > 0
          ? boxAround(boundsOf(contents))
          : { x: 0, y: 0, width: node.width, height: node.height };
      return [{ node, placement, outline, rect: shifted(outline, placement) }];
    });
    separate(siblings);
    for (const sibling of siblings) arranged.set(sibling.node.id, sibling);
    return siblings.map(({ rect }) => rect);
  };
  const bounds = boundsOf(arrange(diagram.roots));
  const rects = new Map<NodeId, Rect>();
  const origins = new Map<NodeId, Point>();
  for (const { id, parent, shape } of diagram.nodes.values()) {
    const sibling = arranged.get(id);
    if (!sibling) continue;
    const rect = shifted(sibling.rect, originOf({ origins }, parent));
    rects.set(id, rect);
    if (shape === "box") origins.set(id, difference(rect, sibling.outline));
  }
  return { diagram, rects, origins, bounds };
}

export function originOf({ origins }: Pick<Scene, "origins">, box: NodeId | undefined): Point {
  return (box === undefined ? undefined : origins.get(box)) ?? { x: 0, y: 0 };
}

const indexOf = memoize((scene: Scene): RectIndex<DiagramNode> => {
  const index = new RectIndex<DiagramNode>();
  for (const node of scene.diagram.nodes.values()) index.add(rectOf(scene, node.id), node);
  return index;
});

export function nodesIn(scene: Scene, area: Rect): DiagramNode[] {
  return indexOf(scene).overlapping(area);
}

/** The nodes under a point, the innermost first. */
export function nodesAt(scene: Scene, point: Point): DiagramNode[] {
  return nodesIn(scene, inflated(pointRect(point), 0.5)).sort((a, b) => b.depth - a.depth);
}

export function rectOf(scene: Scene, id: NodeId): Rect {
  return scene.rects.get(id) ?? pointRect({ x: 0, y: 0 });
}
