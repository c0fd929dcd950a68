/** Selecting, opening, dragging and connecting in a picture. React Flow only reports the pointer. */
import type { Viewport } from "@xyflow/react";
import { centreOf, difference, distance, encloses, GRID, type Rect } from "../../diagram/geometry/geometry";
import type { Point } from "../../io/document";
import {
  currentViewport,
  forgetFit,
  isOverDiagram,
  setViewport,
  toCanvas,
  viewRect,
} from "../canvas/state/viewport";
import {
  boxesAt,
  canMove,
  elementsOf,
  nextTowards,
  nodeAt,
  type PictureElement,
  withContents,
} from "./elements";
import { currentView, type Move, selectedElements, showElement, usePictureState } from "./picture-state";

type Pointer = MouseEvent | TouchEvent;
type Modifiers = Pick<MouseEvent, "shiftKey" | "ctrlKey" | "metaKey">;

/** In pixels of the screen. */
export const DRAG_THRESHOLD = 4;

function pointerOf(event: Pointer): MouseEvent | Touch {
  return "changedTouches" in event ? (event.changedTouches[0] as Touch) : event;
}

export function clickElement({ shiftKey, ctrlKey, metaKey }: Modifiers, id: string): void {
  const ids = shiftKey || ctrlKey || metaKey ? selectedElements().map((element) => element.id) : [];
  currentView()?.onSelect(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
}

/** A right click on a part of the selection keeps all of it. */
export function selectForMenu(id: string): void {
  if (!selectedElements().some((element) => element.id === id)) currentView()?.onSelect([id]);
}

export function openElement(element: PictureElement | undefined): void {
  const view = currentView();
  if (!element || !view) return;
  if (element.kind === "node" && element.node.members) view.onCollapse(element.id, false);
  else if (element.kind !== "note") view.onOpen(element);
  else if (view.editing) usePictureState.setState({ openNote: element.note });
}

/** Selects what lies wholly in an area, or else every node. */
export function selectWithin(area?: Rect): void {
  const view = currentView();
  const inside = [...(view ? elementsOf(view.picture).values() : [])].filter(({ kind, rect }) =>
    area ? kind !== "edge" && kind !== "heading" && encloses(area, rect) : kind === "node",
  );
  view?.onSelect(inside.map(({ id }) => id));
}

export function selectTowards(direction: Point): void {
  const view = currentView();
  const next = view && nextTowards(view.picture, selectedElements().at(-1), centreOf(viewRect()), direction);
  if (!next) return;
  view.onSelect([next.id]);
  showElement(next.id);
}

export function movableSelection(): string[] {
  return selectedElements()
    .filter(canMove)
    .map(({ id }) => id);
}

interface Gesture {
  readonly viewport: Viewport;
  readonly pressedAt: Point;
  readonly moving: ReadonlySet<string>;
  move: Move;
  over: string | undefined;
}

let gesture: Gesture | undefined;

/** Dragging doesn't select, since that may open a pane and move the canvas under the pointer. */
export function startDrag(event: Pointer, id: string, pressedAt = toCanvas(pointerOf(event))): void {
  const [view, selected] = [currentView(), movableSelection()];
  if (!view) return;
  const ids = selected.includes(id) ? selected : [id];
  gesture = {
    viewport: currentViewport(),
    pressedAt,
    moving: withContents(view.picture, ids),
    move: { ids, by: { x: 0, y: 0 }, at: undefined },
    over: undefined,
  };
}

export function continueDrag(event: Pointer): void {
  const view = currentView();
  if (!gesture || !view?.editing) return;
  const { pressedAt, moving } = gesture;
  const at = toCanvas(pointerOf(event));
  const { x, y } = difference(at, pressedAt);
  const step = event.altKey ? 1 : GRID;
  const move = {
    ...gesture.move,
    by: { x: Math.round(x / step) * step, y: Math.round(y / step) * step },
    at,
  };
  const over = boxesAt(view.picture, at)
    .map(({ id }) => id)
    .join();
  const dropBox = over === gesture.over ? {} : { dropBox: view.editing.dropBoxOf(move) };
  Object.assign(gesture, { move, over });
  usePictureState.setState({ drag: { moving, by: move.by }, ...dropBox });
}

/** Gives up a drag or a new arrow, and says whether there was one. */
export function cancelGesture(): boolean {
  const { drag, connecting } = usePictureState.getState();
  gesture = undefined;
  usePictureState.setState({ drag: undefined, dropBox: undefined, connecting: undefined });
  return drag !== undefined || connecting !== undefined;
}

/** What is let go outside the canvas goes back, and so does the viewport, which has scrolled after it. */
export function endDrag(event: Pointer): void {
  const ended = gesture;
  cancelGesture();
  if (!ended) return;
  if (!isOverDiagram(pointerOf(event))) setViewport(ended.viewport);
  else if (distance(ended.move.by, { x: 0, y: 0 }) > 0) {
    // Fitting again would take the node from under the pointer.
    forgetFit();
    currentView()?.editing?.onMove(ended.move);
  }
}

/** An arrow may be let go anywhere on a node. */
export function endConnecting(event: Pointer): void {
  const { connecting: from, view } = usePictureState.getState();
  const pointer = pointerOf(event);
  cancelGesture();
  const to = view && isOverDiagram(pointer) ? nodeAt(view.picture, toCanvas(pointer))?.id : undefined;
  if (from !== undefined && to !== undefined && to !== from)
    view?.editing?.onConnect(from, to, { x: pointer.clientX, y: pointer.clientY });
}
