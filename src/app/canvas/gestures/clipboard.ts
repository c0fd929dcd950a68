import {
  deleteNamingHidden,
  duplicateWithHidden,
  hiddenNotice,
  withHidden,
} from "../../../diagram/operations/hidden-blocks";
import { removeNotes } from "../../../diagram/operations/layout";
import { sequence } from "../../../edit/operations/apply";
import { copyText, paste } from "../../../edit/operations/clipboard";
import { describeBlocks } from "../../../edit/operations/delete-blocks";
import type { Block } from "../../../terraform/types";
import { currentScene } from "../../state/canvas-store";
import { run } from "../../state/editing";
import { selectedBlocks, useStore } from "../../state/store";
import { notify } from "../../ui/notices";
import { useInteraction } from "../state/interaction";
import { deleteEdge, selectedEdge } from "./connecting";
import { refuseInner } from "./inner-blocks";

/** Deletes some blocks, and the selected notes. */
function deleteWithNotes(blocks: readonly Block[]): void {
  const notes = useInteraction.getState().selectedNotes;
  const steps = [
    ...(blocks.length > 0
      ? [
          deleteNamingHidden(
            currentScene()?.diagram,
            blocks.map(({ id }) => id),
          ),
        ]
      : []),
    ...(notes.length > 0 ? [removeNotes(notes)] : []),
  ];
  const outcome = run(sequence(`Delete ${blocks.length > 0 ? describeBlocks(blocks) : "note"}`, ...steps));
  if (outcome.kind === "transaction") useInteraction.setState({ selectedNotes: [] });
}

export function deleteSelection(): void {
  const edge = selectedEdge();
  if (edge) deleteEdge(edge);
  else if (!refuseInner("delete it")) deleteWithNotes(selectedBlocks());
}

export function duplicateSelection(): void {
  if (refuseInner("duplicate it")) return;
  run(duplicateWithHidden(currentScene()?.diagram, useStore.getState().selection));
}

export function pasteText(text: string): void {
  run(paste(text));
}

function blocksToCopy(): Block[] {
  const { module, selection } = useStore.getState();
  return selectedBlocks({ module, selection: withHidden(currentScene()?.diagram, selection) });
}

function afterCopying(blocks: readonly Block[], command: string): void {
  if (command === "cut") return deleteWithNotes(blocks);
  const notice = hiddenNotice(
    useStore.getState().module,
    currentScene()?.diagram,
    blocks.map(({ id }) => id),
    "copied",
  );
  if (notice) notify(notice);
}

/** For the keys, which bring their own access to the clipboard. */
export function copyInto(event: ClipboardEvent): void {
  const blocks = blocksToCopy();
  if (refuseInner(`${event.type} it`) || blocks.length === 0) return;
  event.preventDefault();
  event.clipboardData?.setData("text/plain", copyText(blocks));
  afterCopying(blocks, event.type);
}

/** For the menus. The browser may refuse them the clipboard. */
export async function clipboardCommand(command: "copy" | "cut" | "paste"): Promise<void> {
  try {
    if (command === "paste") return pasteText(await navigator.clipboard.readText());
    if (refuseInner(`${command} it`)) return;
    const blocks = blocksToCopy();
    await navigator.clipboard.writeText(copyText(blocks));
    afterCopying(blocks, command);
  } catch {
    notify(`The browser didn't allow this menu to ${command}. The keys still work.`, { tone: "warning" });
  }
}
