import { containerOf } from "../../cloud/container-table";
import { finishWith, sequence } from "../../edit/operations/apply";
import { findBlock } from "../../edit/operations/rewrite";
import type { EditContext, Operation, Refusal } from "../../edit/operations/types";
import { layoutOf, type Point, type Position } from "../../io/document";
import { BOX } from "../blocks/box";
import { CARD, cardOf } from "../blocks/card";
import { ancestry } from "../blocks/nodes";
import { noteRect } from "../blocks/notes";
import type { DiagramNode, NodeId } from "../blocks/types";
import { freeSpots } from "../geometry/free-spots";
import { GRID, inflated, overlaps, type Rect, rectAt, shifted } from "../geometry/geometry";
import { type Flags, positionIn, positionsToStore } from "../scene/positions";
import { dropPositionOf } from "../scene/placement";
import { nodesIn, rectOf, type Scene } from "../scene/scene";
import { boxChangeOf, dropResultOf, noArgumentReason, outcomeOf } from "./box-change";
import { changeLayout, expandedToStore } from "./layout";

/** Nodes and notes that are dragged together. */
export interface Move {
  readonly ids: readonly NodeId[];
  readonly notes: readonly string[];
  readonly by: Point;
  /** The innermost box under the pointer, other than those that are moving. */
  readonly over: NodeId | undefined;
}

/** Where a node ends up. */
interface Destination extends Pick<DiagramNode, "id" | "key" | "parent">, Flags {
  /** Absent in a collapsed box, where there is nothing to go by: the node is placed when that opens. */
  readonly rect: Rect | undefined;
}

export interface MovePlan {
  readonly kind: "plan";
  readonly label: string;
  readonly edits: readonly Operation[];
  readonly destinations: readonly Destination[];
}

/** The moved nodes, without those that a moved box takes along anyway. */
function outermost({ diagram }: Scene, ids: readonly NodeId[]): DiagramNode[] {
  const moved = new Set(ids);
  return ids.flatMap((id) => {
    const [node, ...boxes] = ancestry(diagram.nodes, id);
    return node && !boxes.some((box) => moved.has(box.id)) ? [node] : [];
  });
}

/** The box to light up: the one that the drop would really put something in. */
export function dropTargetOf(context: EditContext, scene: Scene, move: Move): NodeId | undefined {
  const boxChange = boxChangeOf(context, scene.diagram, outermost(scene, move.ids), move.over);
  return boxChange.kind === "refusal" ? undefined : [...boxChange.boxes.values()][0];
}

/** The destination of a node that comes alone into a box, or from the palette. */
function destinationInNewBox(scene: Scene, node: Omit<Destination, "rect">, dropped: Rect): Destination {
  const { id, key, parent } = node;
  if (scene.diagram.nodes.get(parent ?? "")?.shape === "collapsed")
    return { id, key, parent, rect: undefined };
  const { rect, lacksRoom } = dropPositionOf(scene, node, dropped);
  // Left unpinned, it lets its box give way to what the user placed before.
  return { id, key, parent, rect, pinned: !lacksRoom };
}

/** A card that lay on a box would seem to be in it, so it goes to the nearest place that is free. */
function clearOfBoxes(context: EditContext, scene: Scene, node: DiagramNode, rect: Rect): Rect {
  const siblingsIn = (area: Rect): DiagramNode[] =>
    nodesIn(scene, area).filter(({ id, parent }) => parent === node.parent && id !== node.id);
  if (node.shape === "box" || !siblingsIn(inflated(rect, GRID - 1)).some(({ shape }) => shape !== "card"))
    return rect;
  const notes = layoutOf(context.document, context.module.dir).notes.map(noteRect);
  const obstaclesIn = (area: Rect): Rect[] => [
    ...siblingsIn(area).map(({ id }) => rectOf(scene, id)),
    ...notes.filter((note) => overlaps(note, area)),
  ];
  return freeSpots(rect, obstaclesIn, { max: 1, gap: GRID })[0] ?? rect;
}

