import type { Point } from "../../io/document";
import { pushTo } from "../../terraform/cache";
import { boxAround, contentsCorner } from "../blocks/box";
import type { NodeId } from "../blocks/types";
import { boundsOf, difference, ORIGIN, type Rect, type Size, shifted } from "../geometry/geometry";
import { layOutSiblings } from "./siblings";
import { compact } from "./compact";
import { EdgeShortener } from "./shorten-edges";
import type { LayoutRequest, Sizes, LayoutEdge } from "./types";
import { indexEdges } from "./edge-cost";

const SHARE_BEFORE_SHORTENING = 0.85;

/** A box, or the top level. */
type Group = NodeId | undefined;
type Groups = ReadonlyMap<Group, readonly NodeId[]>;

/** Each edge as one between two siblings, listed under the innermost box that holds both its ends. */
function siblingEdges({ nodes, edges }: LayoutRequest): Map<Group, LayoutEdge[]> {
  const paths = new Map<Group, NodeId[]>();
  for (const { id, parent } of nodes) paths.set(id, [...(paths.get(parent) ?? []), id]);
  const merged = new Map<string, { group: Group; edge: LayoutEdge }>();
  for (const edge of edges) {
    const [fromPath = [], toPath = []] = [paths.get(edge.from), paths.get(edge.to)];
    const depth = fromPath.findIndex((id, index) => id !== toPath[index]);
    const [from, to] = [fromPath[depth], toPath[depth]];
    if (from === undefined || to === undefined) continue;
    const faint = edge.faint && (merged.get(`${from}>${to}`)?.edge.faint ?? true);
    merged.set(`${from}>${to}`, { group: fromPath[depth - 1], edge: { ...edge, from, to, faint } });
  }
  const edgesByGroup = new Map<Group, LayoutEdge[]>();
  for (const { group, edge } of merged.values()) pushTo(edgesByGroup, group, edge);
  return edgesByGroup;
}

/** Goes through the boxes from the outside in, and shortens the edges that the first layout left long. */
function withShorterEdges(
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
  const edgeIndex = indexEdges(request.edges);
  const membersOf = (id: NodeId): NodeId[] => [id, ...(groups.get(id) ?? []).flatMap(membersOf)];
  const rectsOf = (ids: readonly NodeId[]): Map<NodeId, Rect> =>
    new Map(ids.map((id) => [id, rects.get(id) as Rect]));
  for (let pass = 0; pass < 2; pass++) {
    for (const ids of groups.values()) {
      if (ids.length > 1)
        new EdgeShortener(new Map(ids.map((id) => [id, membersOf(id)])), rects, edgeIndex).run();
    }
    for (const [box, ids] of [...groups].reverse()) {
      for (const [sibling, by] of compact(rectsOf(ids))) {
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
  const edgesByGroup = siblingEdges(request);
  let laidOut = 0;
  const onLaidOut = (nodes: number): void => {
    laidOut += nodes;
    onProgress?.((SHARE_BEFORE_SHORTENING * laidOut) / request.nodes.length);
  };
  const context = { sizes, edgesAt: indexEdges(request.edges).at, onLaidOut };
  const positions = new Map<NodeId, Point>();
  for (const [box, ids] of [...groups].reverse()) {
    const sublayout = layOutSiblings(ids, edgesByGroup.get(box) ?? [], context);
    const inset = box === undefined ? ORIGIN : contentsCorner(ORIGIN);
    for (const [id, position] of sublayout.positions) positions.set(id, shifted(position, inset));
    const { width, height } = boxAround({ ...inset, width: sublayout.width, height: sublayout.height });
    if (box !== undefined) sizes.set(box, { width, height });
  }
  return withShorterEdges(request, groups, positions, sizes);
}
