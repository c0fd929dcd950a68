/** What the page and the local server say to each other. Paths are the document's. */
import type { UnreadableFile } from "../terraform/file-kinds";
import type { Asset } from "./assets";

export const TOKEN_PARAMETER = "token";

/** `GET api/folder?since=REVISION`. A server that was started without a folder answers `null`. */
export interface FolderState {
  /** The absolute path, by which unsaved edits are kept. */
  readonly root: string;
  readonly revision: number;
  /** The files that changed after the revision asked for; `null` is a deleted file. */
  readonly files: readonly (readonly [path: string, text: string | null])[];
  readonly unreadable: readonly UnreadableFile[];
  /** The folders that module calls name, and that don't exist. */
  readonly missingDirs: readonly string[];
  /** Modules that the server reads and won't write. */
  readonly readOnlyDirs: readonly string[];
  /** Symbolic links, in other modules, to files that it reads and won't write. */
  readonly readOnlyFiles: readonly string[];
  /** Modules in which `terraform init` has installed providers. */
  readonly initialisedDirs: readonly string[];
}

/** One entry of `POST api/save`. `null` stands for no file. */
export interface FileChange {
  readonly path: string;
  /** The text that the edit started from. The file is written only while it still holds this. */
  readonly base: string | null;
  readonly text: string | null;
}

export interface SaveResult {
  readonly written: readonly string[];
  /** Files that were changed outside. */
  readonly conflicts: readonly string[];
  readonly failed: readonly { readonly path: string; readonly reason: string }[];
}

/** One entry of the answer to `POST api/assets`. */
export interface EncodedAsset {
  readonly path: string;
  readonly base64: string;
  readonly executable: boolean;
  readonly withheld?: Asset["withheld"];
}
