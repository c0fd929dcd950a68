import type { DragEvent } from "react";
import { CARD } from "../../../model/diagram/card";
import { canNest, containerOf } from "../../../model/diagram/container-table";
import { difference, distance, onGrid, ORIGIN, type Rect, shifted } from "../../../model/diagram/geometry";
import { subtree } from "../../../model/diagram/nodes";
import { noteRect } from "../../../model/diagram/notes";
import {
  entryOf,
  type Move,
  moveNodes,
  outermost,
  placeDropped,
} from "../../../model/diagram/operations/move";
import { nodesAt, nodesIn, originOf, rectOf, type Scene } from "../../../model/diagram/scene";
import { snap } from "../../../model/diagram/snapping";
import type { DiagramNode, NodeId } from "../../../model/diagram/types";
import type { Point } from "../../../model/document";
import { moveToFile } from "../../../model/operations/move-to-file";
import { draggedEntry, dropEntry } from "../../palette/drag";
import { run } from "../../state/editing";
import { useStore } from "../../state/store";
import { type FlowNode, noteNodeId } from "../elements";
import { useBoard } from "../state/board";
import { currentViewport, focusCanvas, toCanvas, viewRect } from "../state/camera";
import { currentSession, redraw } from "../state/director";
import { useInteraction } from "../state/interaction";
import { selectedNodes, setSelection } from "./selecting";

/** In pixels of the screen. */
const THRESHOLD = 3;
const SNAP_REACH = 6;

interface Gesture {
  readonly scene: Scene;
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

function boxAt(scene: Scene, point: Point, except?: ReadonlySet<string>): DiagramNode | undefined {
  return nodesAt(scene, point).find(({ id, shape }) => shape !== "card" && !except?.has(id));
}

/** A press selects, so that the card is selected whether a click or a drag follows. */
export function press(event: MouseEvent | TouchEvent, node: FlowNode): void {
  const notes = node.type === "note" ? [node.data.note.id] : [];
  if (!node.selected && !event.ctrlKey && !event.metaKey)
    setSelection(node.type === "block" ? [node.id] : [], notes);
  const scene = useBoard.getState().drawing?.scene;
  if (!scene) return;
  const move: Move = {
    ids: node.selected ? selectedNodes().map(({ id }) => id) : node.type === "block" ? [node.id] : [],
    notes: node.selected ? useInteraction.getState().selectedNotes : notes,
    by: ORIGIN,
    over: undefined,
  };
  gesture = {
    scene,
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

/** The box to light up: the one that the drop would really put something in. */
function takingBox(scene: Scene, { ids, over }: Move): NodeId | undefined {
  if (currentSession().view.byFile)
    return outermost(scene, ids).some(({ parent }) => parent && parent !== over) ? over : undefined;
  const entries = outermost(scene, ids).map((node) => entryOf(useStore.getState(), scene, node, over));
  return entries.some((entry) => entry?.kind === "refusal")
    ? undefined
    : entries.find((entry) => entry?.kind === "entry")?.box.id;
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
  const move = { ...before, by: difference(position, grabbed), over: boxAt(scene, pointer, moving)?.id };
  gesture.move = move;
  const dropBox = move.over === before.over ? {} : { dropBox: takingBox(scene, move) };
  useInteraction.setState({ drag: { moving, by: move.by, guides }, ...dropBox });
}

/** In focus mode and grouped by file, positions last only as long as the view does. */
function moveInView(scene: Scene, { ids, by, over }: Move): void {
  const nodes = outermost(scene, ids);
  const file = scene.diagram.nodes.get(over ?? "")?.file;
  const leaving = nodes.filter(({ parent }) => parent !== undefined && parent !== over).map(({ id }) => id);
  if (file !== undefined && leaving.length > 0) return void run(moveToFile(leaving, file));
  const positions = nodes.map(({ id, parent }): [NodeId, Point] => {
    const corner = scene.origins.get(id) ?? rectOf(scene, id);
    return [id, difference(shifted(corner, by), originOf(scene, parent))];
  });
  currentSession().arrangement.remember(scene.diagram, positions);
  redraw({ force: true });
}

function commit(scene: Scene, move: Move, coalesce?: string): void {
  if (currentSession().usesStoredPositions) run(moveNodes(scene, move), { coalesce });
  else {
    if (move.notes.length > 0) run(moveNodes(scene, { ...move, ids: [] }), { coalesce });
    moveInView(scene, move);
  }
}

export function cancelDrag(): void {
  gesture = undefined;
  useInteraction.setState({ drag: undefined, dropBox: undefined });
}

export function release(): void {
  const ended = gesture;
  cancelDrag();
  if (ended?.started && distance(ended.move.by, ORIGIN) > 0) commit(ended.scene, ended.move);
}

export function nudge(by: Point): void {
  const scene = useBoard.getState().drawing?.scene;
  const [ids, notes] = [selectedNodes().map(({ id }) => id), useInteraction.getState().selectedNotes];
  if (scene) commit(scene, { ids, notes, by, over: undefined }, `nudge ${[...ids, ...notes].join()}`);
}

export function hoverFromPalette(event: DragEvent): void {
  const [entry, scene] = [draggedEntry(), useBoard.getState().drawing?.scene];
  if (!entry || !scene) return;
  const { module } = useStore.getState();
  const box = nodesAt(scene, toCanvas(event)).find(({ id, shape }) => {
    const container = shape === "card" ? undefined : containerOf(module.byId.get(id));
    return container && "pack" in entry && canNest(containerOf(entry), container);
  });
  if (box?.id !== useInteraction.getState().dropBox) useInteraction.setState({ dropBox: box?.id });
}

export function dropFromPalette(event: DragEvent): void {
  const scene = useBoard.getState().drawing?.scene;
  const pointer = toCanvas(event);
  cancelDrag();
  focusCanvas();
  if (!scene || !currentSession().usesStoredPositions) return void dropEntry();
  const corner = { x: onGrid(pointer.x - CARD.width / 2), y: onGrid(pointer.y - CARD.header / 2) };
  const over = boxAt(scene, pointer)?.id;
  // The schema may take a moment to load, so the scene is read again when the block is added.
  void dropEntry((address) =>
    placeDropped(useBoard.getState().drawing?.scene ?? scene, address, corner, over),
  );
}
