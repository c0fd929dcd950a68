import { create } from "zustand";
import { usesStoredPositions } from "../../../diagram/blocks/layers";
import type { Router } from "../../../diagram/routing/router";
import type { Scene } from "../../../diagram/scene/scene";
import type { Structure } from "../../../diagram/blocks/structure";
import type { DiagramView } from "../../../diagram/blocks/types";

export interface Drawing {
  readonly structure: Structure;
  readonly scene: Scene;
  readonly router: Router;
}

/** What the canvas shows of the open module. `director.ts` keeps it up to date. */
export interface Board {
  /** The last that was complete. A module that has just been opened has none yet. */
  readonly drawing: Drawing | undefined;
  readonly view: DiagramView | undefined;
  /** Set while an automatic layout is under way. */
  readonly progress: { readonly nodes: number; readonly share: number } | undefined;
}

export const NO_BOARD: Board = { drawing: undefined, view: undefined, progress: undefined };

export const useBoard = create<Board>(() => NO_BOARD);

export function currentScene(): Scene | undefined {
  return useBoard.getState().drawing?.scene;
}

/** Notes lie beside the cards' stored places, so a view that has other places has no notes. */
export function showsNotes({ view }: Board = useBoard.getState()): boolean {
  return view !== undefined && usesStoredPositions(view);
}
