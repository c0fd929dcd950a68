import { freeSpots } from "../../../diagram/geometry/free-spots";
import { centreOf, encloses, GRID, onGrid, overlaps, type Rect } from "../../../diagram/geometry/geometry";
import { NOTE, noteRect } from "../../../diagram/blocks/notes";
import { freeNoteId, removeNotes, setNote } from "../../../diagram/operations/layout";
import { nodesIn, rectOf, type Scene, solidPart } from "../../../diagram/scene/scene";
import type { DiagramNode } from "../../../diagram/blocks/types";
import type { Note, Point } from "../../../io/document";
import type { History } from "../../../edit/history";
import { endCoalescing, redo, run, undo } from "../../state/editing";
import { useStore } from "../../state/store";
import { currentScene } from "../../state/canvas-store";
import { unobscuredRect, viewRect } from "../state/viewport";
import { currentLayout } from "../state/controller";
import { useInteraction } from "../state/interaction";
import { setSelection } from "./selecting";

const SPOTS_TO_TRY = 12;

export function openNote(note: Note): void {
  setSelection([], [note.id]);
  useInteraction.setState({ openNote: note });
}

/** The place nearest the middle of the view where a note covers nothing, or else only the open part of a box. */
function freeCorner(scene: Scene): Point {
  const middle = centreOf(viewRect());
  const wanted = noteRect({ id: "", text: "", x: middle.x - NOTE.width / 2, y: middle.y - NOTE.line });
  const notes = currentLayout().notes.map(noteRect);
  const clearOf = (part: (node: DiagramNode) => Rect): Rect | undefined => {
    const obstaclesIn = (area: Rect): Rect[] =>
      [...nodesIn(scene, area).map(part), ...notes].filter((rect) => overlaps(rect, area));
    const spots = freeSpots(wanted, obstaclesIn, { max: SPOTS_TO_TRY, gap: 2 * GRID });
    return spots.find((spot) => encloses(unobscuredRect(), spot));
  };
  return clearOf(({ id }) => rectOf(scene, id)) ?? clearOf((node) => solidPart(scene, node)) ?? wanted;
}

export function addNote(at?: Point): void {
  const scene = currentScene();
  if (!scene) return;
  const { x, y } = at ?? freeCorner(scene);
  openNote({ id: freeNoteId(currentLayout().notes), text: "", x: onGrid(x), y: onGrid(y) });
}

export function typeInNote(note: Note): void {
  const scene = currentScene();
  if (!scene) return;
  useInteraction.setState({ openNote: note });
  run(note.text.trim() === "" ? removeNotes([note.id]) : setNote(scene, note), {
    coalesce: `note ${note.id}`,
  });
}

/** Undoes or redoes in the open note. It stops at `opened`, the history as it was then, so nothing else is reverted. */
export function travelInNote(direction: "undo" | "redo", opened: History): void {
  const { openNote: note } = useInteraction.getState();
  const side = direction === "undo" ? "past" : "future";
  if (!note || useStore.getState().history[side]?.step === opened[side]?.step) return;
  if (direction === "undo") undo();
  else redo();
  const text = currentLayout().notes.find(({ id }) => id === note.id)?.text ?? "";
  useInteraction.setState({ openNote: { ...note, text } });
}

export function closeNote(): void {
  endCoalescing();
  useInteraction.setState({ openNote: undefined });
}

export function editSelectedNote(): void {
  const note = currentLayout().notes.find(({ id }) => useInteraction.getState().selectedNotes.includes(id));
  if (note) openNote(note);
}
