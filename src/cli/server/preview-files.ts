import { createHash } from "node:crypto";
import { basename } from "node:path";
import * as v from "valibot";
import { withChanges } from "../../edit/operations/apply";
import type { FileAnswer, FileQuery, FilesRequest } from "../../io/file-protocol";
import { MAX_PROJECT_BYTES, MAX_PROJECT_FILES } from "../../io/limits";
import { namedPaths } from "../../io/named-files";
import { dirOf, joinPath } from "../../terraform/paths";
import type { ProjectFiles } from "../../terraform/preview/types";
import { openProject } from "../../terraform/project";
import type { Project } from "../../terraform/types";
import { filesOnDisk } from "../folder/project-files";
import { textsOf } from "../folder/read-project";
import type { ServedFolder } from "./served-folder";

/** Each watch is one of a limited number that the system has for all programs. */
const MAX_WATCHED_FOLDERS = 2000;

export const FileQueries = v.pipe(
  v.array(
    v.object({
      path: v.string(),
      depth: v.nullish(v.pipe(v.number(), v.integer(), v.minValue(1))),
      digest: v.optional(v.string()),
    }),
  ),
  v.maxLength(MAX_PROJECT_FILES),
);

function digestOf(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("base64");
}

/** Answers the page's preview about the files that it reads, and remembers where to watch for changes to them. */
export class PreviewFiles {
  /** Real folders. */
  readonly folders = new Set<string>();
  /** The names of the files in them that were asked for. */
  readonly names = new Set<string>();
  readonly #folder: ServedFolder;
  #project: Project | undefined;

  constructor(folder: ServedFolder) {
    this.#folder = folder;
  }

  answer({ dir, unsaved, queries, commit }: FilesRequest): FileAnswer[] {
    const saved = textsOf(this.#folder.rescan());
    const edits = new Map(unsaved.map(({ path, text }) => [path, text]));
    this.#project = openProject(withChanges(saved, edits), this.#project);
    const revision = commit === undefined ? undefined : this.#folder.revision(commit);
    const isNamed = namedPaths(revision ? openProject(revision.files, this.#project) : this.#project, dir);
    // Only what is on disk decides which folders are the project's, so that no request can add one.
    const onDisk = filesOnDisk(
      this.#folder.root,
      [...new Set([...saved.keys()].map(dirOf))],
      (folder, file) => {
        if (this.folders.size < MAX_WATCHED_FOLDERS) this.folders.add(folder);
        if (file !== undefined) this.names.add(basename(file));
      },
    );
    const files = revision?.otherFiles(onDisk) ?? onDisk;
    const budget = { bytes: MAX_PROJECT_BYTES };
    return queries.map((query): FileAnswer => {
      const { path, depth } = query;
      if (path !== joinPath("", path) || /[\\\0]/.test(path) || budget.bytes < 0) return { kind: "refused" };
      return isNamed(path, depth !== undefined) ? answerOne(files, query, budget) : { kind: "unnamed" };
    });
  }
}

function answerOne(files: ProjectFiles, query: FileQuery, budget: { bytes: number }): FileAnswer {
  const { path, depth } = query;
  const found = depth === undefined ? files.read(path) : files.list(path, depth ?? Infinity);
  if (found === undefined) return { kind: "refused" };
  if (found === "missing") return { kind: "missing" };
  const content = found instanceof Uint8Array ? found : found.join("\0");
  budget.bytes -= content.length;
  const digest = digestOf(content);
  if (digest === query.digest) return { kind: "unchanged" };
  return found instanceof Uint8Array
    ? { kind: "file", base64: Buffer.from(found).toString("base64"), digest }
    : { kind: "listing", paths: found, digest };
}
