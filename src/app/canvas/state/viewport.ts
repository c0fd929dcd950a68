import { getViewportForBounds, type useReactFlowStoreApi, type Viewport } from "@xyflow/react";
import { shallow } from "zustand/shallow";
import { centreOf, encloses, inflated, type Rect } from "../../../diagram/geometry/geometry";
import type { Point } from "../../../io/document";

type FlowStores = ReturnType<typeof useReactFlowStoreApi>;

export const ZOOM = { min: 0.01, max: 2, editing: 1, legible: 0.5 } as const;
/** In pixels: what a fitted diagram leaves free, and what the toolbar and the minimap take at the bottom. */
const MARGIN = { side: 24, toolbar: 60, minimap: 92 } as const;

export const MIN_HEIGHT_FOR_MINIMAP = 340;

let stores: FlowStores | undefined;
/** Those of a canvas that has no minimap. */
let ownMargins: { readonly side: number; readonly bottom: number } | undefined;
let isHeld = false;

/** What the view was fitted to, for as long as nothing has moved it since. */
let fitted: { readonly area: () => Rect; readonly viewport: Viewport } | undefined;

export function isFitted(): boolean {
  return fitted !== undefined && shallow(fitted.viewport, currentViewport());
}

/** From now on the view stays as it is, whatever the diagram's size becomes. */
export function forgetFit(): void {
  fitted = undefined;
}

/** The next change of the canvas's size leaves the diagram where it is. */
export function holdThroughResize(): void {
  [fitted, isHeld] = [undefined, true];
}

/** When a pane opens or the window changes, a fitted view is fitted again, and any other keeps its centre. */
function followResize(wider: number, taller: number): void {
  const now = currentViewport();
  if (isHeld) isHeld = false;
  else if (fitted && isFitted()) fit(fitted.area);
  else setViewport({ ...now, x: now.x + Math.round(wider / 2), y: now.y + Math.round(taller / 2) });
}

/** Connects these functions to a React Flow instance, until the function that it returns is called. */
export function attachViewport(attached: FlowStores, margins?: typeof ownMargins): () => void {
  [stores, ownMargins, fitted] = [attached, margins, undefined];
  return attached.viewportStore.subscribe(({ width, height }, before) => {
    if (width !== before.width || height !== before.height)
      followResize(width - before.width, height - before.height);
  });
}

function frame(): { x: number; y: number; zoom: number; width: number; height: number } {
  const {
    transform: [x, y, zoom] = [0, 0, 1],
    width = 0,
    height = 0,
  } = stores?.viewportStore.getState() ?? {};
  return { x, y, zoom, width, height };
}

export function currentViewport(): Viewport {
  const { x, y, zoom } = frame();
  return { x, y, zoom };
}

export function setViewport(viewport: Viewport): void {
  void stores?.optionsStore.getState().panZoom?.setViewport(viewport);
}

/** The part of the canvas that the user sees. */
export function viewRect(): Rect {
  const { x, y, zoom, width, height } = frame();
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

function coveredAtTheBottom(): number {
  return ownMargins?.bottom ?? (frame().height < MIN_HEIGHT_FOR_MINIMAP ? MARGIN.toolbar : MARGIN.minimap);
}

/** The part of the view that nothing covers. */
export function unobscuredRect(): Rect {
  const { zoom } = frame();
  const view = inflated(viewRect(), -8 / zoom);
  return { ...view, height: view.height - coveredAtTheBottom() / zoom };
}

function paneCorner(): Point {
  return stores?.optionsStore.getState().domNode?.getBoundingClientRect() ?? { x: 0, y: 0 };
}

export function toCanvas(event: { readonly clientX: number; readonly clientY: number }): Point {
  const [{ x, y, zoom }, corner] = [frame(), paneCorner()];
  return { x: (event.clientX - corner.x - x) / zoom, y: (event.clientY - corner.y - y) / zoom };
}

/** Whether the pointer is on the diagram itself, and not on another pane or on something that floats above it. */
export function isOverDiagram(event: { readonly clientX: number; readonly clientY: number }): boolean {
  return (
    stores?.optionsStore
      .getState()
      .domNode?.contains(document.elementFromPoint(event.clientX, event.clientY)) === true
  );
}

export function toWindow(point: Point): Point {
  const [{ x, y, zoom }, corner] = [frame(), paneCorner()];
  return { x: corner.x + x + point.x * zoom, y: corner.y + y + point.y * zoom };
}

export function centreOn(point: Point, zoom = frame().zoom): void {
  const { width, height } = frame();
  setViewport({
    x: Math.round(width / 2 - point.x * zoom),
    y: Math.round(height / 2 - point.y * zoom),
    zoom,
  });
}

export function zoomBy(factor: number): void {
  centreOn(centreOf(viewRect()), Math.min(ZOOM.max, Math.max(ZOOM.min, frame().zoom * factor)));
}

function viewportFor(area: Rect, maxZoom: number): Viewport {
  const { width, height } = frame();
  const { side } = ownMargins ?? MARGIN;
  return getViewportForBounds(area, width, height, ZOOM.min, maxZoom, {
    x: `${side}px`,
    top: `${side}px`,
    bottom: `${coveredAtTheBottom()}px`,
  });
}

export function fit(area: () => Rect): void {
  fitted = { area, viewport: viewportFor(area(), ZOOM.editing) };
  setViewport(fitted.viewport);
}

/** As much of a rectangle as fits in the view at a zoom, from its top left, where a box has its title. */
function leadingPart(rect: Rect, zoom: number): Rect {
  const { width, height } = frame();
  return {
    ...rect,
    width: Math.min(rect.width, (width - 64) / zoom),
    height: Math.min(rect.height, (height - 128) / zoom),
  };
}

export function centreAtEditingSize(rect: Rect): void {
  centreOn(centreOf(leadingPart(rect, ZOOM.editing)), ZOOM.editing);
}

/** Moves the view only if it has to: out to `whole` if that stays legible, and otherwise over to `rect`. */
export function bringIntoView(rect: Rect, whole: Rect): void {
  const { zoom } = frame();
  if (encloses(unobscuredRect(), leadingPart(rect, zoom)) && zoom >= ZOOM.legible / 2) return;
  const wide = viewportFor(whole, Math.max(zoom, ZOOM.legible));
  const near = Math.max(zoom, ZOOM.legible);
  if (wide.zoom >= ZOOM.legible) setViewport(wide);
  else centreOn(centreOf(leadingPart(rect, near)), near);
}

export function focusCanvas(): void {
  stores?.optionsStore.getState().domNode?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
}

export function zoomToActualSize(): void {
  centreOn(centreOf(viewRect()), ZOOM.editing);
}
