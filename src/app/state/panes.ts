import { create } from "zustand";
import { useStore } from "./store";
import { isBlank } from "./blank";
import { readPreference, writePreference } from "../ui/preferences";

export type Pane = "palette" | "inspector" | "dock";
export type Overlay = "commands" | "shortcuts" | "templates";

interface PaneState extends Readonly<Record<Pane, boolean>> {
  readonly dockView: "code" | "problems" | "changes";
  /** The view in the dock should take the keyboard as soon as it is there. */
  readonly dockWantsFocus: boolean;
  readonly overlay: Overlay | undefined;
}

/** Which parts of the screen are open. */
export const usePanes = create<PaneState>(() => ({
  palette: true,
  inspector: true,
  // Closed until there is code to show, so that Monaco is no part of the first load.
  dock: false,
  dockView: "code",
  dockWantsFocus: false,
  overlay: undefined,
}));

export function setPaneOpen(pane: Pane, open: boolean): void {
  if (usePanes.getState()[pane] === open) return;
  usePanes.setState({ [pane]: open });
  if (pane === "dock") writePreference("dock", open ? "open" : "closed");
}

export function showDock(dockView: PaneState["dockView"], { focus = false } = {}): void {
  usePanes.setState({ dockView, dockWantsFocus: focus });
  setPaneOpen("dock", true);
}

export function showOverlay(overlay: Overlay | undefined): void {
  usePanes.setState({ overlay });
}

export function dockTookFocus(): void {
  usePanes.setState({ dockWantsFocus: false });
}

/** In a lower window the canvas needs all the height. */
const TALL_WINDOW = 860;

/**
 * Opens the dock when there first is code, if the user left it open, or has never said and there is room.
 * It follows the store and no effect, since a panel can't be resized while it is being mounted.
 */
export function openDockWithCode(): void {
  useStore.subscribe((state, previous) => {
    if (state.document === previous.document || !isBlank(previous) || isBlank(state)) return;
    const left = readPreference("dock");
    if (left === null ? innerHeight >= TALL_WINDOW : left === "open") usePanes.setState({ dock: true });
  });
}
