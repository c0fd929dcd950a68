import type { Point, Position } from "../../io/document";
import { memoize } from "../../terraform/cache";
import { BOX, boxAround } from "../blocks/box";
import type { Diagram, DiagramNode, NodeId } from "../blocks/types";
import {
  boundsOf,
  difference,
  inflated,
  ORIGIN,
  pointRect,
  type Rect,
  rectAt,
  shifted,
} from "../geometry/geometry";
import { RectIndex } from "../geometry/rect-index";
import { type Sibling, separate } from "../geometry/separation";

/** A diagram with a place for each node. */
export interface Scene {
  readonly diagram: Diagram;
  readonly rects: ReadonlyMap<NodeId, Rect>;
  /** The point that the positions of a box's children count from. */
  readonly origins: ReadonlyMap<NodeId, Point>;
  /** The nodes that the user placed, and the boxes around them. */
  readonly anchored: ReadonlySet<NodeId>;
  readonly bounds: Rect;
}

/** Where a node is within its box. */
export interface Placement extends Position {
  /** It comes from the layout file, and not from an automatic layout. */
  readonly stored?: boolean;
}

export type Placements = ReadonlyMap<NodeId, Placement>;

interface Arranged extends Sibling {
  /** Counted from its position. A box reaches wherever its contents do. */
  readonly outline: Rect;
}

/** Each node's rectangle within its box, from the inside out. */
function arrange(diagram: Diagram, placements: Placements): Map<NodeId, Arranged> {
  const arranged = new Map<NodeId, Arranged>();
  const arrangeSiblings = (ids: readonly NodeId[]): Arranged[] => {
    const siblings = ids.flatMap((id): Arranged[] => {
      const [node, placement] = [diagram.nodes.get(id), placements.get(id)];
      if (!node || !placement) return [];
      const contents = node.children.length > 0 ? arrangeSiblings(node.children) : [];
      const outline =
        contents.length > 0 ? boxAround(boundsOf(contents.map(({ rect }) => rect))) : rectAt(0, 0, node);
      const sibling = {
        isBox: node.shape === "box",
        stored: placement.stored === true,
        anchored: placement.pinned === true || contents.some(({ anchored }) => anchored),
        onTop: placement.onTop === true,
        outline,
        rect: shifted(outline, placement),
      };
      arranged.set(id, sibling);
      return [sibling];
    });
    separate(siblings);
    return siblings;
  };
  arrangeSiblings(diagram.roots);
  return arranged;
}

/** Sizes the boxes and gives every node its place on the canvas. A node without a placement is left out. */
export function sceneOf(diagram: Diagram, placements: Placements): Scene {
  const arranged = arrange(diagram, placements);
  const rects = new Map<NodeId, Rect>();
  const origins = new Map<NodeId, Point>();
  const anchored = new Set<NodeId>();
  for (const { id, parent } of diagram.nodes.values()) {
    const sibling = arranged.get(id);
    if (!sibling) continue;
    const rect = shifted(sibling.rect, originOf({ origins }, parent));
    rects.set(id, rect);
    if (sibling.isBox) origins.set(id, difference(rect, sibling.outline));
    if (sibling.anchored) anchored.add(id);
  }
  return { diagram, rects, origins, anchored, bounds: boundsOf(rects.values()) };
}

export function originOf({ origins }: Pick<Scene, "origins">, box: NodeId | undefined): Point {
  return (box === undefined ? undefined : origins.get(box)) ?? ORIGIN;
}

/** It is made when it is first asked for. */
export const indexOf = memoize((scene: Scene): RectIndex<DiagramNode> => {
  const index = new RectIndex<DiagramNode>();
  index.addAll(Array.from(scene.diagram.nodes.values(), (node) => [rectOf(scene, node.id), node]));
  return index;
});

export function nodesIn(scene: Scene, area: Rect): DiagramNode[] {
  return indexOf(scene).overlapping(area);
}

/** The nodes under a point, the innermost first. */
export function nodesAt(scene: Scene, point: Point): DiagramNode[] {
  return nodesIn(scene, inflated(pointRect(point), 0.5)).sort((a, b) => b.depth - a.depth);
}

/** The innermost box under a point, open or collapsed. */
export function boxAt(scene: Scene, point: Point, except?: ReadonlySet<NodeId>): DiagramNode | undefined {
  return nodesAt(scene, point).find(({ id, shape }) => shape !== "card" && !except?.has(id));
}

export function rectOf(scene: Scene, id: NodeId): Rect {
  return scene.rects.get(id) ?? pointRect(ORIGIN);
}

/** What a line, a label or a note must not cover: a card, or the title of a box. */
export function solidPart(scene: Scene, { id, shape }: DiagramNode): Rect {
  const rect = rectOf(scene, id);
  return shape === "box" ? { ...rect, height: BOX.header } : rect;
}
