/** The actions of every picture. They have the names and keys that they have in the Blocks view. */
import type { Action } from "../actions/types";
import { ACTIONS, DIRECTIONS } from "../canvas/actions";
import { fit, focusCanvas, zoomBy, zoomToActualSize } from "../canvas/state/viewport";
import type { PictureElement } from "./elements";
import { cancelGesture, movableSelection, openElement, selectTowards, selectWithin } from "./gestures";
import { currentView, selectedElements, usePictureState } from "./picture-state";

const NUDGE = 16;

const isShown = (): boolean => currentView() !== undefined;

/** One of the Blocks view's actions, with another effect. */
export function redefined<Base extends Action>(base: Base, run: () => void, enabled = isShown): Base {
  return { ...base, run, enabled };
}

export function fitPicture(): void {
  const first = currentView();
  if (first) fit(() => (currentView() ?? first).picture.bounds);
}

function canCollapse(element: PictureElement): boolean {
  return element.kind === "box" ? element.box.collapsible : element.kind === "node" && !!element.node.members;
}

function toggleSelected(): void {
  const element = selectedElements().find(canCollapse);
  if (element) currentView()?.onCollapse(element.id, element.kind === "box");
}

export const PICTURE_ACTIONS = {
  find: redefined(ACTIONS.find, () => usePictureState.setState({ isFinding: true })),
  goHere: redefined(ACTIONS.goHere, focusCanvas),
  open: redefined(
    ACTIONS.open,
    () => openElement(selectedElements()[0]),
    // Enter on a button belongs to the button.
    () =>
      selectedElements().length === 1 &&
      document.activeElement?.matches('[data-key-scope="canvas"] button') !== true,
  ),
  fold: redefined(ACTIONS.fold, toggleSelected, () => selectedElements().some(canCollapse)),
  selectAll: redefined(ACTIONS.selectAll, () => selectWithin()),
  deselect: redefined(ACTIONS.deselect, () => cancelGesture() || currentView()?.onSelect([])),
  fit: redefined(ACTIONS.fit, fitPicture),
  actualSize: redefined(ACTIONS.actualSize, zoomToActualSize),
  zoomIn: redefined(ACTIONS.zoomIn, () => zoomBy(1.25)),
  zoomOut: redefined(ACTIONS.zoomOut, () => zoomBy(0.8)),
};

const arrowActions = DIRECTIONS.flatMap(([name, key, x, y]): Action[] => [
  {
    id: `picture.go-${name}`,
    title: `Select the next node ${name}`,
    group: "Canvas",
    scope: "canvas",
    keys: [key],
    enabled: isShown,
    run: () => selectTowards({ x, y }),
  },
  {
    id: `picture.move-${name}`,
    title: `Move ${name}`,
    group: "Canvas",
    scope: "canvas",
    keys: [`Shift+${key}`],
    enabled: () => currentView()?.editing !== undefined && movableSelection().length > 0,
    run: () =>
      currentView()?.editing?.onMove({
        ids: movableSelection(),
        by: { x: x * NUDGE, y: y * NUDGE },
        at: undefined,
      }),
  },
]);

/** A view passes these to `useViewActions`, with its own. */
export const pictureCanvasActions: readonly Action[] = [...Object.values(PICTURE_ACTIONS), ...arrowActions];
