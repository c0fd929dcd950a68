/** Gestures that change the chosen view and no code: collapsing, hiding, groups, notes and the title. */
import { create } from "zustand";
import { NOTE, noteRect } from "../../diagram/blocks/notes";
import { freeSpots } from "../../diagram/geometry/free-spots";
import {
  centreOf,
  encloses,
  GRID,
  inflated,
  onGrid,
  overlaps,
  type Rect,
} from "../../diagram/geometry/geometry";
import { freeNoteId } from "../../diagram/operations/layout";
import { segmentsOf } from "../../diagram/routing/polyline";
import {
  type Change,
  forgetPositions,
  freeGroupId,
  groupIdOf,
  leaveGroups,
  setCollapsed,
  setGroup,
  setHidden,
  setNote,
} from "../../diagram/services/arrange";
import { elementsById } from "../../diagram/services/sources";
import type { Note, Point } from "../../io/document";
import { listed } from "../../terraform/wording";
import { unobscuredRect, viewRect } from "../canvas/state/viewport";
import { undoOffer } from "../state/editing";
import { notify } from "../ui/notices";
import { noteElement, type PictureElement } from "../views/elements";
import { fitPicture } from "../views/picture-actions";
import { selectedElements as selectedInPicture, showElement, usePictureState } from "../views/picture-state";
import { selectInPicture } from "./selection";
import { changeView, setRevealed, storedArrangement } from "./state/chosen-view";
import { currentDrawing } from "./state/drawing";

const SPOTS_TO_TRY = 40;

export type Naming =
  | { readonly kind: "title" }
  | { readonly kind: "new-view" }
  | { readonly kind: "view" }
  | { readonly kind: "group"; readonly id: string; readonly members: readonly string[] };

/** The dialog that asks for a name, if it is open. */
export const useNaming = create<{ readonly naming?: Naming | undefined }>(() => ({}));

export function askForName(naming: Naming | undefined): void {
  useNaming.setState({ naming });
}

export function collapse(ids: readonly string[], collapsed: boolean): void {
  changeView(collapsed ? "Collapse" : "Expand", setCollapsed(ids, collapsed));
  setRevealed(ids, false);
  if (ids.length === 1 && ids[0] !== undefined) showElement(ids[0]);
}

/** Expands what is collapsed. If nothing is, it collapses the innermost boxes that can be. */
export function toggleAllBoxes(): void {
  const { boxes = [], nodes = [] } = currentDrawing()?.picture ?? {};
  const closed = nodes.filter(({ members }) => members);
  const open = boxes.filter(({ collapsible }) => collapsible);
  const innermost = open.filter(({ id }) => !open.some(({ parent }) => parent === id));
  collapse(
    (closed.length > 0 ? closed : innermost).map(({ id }) => id),
    closed.length === 0,
  );
  fitPicture();
}

/** The selected nodes and boxes that are the model's own. A collapsed group of one sort stands for its members. */
export function selectedIds(): string[] {
  const drawing = currentDrawing();
  if (!drawing) return [];
  const elements = elementsById(drawing.model.architecture);
  const idsOf = (element: PictureElement): readonly string[] => {
    if (elements.has(element.id)) return [element.id];
    if (element.kind === "node") return element.node.members ?? [];
    return element.kind === "box"
      ? drawing.picture.nodes.filter(({ parent }) => parent === element.id).map(({ id }) => id)
      : [];
  };
  return [...new Set(selectedInPicture().flatMap(idsOf))].filter((id) => elements.has(id));
}

export function hideSelected(): void {
  const [ids, drawing] = [selectedIds(), currentDrawing()];
  const names = ids.flatMap(
    (id) => (drawing && elementsById(drawing.model.architecture).get(id)?.name) ?? [],
  );
  selectInPicture([]);
  changeView("Hide", setHidden(ids, true));
  setRevealed(ids, false);
  notify(`Hid ${listed(names)} in this view. The code is unchanged.`, undoOffer());
}

