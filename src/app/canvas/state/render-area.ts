import { useReactFlowStoreApi } from "@xyflow/react";
import { useCallback, useRef, useSyncExternalStore } from "react";
import { encloses, inflated, intersection, type Rect } from "../../../diagram/geometry/geometry";
import { nodesIn, type Scene, sceneOf } from "../../../diagram/scene/scene";
import { currentViewport, viewRect, ZOOM } from "./viewport";

/** A diagram of up to this many nodes is in the page whole. */
const ALWAYS_IN_PAGE = 120;
/** With more than this many in view, they are painted as one picture. */
const MAX_IN_VIEW = 150;
const MARGIN = 0.3;
const ZOOM_TOLERANCE = 1.3;
const EMPTY = sceneOf(
  { nodes: new Map(), roots: [], edges: [], edgesAt: new Map(), shownAs: new Map() },
  new Map(),
);

/** The part of the canvas that is drawn: what is in view and a margin, so that most frames of a pan change nothing. */
export interface RenderArea {
  /** Absent when everything is drawn. */
  readonly area: Rect | undefined;
  readonly zoom: number;
  /** Too small for details: cards show only their names, in large type. */
  readonly distant: boolean;
  /** Lines grow thicker as the view draws back, so that they stay visible. */
  readonly stroke: number;
  /** Painted on a bitmap instead of built from elements. */
  readonly overview: boolean;
}

function strokeAt(zoom: number): number {
  if (zoom >= ZOOM.legible) return 1;
  return zoom >= ZOOM.legible / 2.5 ? 2 : 4;
}

function isStillValid(renderArea: RenderArea, scene: Scene, view: Rect, zoom: number): boolean {
  if (renderArea.stroke !== strokeAt(zoom)) return false;
  if (scene.rects.size <= ALWAYS_IN_PAGE || !renderArea.area)
    return scene.rects.size <= ALWAYS_IN_PAGE && !renderArea.area;
  const needed = intersection(view, scene.bounds);
  return (
    Math.max(zoom / renderArea.zoom, renderArea.zoom / zoom) < ZOOM_TOLERANCE &&
    (!needed || encloses(renderArea.area, needed))
  );
}

function renderAreaFor(scene: Scene, view: Rect, zoom: number): RenderArea {
  const [distant, stroke] = [zoom < ZOOM.legible, strokeAt(zoom)];
  if (scene.rects.size <= ALWAYS_IN_PAGE) return { area: undefined, zoom, distant, stroke, overview: false };
  const area = inflated(view, Math.max(view.width, view.height) * MARGIN);
  return { area, zoom, distant, stroke, overview: distant && nodesIn(scene, view).length > MAX_IN_VIEW };
}

export function useRenderArea(scene: Scene = EMPTY): RenderArea {
  const { viewportStore } = useReactFlowStoreApi();
  const last = useRef<RenderArea>(undefined);
  const read = useCallback(() => {
    const [view, { zoom }] = [viewRect(), currentViewport()];
    if (!last.current || !isStillValid(last.current, scene, view, zoom))
      last.current = renderAreaFor(scene, view, zoom);
    return last.current;
  }, [scene]);
  return useSyncExternalStore(viewportStore.subscribe, read);
}
