import { freeSpots } from "../../../diagram/geometry/free-spots";
import { centreOf, encloses, GRID, onGrid, overlaps, type Rect } from "../../../diagram/geometry/geometry";
import { NOTE, noteRect } from "../../../diagram/blocks/notes";
import { freeNoteId, removeNotes, setNote } from "../../../diagram/operations/layout";
import { nodesIn, rectOf, type Scene, solidPart } from "../../../diagram/scene/scene";
import type { DiagramNode } from "../../../diagram/blocks/types";
import type { Note, Point } from "../../../io/document";
import { endCoalescing, run } from "../../state/editing";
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

export function closeNote(): void {
  endCoalescing();
  useInteraction.setState({ openNote: undefined });
}

export function editSelectedNote(): void {
  const note = currentLayout().notes.find(({ id }) => useInteraction.getState().selectedNotes.includes(id));
  if (note) openNote(note);
}