export function showHidden(ids: readonly string[]): void {
  changeView("Show", setHidden(ids, false));
  if (ids[0] !== undefined) showElement(ids[0]);
}

export function selectedGroupId(): string | undefined {
  const [first, other] = selectedInPicture();
  return first && !other ? groupIdOf(storedArrangement(), first.id) : undefined;
}

/** The selected nodes that a group could hold. Places are not for the user to regroup. */
export function groupable(): string[] {
  const nodes = new Set(currentDrawing()?.model.architecture.nodes.map(({ id }) => id));
  return selectedGroupId() === undefined ? selectedIds().filter((id) => nodes.has(id)) : [];
}

export function groupSelected(): void {
  askForName({ kind: "group", id: freeGroupId(storedArrangement()), members: groupable() });
}

export function addToGroup(id: string, name: string): void {
  changeView(`Add to ${name}`, setGroup(id, name, groupable()));
}

/** Dissolves the selected group, or takes the selected nodes out of theirs. */
export function ungroupSelected(): void {
  const group = storedArrangement().groups.get(selectedGroupId() ?? "");
  changeView("Ungroup", leaveGroups(group?.members ?? groupable()));
}

export function canUngroup(): boolean {
  const members = new Set([...storedArrangement().groups.values()].flatMap((group) => group.members));
  return selectedGroupId() !== undefined || groupable().some((id) => members.has(id));
}

/** What deleting the selected notes, groups and title does to the view. */
export function removalsFromView(): Change[] {
  const arrangement = storedArrangement();
  return selectedInPicture().flatMap((element): Change[] => {
    if (element.kind === "note") return [setNote({ ...element.note, text: "" })];
    if (element.kind === "heading") return [(view) => ({ ...view, title: undefined })];
    const group = arrangement.groups.get(groupIdOf(arrangement, element.id) ?? "");
    return group ? [leaveGroups(group.members)] : [];
  });
}

/** The place nearest the middle of the view where a note covers nothing, or else only the open part of a box. */
function freeCorner(): Point {
  const { boxes = [], nodes = [], edges = [], notes = [], heading } = currentDrawing()?.picture ?? {};
  const middle = centreOf(viewRect());
  const wanted = noteRect({ id: "", text: "", x: middle.x - NOTE.width / 2, y: middle.y - NOTE.line });
  const clearOf = (rects: readonly Rect[]): Rect | undefined =>
    freeSpots(wanted, (area) => rects.filter((rect) => overlaps(rect, area)), {
      max: SPOTS_TO_TRY,
      gap: 2 * GRID,
    }).find((spot) => encloses(unobscuredRect(), spot));
  const solid = [
    ...nodes.map(({ rect }) => rect),
    ...notes.map(noteRect),
    ...edges.flatMap(({ points }) => segmentsOf(points).map((rect) => inflated(rect, 1))),
    ...(heading ? [heading.rect] : []),
  ];
  return (
    clearOf([...solid, ...boxes.map(({ rect }) => rect)]) ??
    clearOf([...solid, ...boxes.flatMap(({ texts }) => texts.map(({ rect }) => rect))]) ??
    wanted
  );
}

export function addNote({ x, y }: Point = freeCorner()): void {
  const note = { id: freeNoteId(storedArrangement().notes), text: "", x: onGrid(x), y: onGrid(y) };
  usePictureState.setState({ openNote: note });
}

export function saveNote(note: Note): void {
  changeView("Edit note", setNote(note));
  if (note.text.trim() !== "") showElement(noteElement(note).id);
}

export function toggleByModule(): void {
  const hadPositions = storedArrangement().positions.size > 0;
  const regroup: Change = (view) => ({ ...view, byModule: view.byModule ? undefined : true });
  // A position counts from a box, and the boxes are others now.
  changeView("Group by module", regroup, forgetPositions());
  if (hadPositions) notify("The nodes that you moved are arranged automatically again.", undoOffer());
  fitPicture();
}

export function arrangeAutomatically(): void {
  changeView("Arrange automatically", forgetPositions());
  fitPicture();
}
