import { create } from "zustand";
import { joinPath } from "../../model/paths";
import type { Module } from "../../model/types";
import { showDock } from "../shell/panes";
import { reveal } from "../state/navigation";
import { type State, useStore } from "../state/store";

/** The tab of the TypeScript preview. No file of a module has this name. */
export const PREVIEW = "main.ts";

const useChosenTab = create<{ readonly tab?: string | undefined }>(() => ({}));

/** A module without files gets the tab of the one that typing would make. */
export function filesIn(module: Module): string[] {
  const paths = module.files.map((file) => file.path);
  return [...(paths.length > 0 ? paths : [joinPath(module.dir, "main.tf")]), ...module.variableFiles];
}

function tabIn({ module }: State, chosen: string | undefined): string {
  const paths = filesIn(module);
  const wishes = [chosen, joinPath(module.dir, "main.tf")];
  return wishes.find((wish) => wish === PREVIEW || paths.includes(wish ?? "")) ?? paths[0] ?? PREVIEW;
}

/** A file's path, or `PREVIEW`. */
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

/** Keeps the open tab on whatever is selected or revealed elsewhere, whether or not the editor has loaded. */
export function followSelection(): void {
  useStore.subscribe(({ revealed, selection, module, opening }, previous) => {
    const previewing = useChosenTab.getState().tab === PREVIEW;
    if (opening !== previous.opening) useChosenTab.setState({ tab: undefined });
    else if (revealed && revealed !== previous.revealed) {
      if (!previewing || revealed.focus === "code") useChosenTab.setState({ tab: revealed.file });
      if (revealed.focus === "code") showDock("code", { focus: true });
    } else if (selection !== previous.selection && selection.length === 1 && !previewing) {
      useChosenTab.setState({ tab: module.byId.get(selection[0] ?? "")?.file });
    }
  });
}
