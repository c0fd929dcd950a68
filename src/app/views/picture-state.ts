/** What a view gives the picture's canvas, and what the user is in the middle of there. */
import type { ReactNode } from "react";
import { create } from "zustand";
import type { Picture } from "../../diagram/architecture/model/types";
import type { Note, Point } from "../../io/document";
import type { MenuEntry } from "../ui/Menu";
import type { Choice } from "../ui/PickList";
import { type PictureElement, shownAs } from "./elements";

export interface Move {
  readonly ids: readonly string[];
  readonly by: Point;
  /** Where the pointer is, unless the keyboard made the move. */
  readonly at: Point | undefined;
}

/** The gestures of a picture that can be edited. */
export interface PictureEditing {
  readonly onMove: (move: Move) => void;
  /** The box that would take what is being moved. It is asked whenever the pointer enters another box. */
  readonly dropBoxOf: (move: Move) => string | undefined;
  readonly canConnect: (id: string) => boolean;
  /** `at` is a point in the window. */
  readonly onConnect: (from: string, to: string, at: Point) => void;
  /** An empty text deletes the note. */
  readonly onNote: (note: Note) => void;
}

export interface PictureView {
  readonly picture: Picture;
  /** What the picture is of. The canvas is fitted again whenever this changes. */
  readonly subject: string;
  /** An id inside a collapsed box shows as that box. */
  readonly selection: readonly string[];
  readonly onSelect: (ids: readonly string[]) => void;
  /** A double click, or Enter, on anything but a collapsed box or a note. */
  readonly onOpen: (element: PictureElement) => void;
  readonly onCollapse: (id: string, collapsed: boolean) => void;
  /** The rows of "Find in project". A row's `onPick` selects, and calls `showElement`. */
  readonly find: (query: string) => readonly Choice[];
  /** For `data-address`. */
  readonly addressOf?: ((id: string) => string | undefined) | undefined;
  /** The nodes and edges that stand out. By default they are the selection's edges, and no node is dimmed. */
  readonly emphasized?: ReadonlySet<string> | undefined;
  /** The menu for the selection, or for the canvas at a point. */
  readonly menuEntries?: (at: Point | undefined) => MenuEntry[];
  readonly editing?: PictureEditing | undefined;
  /** More buttons for the toolbar. */
  readonly tools?: ReactNode;
}

export interface Drag {
  /** Everything that moves, the contents of boxes included. */
  readonly moving: ReadonlySet<string>;
  readonly by: Point;
}

interface PictureState {
  /** As it was last drawn, for the actions. */
  readonly view: PictureView | undefined;
  readonly drag: Drag | undefined;
  readonly dropBox: string | undefined;
  /** The node from which an arrow is being drawn. */
  readonly connecting: string | undefined;
  readonly isFinding: boolean;
  /** The note that is being typed in. A new one is not in the picture yet. */
  readonly openNote: Note | undefined;
  /** What should come into view as soon as the picture has it. */
  readonly wanted: { readonly id: string; readonly centre: boolean } | undefined;
}

export const usePictureState = create<PictureState>(() => ({
  view: undefined,
  drag: undefined,
  dropBox: undefined,
  connecting: undefined,
  isFinding: false,
  openNote: undefined,
  wanted: undefined,
}));

export function currentView(): PictureView | undefined {
  return usePictureState.getState().view;
}

export function selectedElements(
  view: Pick<PictureView, "picture" | "selection"> | undefined = currentView(),
): PictureElement[] {
  return view ? [...new Set(view.selection.flatMap((id) => shownAs(view.picture, id) ?? []))] : [];
}

/** Moves the viewport only if it has to, or with `centre` puts the element in the middle at editing size. */
export function showElement(id: string, { centre = false } = {}): void {
  usePictureState.setState({ wanted: { id, centre } });
}
