import { create } from "zustand";
import { type Location, locate } from "../../terraform/locate";
import { variableFilesOf } from "../../terraform/module-files";
import { joinPath } from "../../terraform/paths";
import type { BlockId, Module } from "../../terraform/types";
import { showDock } from "../state/panes";
import { reveal } from "../state/navigation";
import { type Reveal, type State, useStore } from "../state/store";

/** The tab of the TypeScript preview. No file of a module has this name. */
export const TYPESCRIPT_TAB = "main.ts";

const useChosenTab = create<{ readonly tab?: string | undefined }>(() => ({}));

/** A module without files gets the tab of the one that typing would make. */
export function filesIn(module: Module): string[] {
  const paths = module.files.map((file) => file.path);
  return [...(paths.length > 0 ? paths : [joinPath(module.dir, "main.tf")]), ...variableFilesOf(module)];
}

function tabIn({ module }: State, chosen: string | undefined): string {
  const paths = filesIn(module);
  const candidates = [chosen, joinPath(module.dir, "main.tf")];
  return (
    candidates.find((candidate) => candidate === TYPESCRIPT_TAB || paths.includes(candidate ?? "")) ??
    paths[0] ??
    TYPESCRIPT_TAB
  );
}

/** A file's path, or `TYPESCRIPT_TAB`. */
export function useOpenTab(): string {
  const chosen = useChosenTab((state) => state.tab);
  return useStore((state) => tabIn(state, chosen));
}

export function openTab(tab: string): void {
  useChosenTab.setState({ tab });
  showDock("code");
}

export function showSelectionInCode(): void {
  const [blockId] = useStore.getState().selection;
  if (blockId === undefined) showDock("code", { focus: true });
  else reveal({ blockId, focus: "code" });
}

/** Where the editor should go next. It waits for the editor, which may be closed or on another tab. */
let pending: Reveal | BlockId | undefined;

/** Returns the pending location if it is in this file, and clears it. */
export function takePendingLocation(
  file: string | undefined,
): (Location & { isSelection: boolean }) | undefined {
  const { module } = useStore.getState();
  const block = typeof pending === "string" ? module.byId.get(pending) : undefined;
  const place = typeof pending === "string" ? block && locate(module, block) : pending;
  if (!place || place.file !== file) return undefined;
  pending = undefined;
  return { file: place.file, span: place.span, isSelection: block !== undefined };
}

/** A file of the open module that an undo or a redo changed, unless the one shown is among them. */
function hiddenChangedFile(state: State, previous: State): string | undefined {
  const changed = filesIn(state.module).filter(
    (path) => state.document.files.get(path) !== previous.document.files.get(path),
  );
  return changed.includes(tabIn(state, useChosenTab.getState().tab)) ? undefined : changed[0];
}

function follow(state: State, previous: State): void {
  const { revealed, selection, module, history } = state;
  const previewing = useChosenTab.getState().tab === TYPESCRIPT_TAB;
  const switchTo = (tab: string | undefined): void => {
    if (tab !== undefined && !previewing) useChosenTab.setState({ tab });
  };
  if (state.opening !== previous.opening) {
    pending = undefined;
    useChosenTab.setState({ tab: undefined });
  } else if (revealed && revealed !== previous.revealed) {
    pending = revealed.origin === "code" ? undefined : revealed;
    if (revealed.focus !== "code") return switchTo(revealed.file);
    useChosenTab.setState({ tab: revealed.file });
    showDock("code", { focus: true });
  } else if (selection !== previous.selection && selection.length === 1) {
    pending = selection[0];
    switchTo(module.byId.get(pending ?? "")?.file);
  } else if (state.document.files !== previous.document.files) {
    // A span is stale after an edit, and a block is not.
    if (typeof pending === "object") pending = pending.blockId;
    if (history.future !== previous.history.future) switchTo(hiddenChangedFile(state, previous));
  }
}

/** Keeps the open tab on whatever is selected or revealed elsewhere, whether or not the editor has loaded. */
export function followSelection(): void {
  useStore.subscribe(follow);
}
