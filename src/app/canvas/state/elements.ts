import { type Edge, type Node, Position } from "@xyflow/react";
import { shallow } from "zustand/shallow";
import { memoize } from "../../../terraform/cache";
import { isFields } from "../../../terraform/read-json";
import { CARD } from "../../../diagram/blocks/card";
import type { Highlight, SelectionRelation } from "../../../diagram/blocks/highlight";
import { centreOf, distance, ORIGIN, type Rect, shifted } from "../../../diagram/geometry/geometry";
import { noteRect } from "../../../diagram/blocks/notes";
import { directRoute, type Route } from "../../../diagram/routing/router";
import { nodesIn, rectOf } from "../../../diagram/scene/scene";
import type { Diagram, DiagramEdge, DiagramNode, NodeId } from "../../../diagram/blocks/types";
import type { Note } from "../../../io/document";
import type { Drawing } from "../../../diagram/view/drawing";
import type { Drag } from "./interaction";
import type { RenderArea } from "./render-area";

export type BlockFlowNode = Node<
  { node: DiagramNode; relation: SelectionRelation; forHiddenBlocks: boolean },
  "block"
>;
export type NoteFlowNode = Node<{ note: Note }, "note">;
export type FlowNode = BlockFlowNode | NoteFlowNode;
export type FlowEdge = Edge<
  { edge: DiagramEdge; route: Route; relation: SelectionRelation; labelled: boolean },
  "reference"
>;

export interface VisibleElements {
  readonly nodes: readonly DiagramNode[];
  readonly edges: readonly DiagramEdge[];
  /** The nodes that a gesture is about, which must be in the page at once. */
  readonly forced?: ReadonlySet<NodeId>;
}

const LAYER = { edge: 10, litEdge: 11, card: 20, note: 21, dragged: 30 };
/** The most that the overview keeps in the page, so that they can be seen selected and be dragged. */
const MAX_FORCED = 40;
const MAX_AT_ONCE = 8;
/** A node with more edges than this shows only those whose other end is near. */
const MAX_EDGES_AT_A_NODE = 60;
const MAX_FAINT_EDGES = 100;

/** Kept, so that an unchanged node is seen to be so. */
const handleSets = new Map<number, FlowNode["handles"]>();

/** Where a new edge starts from, on a node of some width. */
function handlesFor(width: number): FlowNode["handles"] {
  const handles = handleSets.get(width) ?? [
    { type: "source", position: Position.Right, x: width, y: CARD.header / 2 },
    { type: "target", position: Position.Left, x: 0, y: CARD.header / 2 },
  ];
  handleSets.set(width, handles);
  return handles;
}

/** So many faint edges would fill the background, so only the selection's are drawn. */
const hasManyFaintEdges = memoize(
  ({ edges }: Diagram) => edges.filter(({ faint }) => faint).length > MAX_FAINT_EDGES,
);

/** Some node is in the page wherever the view is, so that there is always one to reach. */
function nearest({ scene }: Drawing, area: Rect): DiagramNode[] {
  let best: { node: DiagramNode; away: number } | undefined;
  for (const node of scene.diagram.nodes.values()) {
    const away =
      node.children.length > 0 ? Infinity : distance(centreOf(rectOf(scene, node.id)), centreOf(area));
    if (!best || away < best.away) best = { node, away };
  }
  return best ? [best.node] : [];
}

/** Elements keep their order from one area or drawing to the next, since one that is moved must be laid out again. */
const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : 1);

/** The nodes and edges that go into the page. `wanted` are nodes that must, wherever they are. */
export function visibleElements(
  drawing: Drawing,
  { area, overview }: RenderArea,
  wanted: readonly NodeId[],
): VisibleElements {
  const { nodes, edges, edgesAt } = drawing.scene.diagram;
  if (!area) return { nodes: [...nodes.values()], edges };
  const near = overview ? [] : nodesIn(drawing.scene, area);
  const forced = wanted.slice(0, MAX_FORCED).flatMap((id) => nodes.get(id) ?? []);
  const visible = new Set([...(near.length > 0 ? near : nearest(drawing, area)), ...forced]);
  const ids = new Set(near.map(({ id }) => id));
  const edgesOf = ({ id }: DiagramNode): readonly DiagramEdge[] => {
    const own = edgesAt.get(id) ?? [];
    return own.length <= MAX_EDGES_AT_A_NODE
      ? own
      : own.filter(({ from, to }) => ids.has(from) && ids.has(to));
  };
  const quiet = hasManyFaintEdges(drawing.scene.diagram);
  const touching = overview
    ? []
    : [...near.flatMap(edgesOf).filter(({ faint }) => !(quiet && faint)), ...forced.flatMap(edgesOf)];
  return {
    nodes: [...visible].sort(byId),
    edges: [...new Set(touching)].sort(byId),
    forced: new Set(forced.slice(0, MAX_AT_ONCE).map(({ id }) => id)),
  };
}

interface DisplayState {
  readonly highlight: Highlight;
  readonly drag: Drag | undefined;
  readonly selectedEdge: string | undefined;
  readonly selectedNotes: readonly string[];
}

function placed(rect: Rect, id: string, drag: Drag | undefined): Rect {
  return shifted(rect, drag?.moving.has(id) ? drag.by : ORIGIN);
}

