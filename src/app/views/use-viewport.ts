/** Fits the picture when it opens, makes room for a large one, and brings what is asked for into view. */
import { useReactFlowStoreApi, useViewportStore } from "@xyflow/react";
import { useEffect, useLayoutEffect, useRef } from "react";
import { TEXT } from "../../diagram/architecture/model/style";
import { inflated, type Rect, sameRect, type Size } from "../../diagram/geometry/geometry";
import {
  attachViewport,
  bringIntoView,
  centreAtEditingSize,
  currentViewport,
  holdThroughResize,
  isFitted,
  setViewport,
  unobscuredRect,
} from "../canvas/state/viewport";
import { type Pane, usePanes } from "../state/panes";
import { readPreference } from "../ui/preferences";
import { shownAs } from "./elements";
import { fitPicture } from "./picture-actions";
import { type PictureView, selectedElements, usePictureState } from "./picture-state";

/** In pixels. The toolbar is at the bottom. */
const MARGINS = { side: 16, bottom: 52 };
/** Names are 11 pixels high at this zoom. */
const READABLE_ZOOM = 11 / TEXT.name.size;

/** The panes that were closed for the picture's sake, and not by the user. */
const closedPanes = new Set<Pane>();

function reopen(pane: Pane): boolean {
  const isClosed = closedPanes.delete(pane) && !usePanes.getState()[pane];
  if (isClosed) usePanes.setState({ [pane]: true });
  return isClosed;
}

/** A picture that would be too small to read takes the room of the panes that the user isn't using. */
function makeRoom({ picture: { bounds }, selection }: PictureView, canvas: Size): void {
  const across = (canvas.width - 2 * MARGINS.side) / bounds.width;
  const down = (canvas.height - MARGINS.side - MARGINS.bottom) / bounds.height;
  const { dock, inspector } = usePanes.getState();
  const closesDock = dock && down < READABLE_ZOOM && readPreference("dock") === null;
  const closesInspector =
    inspector && selection.length === 0 && across < READABLE_ZOOM && (closesDock || across < down);
  if (closesDock) closedPanes.add("dock");
  if (closesInspector) closedPanes.add("inspector");
  usePanes.setState({ dock: dock && !closesDock, inspector: inspector && !closesInspector });
}

/** Pans no farther than it has to, as when a pane has opened over the selection. */
function panIntoView(rect: Rect): void {
  const [view, { x, y, zoom }] = [unobscuredRect(), currentViewport()];
  const wanted = inflated(rect, MARGINS.side);
  const past = (start: "x" | "y", size: "width" | "height"): number =>
    Math.min(
      wanted[start] - view[start],
      Math.max(0, wanted[start] + wanted[size] - view[start] - view[size]),
    );
  setViewport({ x: x - past("x", "width") * zoom, y: y - past("y", "height") * zoom, zoom });
}

export function useViewport(view: PictureView): void {
  const { picture, subject, selection } = view;
  const stores = useReactFlowStoreApi();
  const measured = useViewportStore(({ width }) => width > 0);
  const width = useViewportStore((state) => state.width);
  const wanted = usePictureState((state) => state.wanted);
  const last = useRef<{ subject: string; view: PictureView }>(undefined);

  useLayoutEffect(() => {
    if (!measured) return undefined;
    const detach = attachViewport(stores, MARGINS);
    return () => {
      detach();
      last.current = undefined;
      for (const pane of closedPanes) reopen(pane);
    };
  }, [stores, measured]);

  useLayoutEffect(() => {
    if (!measured) return;
    const before = last.current;
    last.current = { subject, view };
    if (before?.subject !== subject) {
      fitPicture();
      makeRoom(view, stores.viewportStore.getState());
    } else if (isFitted() && !sameRect(before.view.picture.bounds, picture.bounds)) fitPicture();
  }, [stores, measured, subject, view, picture]);

  useEffect(() => {
    // The picture stays where it is, so that the second half of a double click finds the same node.
    const isCentring = usePictureState.getState().wanted?.centre === true;
    if (selection.length > 0 && reopen("inspector") && !isCentring) holdThroughResize();
  }, [selection]);

  useEffect(() => {
    const [element] = selectedElements();
    if (element?.kind === "node" && !isFitted()) panIntoView(element.rect);
  }, [width]);

  useEffect(() => {
    const element = wanted && measured ? shownAs(picture, wanted.id) : undefined;
    if (!wanted || !element) return;
    usePictureState.setState({ wanted: undefined });
    if (wanted.centre) centreAtEditingSize(element.rect);
    else if (!isFitted()) bringIntoView(element.rect, picture.bounds);
  }, [wanted, picture, measured]);
}
