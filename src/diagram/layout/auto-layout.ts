import type { Point } from "../../io/document";
import { pushTo } from "../../terraform/cache";
import { boxAround, contentsCorner } from "../blocks/box";
import type { NodeId } from "../blocks/types";
import { boundsOf, difference, ORIGIN, type Rect, type Size, shifted } from "../geometry/geometry";
import { layOutSiblings } from "./siblings";
import { squeeze } from "./compact";
import { Tightener } from "./shorten-edges";
import type { LayoutRequest, Sizes, Wire } from "./types";
import { wiringOf } from "./edge-cost";

const SHARE_BEFORE_TIGHTENING = 0.85;

/** A box, or the top level. */
type Group = NodeId | undefined;
type Groups = ReadonlyMap<Group, readonly NodeId[]>;

/** Each edge as one between two siblings, listed under the innermost box that holds both its ends. */
function liftedWires({ nodes, edges }: LayoutRequest): Map<Group, Wire[]> {
  const lines = new Map<Group, NodeId[]>();
  for (const { id, parent } of nodes) lines.set(id, [...(lines.get(parent) ?? []), id]);
  const merged = new Map<string, { group: Group; wire: Wire }>();
  for (const edge of edges) {
    const [fromLine = [], toLine = []] = [lines.get(edge.from), lines.get(edge.to)];
    const depth = fromLine.findIndex((id, index) => id !== toLine[index]);
    const [from, to] = [fromLine[depth], toLine[depth]];
    if (from === undefined || to === undefined) continue;
    const faint = edge.faint && (merged.get(`${from}>${to}`)?.wire.faint ?? true);
    merged.set(`${from}>${to}`, { group: fromLine[depth - 1], wire: { ...edge, from, to, faint } });
  }
  const wires = new Map<Group, Wire[]>();
  for (const { group, wire } of merged.values()) pushTo(wires, group, wire);
  return wires;
}

/** Goes through the boxes from the outside in, and shortens the edges that the first layout left long. */
function tightened(
  request: LayoutRequest,
  groups: Groups,
  positions: ReadonlyMap<NodeId, Point>,
  sizes: Sizes,
): Map<NodeId, Point> {
  const rects = new Map<NodeId, Rect>();
  const cornerOf = (box: Group): Point => (box === undefined ? undefined : rects.get(box)) ?? ORIGIN;
  for (const { id, parent, width, height } of request.nodes) {
    rects.set(id, {
      width,
      height,
      ...sizes.get(id),
      ...shifted(positions.get(id) ?? ORIGIN, cornerOf(parent)),
    });
  }
  const wiring = wiringOf(request.edges);
  const membersOf = (id: NodeId): NodeId[] => [id, ...(groups.get(id) ?? []).flatMap(membersOf)];
  const rectsOf = (ids: readonly NodeId[]): Map<NodeId, Rect> =>
    new Map(ids.map((id) => [id, rects.get(id) as Rect]));
  for (let pass = 0; pass < 2; pass++) {
    for (const ids of groups.values()) {
      if (ids.length > 1) new Tightener(new Map(ids.map((id) => [id, membersOf(id)])), rects, wiring).run();
    }
    for (const [box, ids] of [...groups].reverse()) {
      for (const [sibling, by] of squeeze(rectsOf(ids))) {
        for (const [id, rect] of rectsOf(membersOf(sibling))) rects.set(id, shifted(rect, by));
      }
      if (box !== undefined) rects.set(box, boxAround(boundsOf(rectsOf(ids).values())));
    }
  }
  return new Map(request.nodes.map(({ id, parent }) => [id, difference(cornerOf(id), cornerOf(parent))]));
}

/**
 * Lays out each box from the inside out, and gives every node's position within its box.
 * `onProgress` is told about what share of the work is done.
 */
export function autoLayout(request: LayoutRequest, onProgress?: (share: number) => void): Map<NodeId, Point> {
  const sizes = new Map<NodeId, Size>(request.nodes.map(({ id, width, height }) => [id, { width, height }]));
  const groups = new Map<Group, NodeId[]>();
  for (const { id, parent } of request.nodes) pushTo(groups, parent, id);
  const wires = liftedWires(request);
  let laidOut = 0;
  const onLaidOut = (nodes: number): void => {
    laidOut += nodes;
    onProgress?.((SHARE_BEFORE_TIGHTENING * laidOut) / request.nodes.length);
  };
  const ground = { sizes, wiresAt: wiringOf(request.edges).at, onLaidOut };
  const positions = new Map<NodeId, Point>();
  for (const [box, ids] of [...groups].reverse()) {
    const piece = layOutSiblings(ids, wires.get(box) ?? [], ground);
    const inset = box === undefined ? ORIGIN : contentsCorner(ORIGIN);
    for (const [id, position] of piece.positions) positions.set(id, shifted(position, inset));
    const { width, height } = boxAround({ ...inset, width: piece.width, height: piece.height });
    if (box !== undefined) sizes.set(box, { width, height });
  }
  return tightened(request, groups, positions, sizes);
}
