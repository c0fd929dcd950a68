import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { pushTo } from "../../terraform/cache";
import { baseName, dirOf, joinPath } from "../../terraform/paths";
import { Repository, type TreeEntry } from "./repository";

const MAX_LINKS = 40;

export type Found =
  | { readonly kind: "file"; readonly path: string; readonly entry: TreeEntry }
  | { readonly kind: "folder"; readonly path: string }
  | { readonly kind: "missing"; readonly path: string }
  /** Outside the repository, or in a submodule whose commit is not here. */
  | { readonly kind: "elsewhere" };

/** The files and folders of one commit, with its symbolic links and submodules followed. Paths count from the top. */
export class CommitTree {
  readonly #entries = new Map<string, TreeEntry>();
  readonly #folders = new Map<string, Set<string>>([["", new Set()]]);
  readonly #linkTargets = new Map<string, string>();
  /** Those that a path has led into, and that are not checked out or lack their commit. */
  readonly absentSubmodules = new Set<string>();

  constructor(
    readonly repository: Repository,
    readonly commit: string,
  ) {
    this.#add("", repository.entriesOf(commit) ?? new Map());
  }

  namesIn(folder: string): string[] {
    return [...(this.#folders.get(folder) ?? [])].sort();
  }

  isLink(path: string): boolean {
    return this.#entries.get(path)?.kind === "link";
  }

  /** As on disk, `..` starts from where a link leads. */
  find(folder: string, way: string): Found {
    const steps = way.split("/").reverse();
    let path = folder;
    let links = 0;
    for (let step = steps.pop(); step !== undefined; step = steps.pop()) {
      if (step === ".." && path === "") return { kind: "elsewhere" };
      const next = joinPath(path, step);
      const entry = this.#entries.get(next);
      if (entry?.kind === "submodule" && !this.#openSubmodule(next, entry)) return { kind: "elsewhere" };
      if (entry?.kind !== "link") {
        path = next;
        continue;
      }
      const target = this.#targetOf(entry);
      if (isAbsolute(target) || ++links > MAX_LINKS) return { kind: "elsewhere" };
      steps.push(...target.split("/").reverse());
    }
    const entry = this.#entries.get(path);
    if (entry?.kind === "file") return { kind: "file", path, entry };
    return { kind: this.#folders.has(path) ? "folder" : "missing", path };
  }

  #add(prefix: string, entries: ReadonlyMap<string, TreeEntry>): void {
    for (const [inner, entry] of entries) {
      let path = prefix === "" ? inner : `${prefix}/${inner}`;
      this.#entries.set(path, entry);
      for (let isNew = true; isNew && path !== ""; path = dirOf(path)) {
        const names = this.#folders.get(dirOf(path));
        isNew = !names;
        this.#folders.set(dirOf(path), (names ?? new Set<string>()).add(baseName(path)));
      }
    }
  }

  #targetOf({ id, repository }: TreeEntry): string {
    const target = this.#linkTargets.get(id) ?? repository.contentsOf([id])[0]?.toString() ?? "";
    this.#linkTargets.set(id, target);
    return target;
  }

  #openSubmodule(path: string, { id }: TreeEntry): boolean {
    if (this.#folders.has(path) || this.absentSubmodules.has(path)) return this.#folders.has(path);
    const folder = join(this.repository.top, path);
    const entries = existsSync(join(folder, ".git")) ? Repository.at(folder)?.entriesOf(id) : undefined;
    if (entries?.size) this.#add(path, entries);
    else this.absentSubmodules.add(path);
    return this.#folders.has(path);
  }
}

/** Reads many files with two calls to git for each repository. `admit` sees each size first, and may throw or decline. */
export function readEntries<File extends { readonly entry: TreeEntry }>(
  files: readonly File[],
  admit: (file: File, size: number) => boolean,
): Map<File, Buffer> {
  const groups = new Map<Repository, File[]>();
  for (const file of files) pushTo(groups, file.entry.repository, file);
  const idsOf = (group: readonly File[]): string[] => group.map(({ entry }) => entry.id);
  return new Map(
    [...groups].flatMap(([repository, group]) => {
      const sizes = repository.sizesOf(idsOf(group));
      const admitted = group.filter((file, index) => admit(file, sizes[index] ?? 0));
      const contents = admitted.length > 0 ? repository.contentsOf(idsOf(admitted)) : [];
      return admitted.map((file, index) => [file, contents[index] ?? Buffer.alloc(0)] as const);
    }),
  );
}
