import { create } from "zustand";
import type { Rect } from "../../../diagram/geometry/geometry";
import type { NodeId } from "../../../diagram/blocks/types";
import type { Note, Point } from "../../../io/document";
import type { BlockId } from "../../../terraform/types";

export interface Drag {
  /** Everything that moves, the contents of boxes included. */
  readonly moving: ReadonlySet<string>;
  readonly by: Point;
  readonly guides: readonly Rect[];
}

export type Prompt =
  | { readonly kind: "find" }
  | { readonly kind: "target"; readonly from: BlockId }
  /** `at` is a point in the window. */
  | { readonly kind: "argument"; readonly from: BlockId; readonly to: BlockId; readonly at: Point };

/** What the user is in the middle of. The selected blocks are in the app's store, as every view shares them. */
export interface Interaction {
  readonly drag: Drag | undefined;
  /** The box that would take what is being dragged. */
  readonly dropBox: NodeId | undefined;
  /** The block from which an edge is being drawn. */
  readonly connecting: BlockId | undefined;
  readonly prompt: Prompt | undefined;
  readonly selectedEdge: string | undefined;
  /** A node inside an expanded call. It is selected alone, and the inspector shows it read-only. */
  readonly selectedInner: NodeId | undefined;
  readonly selectedNotes: readonly string[];
  /** The note that is being typed in. A new one is not in the layout until it has some text. */
  readonly openNote: Note | undefined;
  /** In the overview, the node under the pointer. */
  readonly hovered: NodeId | undefined;
}

export const NO_INTERACTION: Interaction = {
  drag: undefined,
  dropBox: undefined,
  connecting: undefined,
  prompt: undefined,
  selectedEdge: undefined,
  selectedInner: undefined,
  selectedNotes: [],
  openNote: undefined,
  hovered: undefined,
};

export const useInteraction = create<Interaction>(() => NO_INTERACTION);
