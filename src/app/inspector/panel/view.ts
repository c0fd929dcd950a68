import { create } from "zustand";
import { variableFilesOf } from "../../../terraform/module-files";
import { useEnvironments } from "../../environments/state";
import { setPaneOpen } from "../../state/panes";
import { type Crumb, useStore } from "../../state/store";

export type InspectorTab = "selection" | "inputs" | "settings";

/** A block of another module instance than the open one. `calls` lead there from the root. */
export interface CalledBlock {
  readonly calls: readonly Crumb[];
  readonly address: string;
}

interface InspectorView {
  readonly tab: InspectorTab;
  /** The filter box should take the keyboard as soon as it is there. */
  readonly wantsKeyboard: boolean;
  /** The Inputs tab should scroll to its unknown inputs. */
  readonly wantsUnknownInputs: boolean;
  /** The file that the Inputs tab was told to show. It holds until the environment is switched. */
  readonly variableFile: { readonly path: string; readonly environment: string } | undefined;
  /** The instance that a block's form shows. Any other block shows its first. */
  readonly instance: { readonly blockId: string; readonly key: Crumb["key"] } | undefined;
  /** It shows while nothing is selected in the open module. */
  readonly calledBlock: CalledBlock | undefined;
}

export const useInspector = create<InspectorView>(() => ({
  tab: "selection",
  wantsKeyboard: false,
  wantsUnknownInputs: false,
  variableFile: undefined,
  instance: undefined,
  calledBlock: undefined,
}));

export function showTab(tab: InspectorTab, wantsKeyboard = false): void {
  useInspector.setState({ tab, wantsKeyboard });
  setPaneOpen("inspector", true);
}

export function showUnknownInputs(): void {
  useInspector.setState({ wantsUnknownInputs: true });
  showTab("inputs");
}

export function showVariableFile(path: string): void {
  useInspector.setState({ variableFile: { path, environment: useEnvironments.getState().current.name } });
}

export function showInstance(blockId: string, key: Crumb["key"]): void {
  useInspector.setState({ instance: { blockId, key } });
}

export function hideCalledBlock(): void {
  if (useInspector.getState().calledBlock) useInspector.setState({ calledBlock: undefined });
}

export function useInstanceKey(blockId: string | undefined): Crumb["key"] {
  return useInspector(({ instance }) => (instance?.blockId === blockId ? instance?.key : undefined));
}

/** Turns to whatever the user selects or asks to see. Returns the function that stops it. */
export function followStore(): () => void {
  return useStore.subscribe((state, before) => {
    const { revealed, selection, module } = state;
    if (state.opening !== before.opening) return useInspector.setState(useInspector.getInitialState());
    if (selection.length > 0 || module.dir !== before.module.dir) hideCalledBlock();
    const request = revealed === before.revealed ? undefined : revealed;
    const isVariableFile = request !== undefined && variableFilesOf(module).includes(request.file);
    if (isVariableFile) showVariableFile(request.file);
    const tab = isVariableFile && request.path ? "inputs" : "selection";
    const isAsked = tab === "inputs" || request?.blockId !== undefined;
    if (request?.focus === "inspector") showTab(tab);
    else if (isAsked || selection.some((id) => !before.selection.includes(id)))
      useInspector.setState({ tab });
  });
}
