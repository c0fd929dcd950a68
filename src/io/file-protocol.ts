/** `POST api/files`: the files that `file`, `fileset` and their relatives read in a served folder. */
import type { FileChange } from "./folder-protocol";

/** With `depth`, it asks for the names in a folder, and a depth of `null` has no limit. */
export interface FileQuery {
  readonly path: string;
  readonly depth?: number | null | undefined;
  /** That of the answer which the page already has. */
  readonly digest?: string | undefined;
}

export interface FilesRequest {
  /** The root module, whose configuration must name the files. */
  readonly dir: string;
  readonly unsaved: readonly FileChange[];
  readonly queries: readonly FileQuery[];
  /** Asks for the files as they are in this commit. Its configuration must then name them. */
  readonly commit?: string | undefined;
}

/** The server gives one for each query, in order. */
export type FileAnswer =
  | { readonly kind: "file"; readonly base64: string; readonly digest: string }
  | { readonly kind: "listing"; readonly paths: readonly string[]; readonly digest: string }
  /** `unnamed`: nothing in the configuration could lead to this path. `refused`: it may not be read, whoever names it. */
  | { readonly kind: "unchanged" | "missing" | "unnamed" | "refused" };
