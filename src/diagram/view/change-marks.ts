/** Places the result of a comparison on a drawing of the Blocks view. */
import { memoize } from "../../terraform/cache";
import type { DiagramNode, NodeId } from "../blocks/types";
import { inflated, type Rect } from "../geometry/geometry";
import { nodesIn, rectOf, type Scene } from "../scene/scene";
import type { Drawing } from "./drawing";

interface Mark {
  readonly status: string;
  readonly label: string;
}

function prefixOf({ scene }: Drawing): string {
  const address = scene.diagram.instance?.address ?? "";
  return address === "" ? "" : `${address}.`;
}

/** `marks` are by full address. A card whose own block stays is marked as updated by the blocks that are folded into it. */
export function markedNodes<Own extends Mark>(
  drawing: Drawing,
  marks: ReadonlyMap<string, Own>,
): Map<DiagramNode, Own> {
  const prefix = prefixOf(drawing);
  const addressOf = (id: NodeId): string => drawing.structure.blocks.byId.get(id)?.address ?? "";
  const marked = new Map<DiagramNode, Own>();
  for (const node of drawing.scene.diagram.nodes.values()) {
    // What changes in an expanded call shows on the cards inside it.
    const own =
      node.call?.expanded && node.shape === "box" ? undefined : marks.get(prefix + addressOf(node.id));
    const [first, ...others] = own
      ? []
      : node.hidden.map(addressOf).filter((address) => marks.has(prefix + address));
    const inside = first === undefined ? undefined : marks.get(prefix + first);
    const more = others.length > 0 ? `, and ${others.length} more` : "";
    const mark = own ?? (inside && { ...inside, status: "update", label: `${first} ${inside.label}${more}` });
    if (mark) marked.set(node, mark);
  }
  return marked;
}

/** The marked nodes, and the boxes around them. */
export function changedNodes(drawing: Drawing, marks: ReadonlyMap<string, Mark>): Set<NodeId> {
  const ids = new Set([...markedNodes(drawing, marks).keys()].map(({ id }) => id));
  for (const id of ids) ids.add(drawing.scene.diagram.nodes.get(id)?.parent ?? id);
  return ids;
}

/** Where the cards that have left a scene last were, by their keys. Each scene hands them on to the next. */
const formerPlaces = memoize((_: Scene) => new Map<string, Rect>());

export function rememberPlaces(before: Scene, after: Scene): void {
  const places = formerPlaces(after);
  for (const [key, rect] of formerPlaces(before)) places.set(key, rect);
  for (const { id, key } of before.diagram === after.diagram ? [] : before.diagram.nodes.values())
    if (!after.diagram.nodes.has(id)) places.set(key, rectOf(before, id));
}

const GHOST = { width: 220, height: 48, gap: 24 };

/** A ghost stands where its card was, if that is known and still free, and otherwise in rows below the rest. */
export function ghostRects<Ghost extends { readonly module: string; readonly address: string }>(
  drawing: Drawing,
  ghosts: readonly Ghost[],
): { ghost: Ghost; key: string; rect: Rect }[] {
  const { scene } = drawing;
  const { bounds } = scene;
  const { width, height, gap } = GHOST;
  const prefix = prefixOf(drawing);
  const columns = Math.max(3, Math.floor((bounds.width + gap) / (width + gap)));
  let slot = 0;
  return ghosts.flatMap((ghost) => {
    const address = ghost.module === "" ? ghost.address : `${ghost.module}.${ghost.address}`;
    if (!address.startsWith(prefix)) return [];
    const key = address.slice(prefix.length);
    const former = formerPlaces(scene).get(key);
    const place = former && { x: former.x, y: former.y, width, height };
    if (place && nodesIn(scene, inflated(place, 4)).every(({ shape }) => shape === "box"))
      return [{ ghost, key, rect: place }];
    const [column, row] = [slot % columns, Math.floor(slot++ / columns)];
    const rect = {
      x: bounds.x + column * (width + gap),
      y: bounds.y + bounds.height + 2 * gap + row * (height + gap),
      width,
      height,
    };
    return [{ ghost, key, rect }];
  });
}
