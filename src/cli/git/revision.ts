/**
 * A project as it is in a commit. What git doesn't hold is taken as it is on disk, so that it is the same on both
 * sides of a comparison: installed modules, ignored files such as `terraform.tfvars`, and modules outside the repository.
 */
import { createHash } from "node:crypto";
import { join, relative, sep } from "node:path";
import { secretKind } from "../../io/content-kind";
import { encodeSource } from "../../io/encoding";
import { InputError } from "../../io/input-error";
import { MAX_PROJECT_FILES, oversizeReason, ProjectBudget } from "../../io/limits";
import { localModuleSources } from "../../io/module-sources";
import { isPrivateKey } from "../../io/private-keys";
import { readText } from "../../io/read-text";
import { fileKind, isSkippedFolder, isStatePath, type UnreadableFile } from "../../terraform/file-kinds";
import { baseName, dirOf, isFetched, joinPath, relativePath } from "../../terraform/paths";
import type { ProjectFiles } from "../../terraform/preview/types";
import { linkRefusal } from "../folder/boundary";
import { nearestExisting } from "../folder/data-dir";
import { CommitTree, type Found, readEntries } from "./commit-tree";
import { Repository } from "./repository";

type FoundFile = Extract<Found, { kind: "file" }>;
type ListedFile = FoundFile & { readonly projectPath: string };

/** Git LFS and git-crypt store these in place of a file's content. */
const FILTERED = /^(version https:\/\/git-lfs|\0GITCRYPT)/;

function isFiltered(bytes: Buffer): boolean {
  return FILTERED.test(bytes.toString("latin1", 0, 32));
}

function hasId(bytes: Uint8Array, id: string): boolean {
  const hash = createHash(id.length > 40 ? "sha256" : "sha1");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === id;
}

function replacingLineEnds(bytes: Uint8Array, end: "\n" | "\r\n"): Buffer {
  return Buffer.from(Buffer.from(bytes).toString("latin1").replace(/\r?\n/g, end), "latin1");
}

export class ProjectRevision {
  readonly commit: string;
  readonly files = new Map<string, string>();
  readonly unreadable: UnreadableFile[] = [];
  readonly #tree: CommitTree;
  /** The project's root, from the top of the repository. */
  readonly #prefix: string;
  /** For each of the project's folders that has been listed, its path in the commit. */
  readonly #folders = new Map<string, string>();
  readonly #budget = new ProjectBudget();
  #listed: ListedFile[] = [];

