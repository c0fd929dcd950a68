import { type DragEvent, type ReactNode, useEffect } from "react";
import { matchesKeys } from "../ui/keys";
import { draggedEntry, dropEntry } from "../palette/drag";
import { useStore } from "../state/store";
import { ACTIONS } from "./actions";
import styles from "./Canvas.module.css";
import { useCommands, withCommands } from "./lazy-commands";

/** The clipboard's keys are the canvas's while it has the focus, or nothing has, and no text is selected. */
function handleClipboard(event: ClipboardEvent): void {
  const focused = document.activeElement;
  const onCanvas =
    focused === document.body || focused?.matches('[data-key-scope="canvas"] :not(input, textarea)');
  if (!onCanvas || event.defaultPrevented) return;
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (event.type === "paste" && text.trim() !== "") withCommands((commands) => commands.pasteText(text));
  else if (event.type !== "paste" && (focused !== document.body || getSelection()?.isCollapsed))
    useCommands.getState().commands?.copyInto(event);
}

/** Find works from a text field too. The code editor and dialogs keep the key for themselves. */
function handleFind(event: KeyboardEvent): void {
  const elsewhere = document.activeElement?.closest('.monaco-editor, [role="dialog"]');
  if (elsewhere || !ACTIONS.find.keys.some((keys) => matchesKeys(event, keys)) || !ACTIONS.find.enabled())
    return;
  event.preventDefault();
  ACTIONS.find.run();
}

function useOwnKeys(): void {
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["copy", "cut", "paste"] as const)
      document.addEventListener(type, handleClipboard, listening);
    document.addEventListener("keydown", handleFind, listening);
    return () => listening.abort();
  }, []);
}

function acceptDrag(event: DragEvent): void {
  if (!draggedEntry()) return;
  event.preventDefault();
  withCommands();
}

export function Canvas(): ReactNode {
  const { commands, failure } = useCommands();
  const isEmpty = useStore(({ module }) => module.blocks.length === 0);
  useOwnKeys();
  useEffect(() => {
    if (!isEmpty) withCommands();
  }, [isEmpty]);
  if (failure && !commands) throw failure;
  // The first block of a project needs no place, since the view is fitted to it.
  return commands ? (
    <commands.Flow />
  ) : (
    <div className={styles.canvas} onDragOver={acceptDrag} onDrop={() => void dropEntry()} />
  );
}
