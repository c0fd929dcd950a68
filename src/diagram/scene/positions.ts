import type { Layout, Point, Position } from "../../io/document";
import type { Diagram, DiagramNode, NodeId } from "../blocks/types";
import { difference, ORIGIN, type Rect, shifted } from "../geometry/geometry";
import { originOf, type Placement, rectOf, type Scene } from "./scene";

type NodeInBox = Pick<DiagramNode, "id" | "key" | "parent">;

export type Flags = { readonly [Flag in "pinned" | "onTop"]?: boolean | undefined };

const MANY_NODES = 12;
const GAP_TO_MANY_NODES = 160;

/** Automatic positions, which are never in the layout file. A node has one for each box that it has been in. */
export class AutomaticPositions {
  readonly #positions = new Map<string, Point>();

  /** Each node's stored position, or else its automatic one. Nodes that have neither are left out. */
  placements(diagram: Diagram, stored: Layout["positions"]): Map<NodeId, Placement> {
    const placements = new Map<NodeId, Placement>();
    for (const node of diagram.nodes.values()) {
      const position = storedPosition(diagram, node, stored);
      const placement = position ? { ...position, stored: true } : this.#automatic(diagram, node);
      if (placement) placements.set(node.id, placement);
    }
    return placements;
  }

  #automatic(diagram: Diagram, node: DiagramNode): Point | undefined {
    const [byId, byAddress] = cacheKeys(diagram, node);
    return this.#positions.get(byId) ?? this.#positions.get(byAddress);
  }

  remember(diagram: Diagram, positions: Iterable<readonly [NodeId, Point]>): void {
    for (const [id, position] of positions) {
      const node = diagram.nodes.get(id);
      for (const key of node ? cacheKeys(diagram, node) : []) this.#positions.set(key, position);
    }
  }

  /** The positions of a diagram's nodes under keys that hold no ids, and so outlast the page. */
  export(diagram: Diagram): [string, Point][] {
    return [...diagram.nodes.values()].flatMap((node): [string, Point][] => {
      const position = this.#automatic(diagram, node);
      return position ? [[cacheKeys(diagram, node)[1], { x: position.x, y: position.y }]] : [];
    });
  }

  import(positions: Iterable<readonly [string, Point]>): void {
    for (const [key, position] of positions) this.#positions.set(key, position);
  }

  /** Gives a node the place where it was dropped, in a box that it may be about to enter. */
  place(scene: Scene, node: NodeInBox, rect: Rect): void {
    // The position of a box is the point that its contents count from.
    const inset = difference(scene.origins.get(node.id) ?? rectOf(scene, node.id), rectOf(scene, node.id));
    const position = difference(shifted(rect, inset), originOf(scene, node.parent));
    for (const key of cacheKeys(scene.diagram, node)) this.#positions.set(key, position);
  }

  /** Keeps in place the blocks whose address was changed by typing, which leaves the layout as it was. */
  followRenames(before: Diagram, after: Diagram, stored: Layout["positions"]): void {
    for (const node of after.nodes.values()) {
      const old = before.nodes.get(node.id);
      if (!old || (old.key === node.key && parentKey(before, old) === parentKey(after, node))) continue;
      const position = storedPosition(before, old, stored);
      if (position) this.remember(before, [[old.id, position]]);
    }
  }

  /** Keeps in place what has come out of its box, as when a network is deleted or its name is half typed. */
  keepUnboxed(before: Scene, after: Diagram): void {
    for (const id of after.roots) {
      const [node, old] = [after.nodes.get(id), before.diagram.nodes.get(id)];
      if (node && old?.parent !== undefined && !this.#automatic(after, node)) {
        this.remember(after, [[id, before.origins.get(id) ?? rectOf(before, id)]]);
      }
    }
  }

  /**
   * Takes from an automatic layout the groups of siblings that had no positions at all. Other nodes join
   * siblings that have their places, and are left to be placed one by one; but many at the top level go beside `taken`.
   */
  addLayout(diagram: Diagram, layout: ReadonlyMap<NodeId, Point>, taken: Rect): void {
    const positionsOf = (ids: readonly NodeId[], offset: Point): [NodeId, Point][] =>
      ids.flatMap((id): [NodeId, Point][] => {
        const position = layout.get(id);
        return position ? [[id, shifted(position, offset)]] : [];
      });
    for (const ids of [diagram.roots, ...[...diagram.nodes.values()].map(({ children }) => children)]) {
      const laidOut = ids.filter((id) => layout.has(id)).length;
      if (laidOut === ids.length) this.remember(diagram, positionsOf(ids, ORIGIN));
      else if (ids === diagram.roots && laidOut > MANY_NODES) {
        this.remember(
          diagram,
          positionsOf(ids, { x: taken.x + taken.width + GAP_TO_MANY_NODES, y: taken.y }),
        );
      }
    }
  }
}

/** By id, and by address for a block that undo brings back under a new id. */
function cacheKeys(diagram: Diagram, node: NodeInBox): [string, string] {
  return [`${node.id} ${node.parent ?? ""}`, `${node.key} ${parentKey(diagram, node) ?? ""}`];
}

function parentKey(diagram: Diagram, { parent }: NodeInBox): string | undefined {
  return parent === undefined ? undefined : diagram.nodes.get(parent)?.key;
}

/** A position in another box says nothing of where the block goes in this one. */
function storedPosition(
  diagram: Diagram,
  node: DiagramNode,
  stored: Layout["positions"],
): Position | undefined {
  const position = stored.get(node.key);
  return position?.in === parentKey(diagram, node) ? position : undefined;
}

/** A point of the canvas as a stored position in a box, or at the top level. */
export function positionIn(
  scene: Scene,
  box: NodeId | undefined,
  point: Point,
  { pinned, onTop }: Flags,
): Position {
  const key = box === undefined ? undefined : scene.diagram.nodes.get(box)?.key;
  return {
    ...difference(point, box === undefined ? ORIGIN : rectOf(scene, box)),
    ...(key !== undefined && { in: key }),
    ...(pinned && { pinned }),
    ...(onTop && { onTop }),
  };
}

/** The stored positions, with every node of the scene where it is now. */
export function positionsToStore(scene: Scene, stored: Layout["positions"]): Map<string, Position> {
  const positions = new Map(stored);
  for (const node of scene.diagram.nodes.values()) {
    const flags = storedPosition(scene.diagram, node, stored) ?? {};
    positions.set(node.key, positionIn(scene, node.parent, rectOf(scene, node.id), flags));
  }
  return positions;
}
