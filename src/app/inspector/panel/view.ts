import { create } from "zustand";
import { setPaneOpen } from "../../state/panes";
import { useStore } from "../../state/store";

export type InspectorTab = "selection" | "inputs" | "settings";

interface InspectorView {
  readonly tab: InspectorTab;
  /** The filter box should take the keyboard as soon as it is there. */
  readonly wantsKeyboard: boolean;
}

export const useInspector = create<InspectorView>(() => ({
  tab: "selection",
  wantsKeyboard: false,
}));

export function showTab(tab: InspectorTab, wantsKeyboard = false): void {
  useInspector.setState({ tab, wantsKeyboard });
  setPaneOpen("inspector", true);
}

/** Turns to whatever the user selects or asks to see. Returns the function that stops it. */
export function followStore(): () => void {
  return useStore.subscribe((state, before) => {
    const { revealed, selection, module } = state;
    if (state.opening !== before.opening) return useInspector.setState(useInspector.getInitialState());
    const request = revealed === before.revealed ? undefined : revealed;
    const tab = request?.path && module.variableFiles.includes(request.file) ? "inputs" : "selection";
    const isAsked = tab === "inputs" || request?.blockId !== undefined;
    if (request?.focus === "inspector") showTab(tab);
    else if (isAsked || selection.some((id) => !before.selection.includes(id)))
      useInspector.setState({ tab });
  });
}
