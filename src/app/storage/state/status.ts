import { create } from "zustand";
import type { UnreadableFile } from "../../../terraform/file-kinds";
import type { Asset } from "../../../io/assets";
import type { FileChange, SaveResult } from "../../../io/folder-protocol";
import type { LayoutProblem } from "../../../io/layout-file";
import type { ConnectionStatus } from "../server/folder-connection";
import type { RecordProblem } from "../records/record-format";
import type { StoreStatus } from "../records/record-sync";

export interface FolderStatus {
  /** What Save would write. `base` is what the disk holds now. */
  readonly unsaved: readonly FileChange[];
  /** Those of them that were also changed outside, with the text that both sides started from. */
  readonly conflicts: ReadonlyMap<string, string | null>;
  readonly initialisedDirs: readonly string[];
  readonly missingDirs: readonly string[];
  /** Changes each time the server has looked at the disk. */
  readonly revision: number;
  readonly connection: ConnectionStatus;
  readonly isSaving: boolean;
  readonly failedSave: SaveResult | undefined;
}

export interface StorageStatus {
  /** Until this is false, the empty document is no project, and nothing is written. */
  readonly isLoading: boolean;
  readonly name: string;
  /** The open project's id in the browser store. */
  readonly id: string | undefined;
  /** For a served folder, the browser store holds only the unsaved edits. */
  readonly storeStatus: StoreStatus;
  /** Set while the served folder is the open project. */
  readonly folder: FolderStatus | undefined;
  /** The folder that the server offers, whether or not it is open. */
  readonly servedRoot: string | undefined;
  /** Why the served folder could not be opened. */
  readonly servedFailure: string | undefined;
  readonly unreadable: readonly UnreadableFile[];
  /** The files of a project in the browser that are not Terraform's. */
  readonly assets: ReadonlyMap<string, Asset>;
  /** The `groundplan.json` files that can't be read. */
  readonly layoutProblems: ReadonlyMap<string, LayoutProblem>;
  /** A stored record that was asked for and can't be opened. */
  readonly badRecord:
    | { readonly id: string; readonly name: string; readonly problem: RecordProblem }
    | undefined;
}

export const useStorage = create<StorageStatus>(() => ({
  isLoading: true,
  name: "",
  id: undefined,
  storeStatus: "unused",
  folder: undefined,
  servedRoot: undefined,
  servedFailure: undefined,
  unreadable: [],
  assets: new Map(),
  layoutProblems: new Map(),
  badRecord: undefined,
}));

export function folderName(root: string): string {
  return root.split(/[/\\]/).findLast(Boolean) ?? root;
}
