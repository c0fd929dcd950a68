import type { NodeProps } from "@xyflow/react";
import clsx from "clsx";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { Note } from "../../../io/document";
import { endCoalescing } from "../../state/editing";
import { useStore } from "../../state/store";
import { matchesKeys } from "../../ui/keys";
import type { NoteFlowNode } from "../state/elements";
import { closeNote, travelInNote, typeInNote } from "../gestures/notes";
import { focusCanvas } from "../state/viewport";
import { useInteraction } from "../state/interaction";
import styles from "./NoteNode.module.css";

/** A pause this long starts a new step to undo. */
const TYPING_PAUSE_MS = 1000;

function NoteEditor({ note }: { readonly note: Note }): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const lastTyped = useRef(0);
  const [historyAtOpening] = useState(() => useStore.getState().history);
  // React Flow's copy of the note comes a render later, which would move the caret.
  const text = useInteraction(({ openNote }) => openNote?.text ?? "");
  const onKeyDown = (event: KeyboardEvent): void => {
    const is = (keys: string): boolean => matchesKeys(event.nativeEvent, keys);
    if (event.nativeEvent.isComposing) return;
    if (is("Escape")) return focusCanvas();
    if (!["Mod+Z", "Mod+Shift+Z", "Mod+Y"].some(is)) return;
    event.preventDefault();
    travelInNote(is("Mod+Z") ? "undo" : "redo", historyAtOpening);
  };
  useEffect(() => {
    area.current?.focus({ preventScroll: true });
    area.current?.select();
  }, []);
  return (
    <textarea
      ref={area}
      aria-label="Note"
      placeholder="Write a note…"
      className={clsx(styles.note, styles.selected, "nodrag")}
      data-own-undo
      value={text}
      onChange={({ target, timeStamp }) => {
        if (timeStamp - lastTyped.current > TYPING_PAUSE_MS) endCoalescing();
        lastTyped.current = timeStamp;
        typeInNote({ ...note, text: target.value });
      }}
      onBlur={closeNote}
      onKeyDown={onKeyDown}
    />
  );
}

export function NoteNode({ data: { note }, selected }: NodeProps<NoteFlowNode>): ReactNode {
  const isOpen = useInteraction(({ openNote }) => openNote?.id === note.id);
  return isOpen ? (
    <NoteEditor note={note} />
  ) : (
    <div className={clsx(styles.note, selected && styles.selected)}>{note.text}</div>
  );
}