/** With its size given in advance, React Flow need not mount a node to measure it. */
function sized({ x, y, width, height }: Rect): Pick<Node, "position" | "width" | "height" | "measured"> {
  return { position: { x, y }, width, height, measured: { width, height } };
}

function blockNode(
  { scene }: Drawing,
  node: DiagramNode,
  { highlight, drag }: DisplayState,
  hidden: boolean,
): BlockFlowNode {
  return {
    id: node.id,
    type: "block",
    ...sized(placed(rectOf(scene, node.id), node.id, drag)),
    handles: handlesFor(rectOf(scene, node.id).width),
    selectable: false,
    hidden,
    selected: highlight.selected.has(node.id),
    zIndex:
      (node.shape === "box" ? node.depth : LAYER.card) + (drag?.moving.has(node.id) ? LAYER.dragged : 0),
    // The pointer goes through the open part of a full box, to pan the canvas.
    style: node.children.length > 0 ? { pointerEvents: "none" } : undefined,
    ariaRole: "group",
    ariaLabel: node.file ?? node.key,
    data: {
      node,
      relation: highlight.ofNode(node.id),
      forHiddenBlocks: highlight.forHiddenBlocks.has(node.id),
    },
  };
}

export function flowNodes(
  drawing: Drawing,
  visible: VisibleElements,
  notes: readonly Note[],
  display: DisplayState,
): FlowNode[] {
  const shown = new Set(visible.nodes.map(({ id }) => id));
  const farEnds = new Set(visible.edges.flatMap(({ from, to }) => [from, to]).filter((id) => !shown.has(id)));
  const hidden = [...farEnds].flatMap((id) => drawing.scene.diagram.nodes.get(id) ?? []);
  // A far end has its place in the order already, or React would move every card after it when it comes into view.
  const nodes = hidden.length > 0 ? [...visible.nodes, ...hidden].sort(byId) : visible.nodes;
  return [
    ...nodes.map((node) => blockNode(drawing, node, display, farEnds.has(node.id))),
    ...notes.map(
      (note): NoteFlowNode => ({
        id: noteNodeId(note.id),
        type: "note",
        ...sized(placed(noteRect(note), noteNodeId(note.id), display.drag)),
        selected: display.selectedNotes.includes(note.id),
        zIndex: LAYER.note,
        selectable: false,
        ariaRole: "note",
        data: { note },
      }),
    ),
  ];
}

export function noteNodeId(id: string): string {
  return `note:${id}`;
}

function routeOf({ scene, router }: Drawing, edge: DiagramEdge, drag: Drag | undefined): Route {
  const movingEnds = [edge.from, edge.to].filter((id) => drag?.moving.has(id)).length;
  if (!drag || movingEnds === 0) return router.route(edge);
  if (movingEnds === 2) {
    const { points, label, crowded } = router.route(edge);
    return {
      points: points.map((point) => shifted(point, drag.by)),
      label: shifted(label, drag.by),
      crowded,
    };
  }
  const rectNow = (id: NodeId): Rect => placed(rectOf(scene, id), id, drag);
  return directRoute(rectNow(edge.from), rectNow(edge.to), edge.label);
}

export function flowEdges(
  drawing: Drawing,
  visible: VisibleElements,
  { highlight, drag, selectedEdge }: DisplayState,
): FlowEdge[] {
  const { nodes } = drawing.scene.diagram;
  return visible.edges.map((edge) => {
    const route = routeOf(drawing, edge, drag);
    const relation = highlight.ofEdge(edge);
    const selected = edge.id === selectedEdge;
    const lit = selected || (relation !== undefined && relation !== "unrelated");
    const labelled = !route.crowded || selected || (highlight.selected.has(edge.from) && !edge.faint);
    return {
      id: edge.id,
      type: "reference",
      source: edge.from,
      target: edge.to,
      selected,
      zIndex: lit ? LAYER.litEdge : LAYER.edge,
      ariaLabel: `${nodes.get(edge.from)?.key} refers to ${nodes.get(edge.to)?.key} in ${edge.label}`,
      data: { edge, route, relation, labelled },
    };
  });
}

/** An element holds data, which holds an edge, whose links are as far down as equality need look. */
const DEPTH_OF_AN_ELEMENT = 5;

/** Lists and plain objects are compared by their parts, and anything else by identity. */
function isAlike(a: unknown, b: unknown, depth = DEPTH_OF_AN_ELEMENT): boolean {
  if (a === b) return true;
  const isPlain = (value: unknown): value is Readonly<Record<string, unknown>> =>
    Array.isArray(value) || (isFields(value) && value.constructor === Object);
  if (depth === 0 || !isPlain(a) || !isPlain(b)) return false;
  const keys = Object.keys(b);
  return keys.length === Object.keys(a).length && keys.every((key) => isAlike(a[key], b[key], depth - 1));
}

/** A function that gives back its last object for each unchanged element, and its last list if all are, so that React Flow skips them. */
export function reusing<Element extends FlowNode | FlowEdge>(): (elements: readonly Element[]) => Element[] {
  let last: Element[] = [];
  return (elements) => {
    const byId = new Map(last.map((element) => [element.id, element]));
    const list = elements.map((element) => {
      const old = byId.get(element.id);
      return old && isAlike(old, element) ? old : element;
    });
    if (!shallow(last, list)) last = list;
    return last;
  };
}