  /** `root` is a real path, and `onDisk` has the project's files as they are now. */
  constructor(
    root: string,
    ref: string,
    private readonly onDisk: ReadonlyMap<string, string>,
    wholeTree: boolean,
  ) {
    const repository = Repository.at(nearestExisting(root));
    if (!repository) throw new InputError(`${root} is not in a git repository.`);
    this.commit = repository.commitOf(ref);
    this.#tree = new CommitTree(repository, this.commit);
    this.#prefix = relative(repository.top, root).replaceAll(sep, "/");
    this.#list("", this.#find(""), wholeTree);
    // Variable files may lie in folders that hold no module.
    for (const path of onDisk.keys()) {
      const isListed = this.#folders.has(dirOf(path)) && fileKind(path) !== undefined;
      if (!isListed && !isFetched(path) && fileKind(path) !== "configuration")
        this.#listFile(path, this.#find(path));
    }
    while (this.#listed.length > 0) this.#readListed();
    const absent = [...onDisk.keys()].filter((path) => !this.files.has(path) && fileKind(path) !== "layout");
    for (const path of this.#notInGit(absent)) this.files.set(path, onDisk.get(path) ?? "");
    for (const path of this.#tree.absentSubmodules) {
      const reason = `The submodule ${path} is not checked out, or lacks its commit, so a change in it doesn't show.`;
      this.unreadable.push({ path: relativePath(this.#prefix, path), reason });
    }
  }

  /** What `file` and its relatives read in the commit, under the same rules as on disk. */
  otherFiles(onDisk: ProjectFiles): ProjectFiles {
    const contents = new Map<string, ReturnType<ProjectFiles["read"]>>();
    return {
      root: onDisk.root,
      read: (path) => {
        if (!contents.has(path)) contents.set(path, this.#readOther(path, onDisk));
        return contents.get(path);
      },
      list: (dir, depth) => this.#listOthers(dir, depth, onDisk),
    };
  }

  #find(path: string): Found {
    return isFetched(path) ? { kind: "elsewhere" } : this.#tree.find("", `${this.#prefix}/${path}`);
  }

  /** Those of some paths on disk that git is not meant to hold, as against those that are new since the commit. */
  #notInGit(paths: readonly string[]): string[] {
    const found = paths.map((path) => [path, this.#find(path)] as const);
    const ignored = this.#tree.repository.ignored(
      found.flatMap(([, each]) => (each.kind === "missing" ? each.path : [])),
    );
    return found.flatMap(([path, each]) =>
      each.kind === "elsewhere" || (each.kind === "missing" && ignored.has(each.path)) ? path : [],
    );
  }

  #list(dir: string, folder: Found, withSubfolders: boolean): void {
    if (folder.kind !== "folder" || this.#folders.has(dir)) return;
    // Links can give one folder endless names.
    this.#budget.spendUnread(0);
    this.#folders.set(dir, folder.path);
    for (const name of this.#tree.namesIn(folder.path)) {
      const kind = fileKind(name);
      const path = joinPath(dir, name);
      if (kind === "configuration" || kind === "variables" || kind === "lock")
        this.#listFile(path, this.#tree.find(folder.path, name));
      else if (withSubfolders && !isSkippedFolder(name) && !this.#tree.isLink(joinPath(folder.path, name)))
        this.#list(path, this.#tree.find(folder.path, name), true);
    }
  }

  #listFile(projectPath: string, found: Found): void {
    if (found.kind !== "file" || fileKind(projectPath) === "layout") return;
    const { top } = this.#tree.repository;
    const isLinked = baseName(found.path) !== baseName(projectPath);
    const refusal = isLinked ? linkRefusal(top, join(top, found.path), top, false) : undefined;
    if (refusal)
      this.unreadable.push({ path: projectPath, reason: `${projectPath} is not opened: it ${refusal}.` });
    else this.#listed.push({ ...found, projectPath });
  }

  #readListed(): void {
    const listed = this.#listed;
    this.#listed = [];
    const changed = listed.filter((file) => {
      const text = this.onDisk.get(file.projectPath);
      const isSame = text !== undefined && this.#isUnchanged(file, encodeSource(text));
      if (isSame) this.#take(file.projectPath, text);
      return !isSame;
    });
    const admit = ({ projectPath }: ListedFile, size: number): boolean => (
      this.#budget.spend(projectPath, size), true
    );
    for (const [file, bytes] of readEntries(changed, admit)) {
      const { projectPath: path } = file;
      const current = this.onDisk.get(path);
      const content = readText(path, this.#asCheckedOut(file, bytes, current?.includes("\r\n")));
      if (isFiltered(bytes)) {
        this.unreadable.push({
          path,
          reason: `Git stores ${path} through a filter, so its earlier text can't be read.`,
        });
        if (current !== undefined) this.#take(path, current);
      } else if (content.readable) this.#take(path, content.text);
      else this.unreadable.push({ path, reason: content.reason });
    }
  }

  #take(path: string, text: string): void {
    this.files.set(path, text);
    const folder = this.#folders.get(dirOf(path));
    if (folder === undefined || fileKind(path) !== "configuration") return;
    for (const written of localModuleSources(path, text)) {
      const source = written.replaceAll("\\", "/");
      this.#list(joinPath(dirOf(path), source), this.#tree.find(folder, source), false);
    }
  }

  /** Most files are as they are on disk, and git needn't be asked for them. */
  #isUnchanged({ entry, path }: FoundFile, bytes: Uint8Array): boolean {
    if (hasId(bytes, entry.id)) return true;
    return (
      bytes.includes(13) &&
      hasId(replacingLineEnds(bytes, "\n"), entry.id) &&
      this.#tree.repository.convertsLineEnds(path)
    );
  }

  /** Terraform reads the line ends that git writes to disk, which on Windows are not those that it stores. */
  #asCheckedOut({ path }: FoundFile, bytes: Buffer, hasCrlfOnDisk = false): Buffer {
    const isConverted = hasCrlfOnDisk && !bytes.includes(0) && this.#tree.repository.convertsLineEnds(path);
    return isConverted ? replacingLineEnds(bytes, "\r\n") : bytes;
  }

  #readOther(path: string, onDisk: ProjectFiles): ReturnType<ProjectFiles["read"]> {
    const found = this.#find(path);
    const current = onDisk.read(path);
    if (found.kind === "folder") return undefined;
    if (found.kind !== "file")
      return current === "missing" || this.#notInGit([path]).length > 0 ? current : "missing";
    if (current instanceof Uint8Array && this.#isUnchanged(found, current)) return current;
    const [bytes] = readEntries(
      [found],
      (_, size) => !isStatePath(found.path) && !oversizeReason(path, size),
    ).values();
    if (!bytes || secretKind(path, bytes) || isPrivateKey(found.path, bytes)) return undefined;
    if (isFiltered(bytes)) return undefined;
    return this.#asCheckedOut(
      found,
      bytes,
      current instanceof Uint8Array && Buffer.from(current).includes("\r\n"),
    );
  }

  #listOthers(dir: string, depth: number, onDisk: ProjectFiles): ReturnType<ProjectFiles["list"]> {
    const top = this.#find(dir);
    if (top.kind === "elsewhere") return onDisk.list(dir, depth);
    const files = new Set<string>();
    const folders = top.kind === "folder" ? [{ path: top.path, way: "", depth }] : [];
    for (const folder of folders) {
      for (const name of this.#tree.namesIn(folder.path)) {
        const found = this.#tree.find(folder.path, name);
        if (found.kind === "file") files.add(folder.way + name);
        if (found.kind !== "folder" || folder.depth === 1 || name === ".terraform") continue;
        if (this.#tree.isLink(joinPath(folder.path, name))) return undefined;
        folders.push({ path: found.path, way: `${folder.way}${name}/`, depth: folder.depth - 1 });
      }
      if (files.size + folders.length > MAX_PROJECT_FILES) return undefined;
    }
    const others = new Map(
      onDisk.list(dir, depth)?.flatMap((way) => (files.has(way) ? [] : [[joinPath(dir, way), way]])),
    );
    return [...files, ...this.#notInGit([...others.keys()]).flatMap((path) => others.get(path) ?? [])];
  }
}
