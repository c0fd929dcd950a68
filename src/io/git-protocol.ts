/** The routes that read the served folder's git repository. */
import type { UnreadableFile } from "../terraform/file-kinds";

export interface GitRef {
  /** As git would take it: `main`, `origin/main`, `v1.2`. */
  readonly name: string;
  readonly kind: "branch" | "remote" | "tag";
  readonly commit: string;
}

/** `GET api/refs`, the most recent first. It is `null` outside a repository, and in one without a commit. */
export interface GitRefs {
  readonly head: { readonly commit: string; readonly branch: string | undefined };
  readonly refs: readonly GitRef[];
}

/** `GET api/revision?ref=REF`: the project as it is in a commit. Pass `commit` to `api/files` for its other files. */
export interface Revision {
  readonly commit: string;
  /** With installed modules, and what git ignores, as they are on disk. */
  readonly files: readonly (readonly [path: string, text: string])[];
  readonly unreadable: readonly UnreadableFile[];
}
