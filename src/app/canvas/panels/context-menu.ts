import { Code, FileInput } from "lucide-react";
import type { Point } from "../../../model/document";
import { isJsonFile } from "../../../model/module-files";
import { moveToFile } from "../../../model/operations/move-to-file";
import { baseName } from "../../../model/paths";
import { menuItem } from "../../actions/menu-item";
import type { Action } from "../../actions/types";
import { run } from "../../state/editing";
import { selectedBlocks, useStore } from "../../state/store";
import type { MenuEntry } from "../../ui/Menu";
import { ACTIONS } from "../actions";
import { selectedEdge, showEdgeCode } from "../gestures/connecting";
import { addNote } from "../gestures/notes";
import { useInteraction } from "../state/interaction";

function available(...actions: readonly Action[]): MenuEntry[] {
  return actions.filter((action) => action.enabled?.() !== false).map(menuItem);
}

function moveEntries(): MenuEntry[] {
  const { module, selection } = useStore.getState();
  const others = module.files.filter(
    ({ path }) => !isJsonFile(path) && selectedBlocks().some(({ file }) => file !== path),
  );
  const entries = others.map(({ path }) => ({
    label: baseName(path),
    onSelect: () => void run(moveToFile(selection, path)),
  }));
  return entries.length > 0 ? [{ label: "Move to file", icon: FileInput, entries }] : [];
}

/** The menu for what is selected, or for the canvas at a point. */
export function contextEntries(at: Point | undefined): MenuEntry[] {
  const edge = selectedEdge();
  if (edge)
    return [
      { label: "Show in code", icon: Code, onSelect: () => showEdgeCode(edge) },
      menuItem(ACTIONS.remove),
    ];
  if (selectedBlocks().length > 0) {
    return [
      ...available(ACTIONS.open, ACTIONS.connect, ACTIONS.showCode, ACTIONS.fold, ACTIONS.focus),
      "separator",
      ...available(ACTIONS.cut, ACTIONS.copy, ACTIONS.duplicate),
      ...moveEntries(),
      "separator",
      menuItem(ACTIONS.remove),
    ];
  }
  if (useInteraction.getState().selectedNotes.length > 0) return available(ACTIONS.open, ACTIONS.remove);
  return [
    menuItem(ACTIONS.paste),
    { ...menuItem(ACTIONS.note), onSelect: () => setTimeout(() => addNote(at)) },
    menuItem(ACTIONS.selectAll),
    "separator",
    ...available(ACTIONS.fit, ACTIONS.collapseAll, ACTIONS.arrange),
  ];
}
