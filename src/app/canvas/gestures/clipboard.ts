import { removeNotes } from "../../../diagram/operations/layout";
import { sequence } from "../../../edit/operations/apply";
import { copyText, duplicate, paste } from "../../../edit/operations/clipboard";
import { deleteBlocks, describeBlocks } from "../../../edit/operations/delete-blocks";
import { run } from "../../state/editing";
import { notify } from "../../ui/notices";
import { selectedBlocks, useStore } from "../../state/store";
import { useInteraction } from "../state/interaction";
import { removeEdge, selectedEdge } from "./connecting";

export function deleteSelection(): void {
  const [blocks, edge, notes] = [selectedBlocks(), selectedEdge(), useInteraction.getState().selectedNotes];
  if (edge) return removeEdge(edge);
  const steps = [
    ...(blocks.length > 0 ? [deleteBlocks(blocks.map(({ id }) => id))] : []),
    ...(notes.length > 0 ? [removeNotes(notes)] : []),
  ];
  const outcome = run(sequence(`Delete ${blocks.length > 0 ? describeBlocks(blocks) : "note"}`, ...steps));
  if (outcome.kind === "transaction") useInteraction.setState({ selectedNotes: [] });
}

export function duplicateSelection(): void {
  run(duplicate(useStore.getState().selection));
}

export function pasteText(text: string): void {
  run(paste(text));
}

/** For the keys, which bring their own access to the clipboard. */
export function copyInto(event: ClipboardEvent): void {
  if (selectedBlocks().length === 0) return;
  event.preventDefault();
  event.clipboardData?.setData("text/plain", copyText(selectedBlocks()));
  if (event.type === "cut") deleteSelection();
}

/** For the menus. The browser may refuse them the clipboard. */
export async function clipboardCommand(command: "copy" | "cut" | "paste"): Promise<void> {
  try {
    if (command === "paste") return pasteText(await navigator.clipboard.readText());
    await navigator.clipboard.writeText(copyText(selectedBlocks()));
    if (command === "cut") deleteSelection();
  } catch {
    notify(`The browser didn't allow this menu to ${command}. The keys still work.`, { tone: "warning" });
  }
}