/** The destination of a node that stays in its box. */
function destinationInSameBox(
  scene: Scene,
  { id, key, parent }: DiagramNode,
  rect: Rect,
  move: Move,
): Destination {
  const onTop = nodesIn(scene, inflated(rect, GRID - 1)).some(
    (other) => other.shape === "card" && other.parent === parent && !move.ids.includes(other.id),
  );
  return { id, key, parent, rect, pinned: true, onTop };
}

/** What a drop would do to the text, and where everything would come to lie. */
export function planMove(context: EditContext, scene: Scene, move: Move): MovePlan | Refusal {
  const boxChange = boxChangeOf(context, scene.diagram, outermost(scene, move.ids), move.over);
  if (boxChange.kind === "refusal") return boxChange;
  const outcome = outcomeOf(context, scene.diagram, boxChange);
  if (outcome.kind === "refusal") return outcome;
  const nodes = outermost(scene, move.ids);
  const only = nodes.length === 1 ? nodes[0] : undefined;
  const destinations = nodes.map((node): Destination => {
    const { id, key } = node;
    const [box, rect] = [outcome.parents.get(id), shifted(rectOf(scene, id), move.by)];
    if (!outcome.parents.has(id))
      return destinationInSameBox(scene, node, only ? clearOfBoxes(context, scene, node, rect) : rect, move);
    return only
      ? destinationInNewBox(scene, { id, key, parent: box }, rect)
      : { id, key, parent: box, rect, pinned: true };
  });
  const box = scene.diagram.nodes.get([...boxChange.boxes.values()][0] ?? "");
  const what = move.notes.length === 0 ? only?.key : nodes.length === 0 ? "note" : undefined;
  const label = `Move ${what ?? "selection"}${box ? ` into ${box.file ?? box.key}` : ""}`;
  return { kind: "plan", label, edits: outcome.edits, destinations };
}

/** The positions to store: these nodes' new ones, and every other node's where it is. */
function positionsWith(
  scene: Scene,
  stored: ReadonlyMap<string, Position>,
  destinations: readonly Destination[],
): Map<string, Position> {
  const positions = positionsToStore(scene, stored);
  for (const { key, parent, rect, ...flags } of destinations) {
    if (rect) positions.set(key, positionIn(scene, parent, rect, flags));
    else positions.delete(key);
  }
  return positions;
}

/** Stores the new positions, with those of everything else, and rewrites the references of what changed box. */
export function moveNodes(scene: Scene, move: Move): Operation {
  return (context) => {
    const plan = planMove(context, scene, move);
    if (plan.kind === "refusal") return plan;
    const store = changeLayout("", ({ positions, notes, expanded }) => ({
      ...expandedToStore(scene, expanded),
      positions: positionsWith(scene, positions, plan.destinations),
      notes: notes.map((note) => (move.notes.includes(note.id) ? shifted(note, move.by) : note)),
    }));
    return sequence(plan.label, ...plan.edits, store)(context);
  };
}

export interface Drop {
  readonly over: NodeId | undefined;
  /** Absent in a view whose positions aren't stored. */
  readonly corner: Point | undefined;
}

/** Puts a block that was just added in the box that it was dropped on, and gives it that place. */
export function placeDropped(scene: Scene, address: string, { over, corner }: Drop): Operation {
  return (context) => {
    const block = findBlock(context, address);
    if (block.kind === "refusal") return block;
    const result = dropResultOf(context, scene.diagram, block, over);
    if (result?.kind === "refusal") return result;
    const node = { id: block.id, key: address, parent: result?.box.id };
    const edits = result
      ? [result.operation]
      : [finishWith({ notice: noArgumentReason(scene.diagram, [node], over) })];
    if (!corner) return sequence("", ...edits)(context);
    const size = containerOf(block) ? BOX : { width: CARD.width, height: cardOf(block).height };
    const store = changeLayout("", ({ positions, expanded }) => ({
      ...expandedToStore(scene, expanded),
      positions: positionsWith(scene, positions, [
        destinationInNewBox(scene, node, rectAt(corner.x, corner.y, size)),
      ]),
    }));
    return sequence("", ...edits, store)(context);
  };
}
