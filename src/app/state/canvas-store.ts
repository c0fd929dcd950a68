import { create } from "zustand";
import { usesStoredPositions } from "../../diagram/blocks/layers";
import type { ViewOptions } from "../../diagram/blocks/types";
import type { Scene } from "../../diagram/scene/scene";
import type { Drawing } from "../../diagram/view/drawing";

/** What the canvas shows of the open module. `controller.ts` keeps it up to date. */
export interface CanvasState {
  /** The last that was complete. A module that has just been opened has none yet. */
  readonly drawing: Drawing | undefined;
  readonly options: ViewOptions | undefined;
  /** Set while an automatic layout is under way. */
  readonly progress: { readonly nodes: number; readonly share: number } | undefined;
}

export const EMPTY_CANVAS: CanvasState = { drawing: undefined, options: undefined, progress: undefined };

export const useCanvasStore = create<CanvasState>(() => EMPTY_CANVAS);

export function currentScene(): Scene | undefined {
  return useCanvasStore.getState().drawing?.scene;
}

/** Notes lie beside the cards' stored places, so a view that has other places has no notes. */
export function showsNotes({ options }: CanvasState = useCanvasStore.getState()): boolean {
  return options !== undefined && usesStoredPositions(options);
}
