import { create } from "zustand";
import type { BlockId } from "../../../terraform/types";
import { setPaneOpen } from "../../state/panes";
import { wasSaved } from "../../state/documents";
import { type State, useStore } from "../../state/store";

export type InspectorTab = "selection" | "inputs" | "settings";

interface InspectorView {
  readonly tab: InspectorTab;
  /** The filter box should take the keyboard as soon as it is there. */
  readonly wantsKeyboard: boolean;
  /** For each renamed block, the name under which Terraform may hold its state. */
  readonly savedNames: ReadonlyMap<BlockId, string>;
}

export const useInspector = create<InspectorView>(() => ({
  tab: "selection",
  wantsKeyboard: false,
  savedNames: new Map(),
}));

export function showTab(tab: InspectorTab, wantsKeyboard = false): void {
  useInspector.setState({ tab, wantsKeyboard });
  setPaneOpen("inspector", true);
}

export function forgetSavedName(id: BlockId): void {
  useInspector.setState(({ savedNames }) => ({
    savedNames: new Map([...savedNames].filter(([key]) => key !== id)),
  }));
}

/** A rename in any view ends with the block selected, so only the selection is watched. */
function noteRename({ module, selection: [id] }: State, before: State): void {
  const [was, is] = [before.module.byId.get(id ?? ""), module.byId.get(id ?? "")];
  if (!was || !is || was.name === is.name || was.type !== is.type || !wasSaved(was.address)) return;
  useInspector.setState(({ savedNames }) => ({ savedNames: new Map(savedNames).set(is.id, was.name) }));
}

/** Turns to whatever the user selects or asks to see. Returns the function that stops it. */
export function followStore(): () => void {
  return useStore.subscribe((state, before) => {
    const { revealed, selection, module } = state;
    if (state.opening !== before.opening) return useInspector.setState(useInspector.getInitialState());
    noteRename(state, before);
    const request = revealed === before.revealed ? undefined : revealed;
    const tab = request?.path && module.variableFiles.includes(request.file) ? "inputs" : "selection";
    const isAsked = tab === "inputs" || request?.blockId !== undefined;
    if (request?.focus === "inspector") showTab(tab);
    else if (isAsked || selection.some((id) => !before.selection.includes(id)))
      useInspector.setState({ tab });
  });
}
