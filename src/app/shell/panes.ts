import { create } from "zustand";
import { readPreference, writePreference } from "../ui/preferences";

export type Pane = "palette" | "inspector" | "dock";
export type Overlay = "commands" | "shortcuts" | "templates";

interface PaneState extends Readonly<Record<Pane, boolean>> {
  readonly dockView: "code" | "problems";
  readonly overlay: Overlay | undefined;
}

/** Which parts of the screen are open. */
export const usePanes = create<PaneState>(() => ({
  palette: true,
  inspector: true,
  // Closed until asked for, so that Monaco is no part of the first load.
  dock: readPreference("dock") === "open",
  dockView: "code",
  overlay: undefined,
}));

export function setPaneOpen(pane: Pane, open: boolean): void {
  if (usePanes.getState()[pane] === open) return;
  usePanes.setState({ [pane]: open });
  if (pane === "dock") writePreference("dock", open ? "open" : "closed");
}

export function showDock(dockView: PaneState["dockView"]): void {
  usePanes.setState({ dockView });
  setPaneOpen("dock", true);
}

export function showOverlay(overlay: Overlay | undefined): void {
  usePanes.setState({ overlay });
}
