import { Code, FileInput } from "lucide-react";
import type { Point } from "../../io/document";
import { menuItem } from "../actions/menu-item";
import type { Action } from "../actions/types";
import { moveEntries } from "../inspector/block/block-entries";
import { refactorEntries } from "../state/refactorings";
import { selectedBlocks } from "../state/store";
import type { MenuEntry } from "../ui/Menu";
import { ACTIONS } from "./actions";
import { selectedEdge, showEdgeCode } from "./gestures/connecting";
import { addNote } from "./gestures/notes";
import { useInteraction } from "./state/interaction";

function available(...actions: readonly Action[]): MenuEntry[] {
  return actions.filter((action) => action.enabled?.() !== false).map(menuItem);
}

/** The menu for what is selected, or for the canvas at a point. */
export function contextEntries(at: Point | undefined): MenuEntry[] {
  const edge = selectedEdge();
  if (edge)
    return [
      { label: "Show in code", icon: Code, onSelect: () => showEdgeCode(edge) },
      menuItem(ACTIONS.remove),
    ];
  if (useInteraction.getState().selectedInner)
    return available(ACTIONS.open, ACTIONS.showCode, ACTIONS.fold, ACTIONS.focus);
  if (selectedBlocks().length > 0) {
    return [
      ...available(ACTIONS.open, ACTIONS.connect, ACTIONS.showCode, ACTIONS.fold, ACTIONS.focus),
      "separator",
      ...available(ACTIONS.cut, ACTIONS.copy, ACTIONS.duplicate),
      { label: "Move to file", icon: FileInput, entries: () => moveEntries(selectedBlocks()) },
      ...refactorEntries(),
      "separator",
      menuItem(ACTIONS.remove),
    ];
  }
  if (useInteraction.getState().selectedNotes.length > 0) return available(ACTIONS.open, ACTIONS.remove);
  return [
    menuItem(ACTIONS.paste),
    // The menu gives the focus back as it closes, which would close the note too.
    { ...menuItem(ACTIONS.note), onSelect: () => setTimeout(() => addNote(at)) },
    menuItem(ACTIONS.selectAll),
    "separator",
    ...available(ACTIONS.fit, ACTIONS.collapseAll, ACTIONS.arrange),
  ];
}
