import type { NodeProps } from "@xyflow/react";
import clsx from "clsx";
import { type ReactNode, useEffect, useRef } from "react";
import type { Note } from "../../../io/document";
import type { NoteFlowNode } from "../state/elements";
import { closeNote, typeInNote } from "../gestures/notes";
import { focusCanvas } from "../state/viewport";
import { useInteraction } from "../state/interaction";
import styles from "./NoteNode.module.css";

function NoteEditor({ note }: { readonly note: Note }): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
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
      defaultValue={note.text}
      onChange={(event) => typeInNote({ ...note, text: event.target.value })}
      onBlur={closeNote}
      onKeyDown={(event) => event.key === "Escape" && focusCanvas()}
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
