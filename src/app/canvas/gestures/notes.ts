import { centreOf, onGrid, shifted } from "../../../model/diagram/geometry";
import { NOTE } from "../../../model/diagram/notes";
import { freeNoteId, removeNotes, setNote } from "../../../model/diagram/operations/layout";
import type { Note, Point } from "../../../model/document";
import { endCoalescing, run } from "../../state/editing";
import { viewRect } from "../state/camera";
import { currentLayout } from "../state/director";
import { useInteraction } from "../state/interaction";
import { setSelection } from "./selecting";

export function openNote(note: Note): void {
  setSelection([], [note.id]);
  useInteraction.setState({ openNote: note });
}

export function addNote(
  corner: Point = shifted(centreOf(viewRect()), { x: -NOTE.width / 2, y: -NOTE.line }),
): void {
  const [x, y] = [onGrid(corner.x), onGrid(corner.y)];
  openNote({ id: freeNoteId(currentLayout().notes), text: "", x, y });
}

export function typeInNote(note: Note): void {
  useInteraction.setState({ openNote: note });
  run(note.text.trim() === "" ? removeNotes([note.id]) : setNote(note), { coalesce: `note ${note.id}` });
}

export function closeNote(): void {
  endCoalescing();
  useInteraction.setState({ openNote: undefined });
}

export function editSelectedNote(): void {
  const note = currentLayout().notes.find(({ id }) => useInteraction.getState().selectedNotes.includes(id));
  if (note) openNote(note);
}
