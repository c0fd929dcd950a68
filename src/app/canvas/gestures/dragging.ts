import type { Viewport } from "@xyflow/react";
import {
  difference,
  distance,
  encloses,
  ORIGIN,
  pointRect,
  type Rect,
  shifted,
} from "../../../diagram/geometry/geometry";
import { subtree } from "../../../diagram/blocks/nodes";
import { noteRect } from "../../../diagram/blocks/notes";
import { type Move, moveNodes, planMove, dropTargetOf } from "../../../diagram/operations/move";
import { boxAt, nodesIn, rectOf, type Scene } from "../../../diagram/scene/scene";
import { snap } from "../../../diagram/geometry/snapping";
import type { Point } from "../../../io/document";
import { sequence } from "../../../edit/operations/apply";
import { run, runInTwoTasks } from "../../state/editing";
import { useStore } from "../../state/store";
import { type FlowNode, noteNodeId } from "../state/elements";
import { currentViewport, isOverDiagram, setViewport, toCanvas, viewRect } from "../state/viewport";
import { canvasController } from "../state/controller";
import { useInteraction } from "../state/interaction";
import { selectedNodes, setSelection } from "./selecting";

/** In pixels of the screen. */
const THRESHOLD = 3;
const SNAP_REACH = 6;

interface Gesture {
  readonly scene: Scene;
  readonly viewport: Viewport;
  readonly pressedAt: Point;
  readonly grabbed: Rect;
  readonly moving: ReadonlySet<string>;
  move: Move;
  started: boolean;
}

let gesture: Gesture | undefined;

export function pointerOf(event: MouseEvent | TouchEvent): MouseEvent | Touch {
  return "changedTouches" in event ? (event.changedTouches[0] as Touch) : event;
}

/** A press selects, so that the card is selected whether a click or a drag follows. */
export function press(event: MouseEvent | TouchEvent, node: FlowNode): void {
  const notes = node.type === "note" ? [node.data.note.id] : [];
  if (!node.selected && !event.ctrlKey && !event.metaKey)
    setSelection(node.type === "block" ? [node.id] : [], notes);
  const scene = canvasController.scene;
  if (!scene) return;
  const move: Move = {
    ids: node.selected ? selectedNodes().map(({ id }) => id) : node.type === "block" ? [node.id] : [],
    notes: node.selected ? useInteraction.getState().selectedNotes : notes,
    by: ORIGIN,
    over: undefined,
  };
  gesture = {
    scene,
    viewport: currentViewport(),
    pressedAt: toCanvas(pointerOf(event)),
    grabbed: node.type === "note" ? noteRect(node.data.note) : rectOf(scene, node.id),
    moving: new Set([
      ...move.ids.flatMap((id) => subtree(scene.diagram.nodes, id)),
      ...move.notes.map(noteNodeId),
    ]),
    move,
    started: false,
  };
}

export function drag(event: MouseEvent | TouchEvent): void {
  if (!gesture) return;
  const { scene, pressedAt, grabbed, moving, move: before } = gesture;
  const [pointer, { zoom }] = [toCanvas(pointerOf(event)), currentViewport()];
  gesture.started ||= distance(pointer, pressedAt) * zoom > THRESHOLD;
  if (!gesture.started) return;
  const others = nodesIn(scene, viewRect()).flatMap(({ id }) => (moving.has(id) ? [] : [rectOf(scene, id)]));
  const { position, guides } = snap(
    shifted(grabbed, difference(pointer, pressedAt)),
    event.altKey ? [] : others,
    SNAP_REACH / zoom,
  );
  // A box that lies under another pane or the toolbar is not one that the user aimed at.
  const over = isOverDiagram(pointerOf(event)) ? boxAt(scene, pointer, moving)?.id : undefined;
  const move = { ...before, by: difference(position, grabbed), over };
  gesture.move = move;
  const dropBox =
    move.over === before.over ? {} : { dropBox: dropTargetOf(useStore.getState(), scene, move) };
  useInteraction.setState({ drag: { moving, by: move.by, guides }, ...dropBox });
}

/** In focus mode and grouped by file, positions last only as long as the view does. */
function moveInView(scene: Scene, move: Move): void {
  const plan = planMove(useStore.getState(), scene, move);
  const outcome = run(plan.kind === "refusal" ? () => plan : sequence(plan.label, ...plan.edits));
  if (plan.kind === "refusal" || outcome.kind === "refusal") return;
  for (const destination of plan.destinations)
    if (destination.rect) canvasController.view.automatic.place(scene, destination, destination.rect);
  canvasController.redraw({ force: true });
}

/** The card stays where it was let go until the drawing has it there. */
function endWhenDrawn(): void {
  canvasController.whenCaughtUp(() => gesture || cancelGesture());
}

/** Gives up the drag of a card or of a new edge, and says whether there was one. */
export function cancelGesture(): boolean {
  const { drag: dragged, connecting } = useInteraction.getState();
  gesture = undefined;
  useInteraction.setState({ drag: undefined, dropBox: undefined, connecting: undefined });
  return dragged !== undefined || connecting !== undefined;
}

/** A card that is let go outside the canvas goes back, and so does the view, which has scrolled after it. */
export function release(event: MouseEvent | TouchEvent): void {
  const ended = gesture;
  gesture = undefined;
  if (ended?.started) {
    if (!encloses(viewRect(), pointRect(toCanvas(pointerOf(event))))) setViewport(ended.viewport);
    else if (distance(ended.move.by, ORIGIN) > 0) return drop(ended);
  }
  endWhenDrawn();
}

function drop({ scene, move }: Gesture): void {
  if (canvasController.view.usesStoredPositions) return runInTwoTasks(moveNodes(scene, move), endWhenDrawn);
  moveInView(scene, move);
  endWhenDrawn();
}

export function nudge(by: Point): void {
  const { scene } = canvasController;
  const [ids, notes] = [selectedNodes().map(({ id }) => id), useInteraction.getState().selectedNotes];
  if (!scene) return;
  const move = { ids, notes, by, over: undefined };
  if (canvasController.view.usesStoredPositions)
    run(moveNodes(scene, move), { coalesce: `nudge ${[...ids, ...notes].join()}` });
  else moveInView(scene, move);
}
