/** The Changes mode: what the code is compared with, and what the canvas draws of the result. */
import { create } from "zustand";
import type { ChangeStatus } from "../../diagram/architecture/model/types";
import { showDock } from "./panes";

export type ChangeSource =
  | { readonly kind: "saved" }
  | { readonly kind: "git"; readonly ref: string }
  | { readonly kind: "environment"; readonly name: string }
  /** A plan or a state. It is held here and nowhere else. */
  | { readonly kind: "file"; readonly file: File };

export interface BlockMark {
  readonly status: ChangeStatus;
  /** "replaced", or for several instances "1 to destroy, 2 to create". */
  readonly label: string;
  /** None of it is sure. */
  readonly uncertain: boolean;
}

/** A block that the code no longer has. */
export interface Ghost extends BlockMark {
  /** The address of the module instance that held it, and its own in there. */
  readonly module: string;
  readonly address: string;
}

export interface BlockChanges {
  /** By the full address of an instance, a block or a call. */
  readonly marks: ReadonlyMap<string, BlockMark>;
  readonly ghosts: readonly Ghost[];
  readonly count: number;
}

interface ChangesState {
  /** The mode is on while there is one. */
  readonly source: ChangeSource | undefined;
  readonly changedOnly: boolean;
  readonly blocks: BlockChanges | undefined;
}

export const useChanges = create<ChangesState>(() => ({
  source: undefined,
  changedOnly: false,
  blocks: undefined,
}));

export function compareWith(source: ChangeSource): void {
  useChanges.setState({ source });
  showDock("changes");
}

export function stopComparing(): void {
  useChanges.setState(useChanges.getInitialState());
}
