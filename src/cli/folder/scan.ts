import {
  type Dirent,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { join } from "node:path";
import type { Decoded } from "../../io/encoding";
import { InputError } from "../../io/input-error";
import { ProjectBudget } from "../../io/limits";
import { fetchedModuleDirs, localModuleSources } from "../../io/module-sources";
import { readText } from "../../io/read-text";
import { fileKind, isSkippedFolder, MODULE_MANIFEST, type UnreadableFile } from "../../terraform/file-kinds";
import { isFetched, joinPath } from "../../terraform/paths";
import { isInCustomDataDir, locationOf, withProjectPaths } from "./data-dir";
import { causeOf } from "./system-error";

/** More folders than any Terraform project has: someone is about to open a whole disk. */
const MAX_FOLDERS = 50_000;
/** Some disks keep times to two seconds only, so that a second write can leave them as they were. */
const TIMESTAMP_RESOLUTION_MS = 2000;

interface FileOnDisk {
  /** Where it really is, after any symbolic links. */
  readonly real: string;
  /** Changes whenever the content may have. Absent while the file is too new to be sure of that. */
  readonly fingerprint: string | undefined;
  readonly content: Decoded;
  /** The module folders that it names, relative to its own module. */
  readonly modules: readonly string[];
}

export interface Scan {
  readonly files: ReadonlyMap<string, FileOnDisk>;
  /** The real path of each folder that was listed. */
  readonly folders: ReadonlyMap<string, string>;
  readonly unreadable: readonly UnreadableFile[];
  /** The folders that module calls name, and that don't exist. */
  readonly missingDirs: readonly string[];
}

export interface ScanOptions {
  /** Take every module below the root, with layouts, and not only the modules that the root calls. */
  readonly wholeTree: boolean;
  /** Says why the target of a link in a folder may not be read. Without it, all links are followed. */
  readonly refuseLink?: (target: string, folder: string, isFolder: boolean) => string | undefined;
  /** Files that haven't changed since this scan are not read again. */
  readonly previous?: Scan | undefined;
}

interface ListedFile {
  readonly dir: string;
  readonly path: string;
  readonly real: string;
  readonly stats: Stats;
}

/** Finds and reads a project's files. `root` is a real path. */
export function scanFolder(root: string, options: ScanOptions): Scan {
  return new Scanner(options).scan(root);
}

class Scanner {
  readonly #options: ScanOptions;
  readonly #budget = new ProjectBudget();
  readonly #unread: ListedFile[] = [];
  readonly #files = new Map<string, FileOnDisk>();
  readonly #folders = new Map<string, string>();
  readonly #unreadable: UnreadableFile[] = [];
  readonly #missingDirs = new Set<string>();

  constructor(options: ScanOptions) {
    this.#options = options;
  }

  scan(root: string): Scan {
    // Listing comes before reading, so that a project past a limit is refused at once.
    this.#list("", root, this.#options.wholeTree);
    this.#readListed();
    // A module stays when its call goes, or has a typo: the page may hold unsaved edits to it.
    for (const [dir, real] of this.#options.previous?.folders ?? []) {
      if (!this.#folders.has(dir) && folderAt(join(root, dir)) === real) this.#list(dir, real, false);
    }
    this.#readListed();
    return {
      files: this.#files,
      folders: this.#folders,
      unreadable: this.#unreadable,
      missingDirs: [...this.#missingDirs],
    };
  }

  #readListed(): void {
    // The list grows while it is walked, as files name further modules.
    for (const listed of this.#unread) {
      const file = this.#read(listed);
      this.#files.set(listed.path, file);
      if (!file.content.readable) this.#unreadable.push({ path: listed.path, reason: file.content.reason });
      for (const source of file.modules) this.#listModule(listed.dir, source.replaceAll("\\", "/"));
    }
    this.#unread.length = 0;
  }

  #list(dir: string, real: string, withSubfolders: boolean): void {
    if (this.#folders.has(dir)) return;
    this.#folders.set(dir, real);
    if (this.#folders.size > MAX_FOLDERS) {
      throw new InputError("The project has more than 50,000 folders. Open the part that holds Terraform.");
    }
    const entries = this.#entriesOf(dir, real);
    const mayBeRoot =
      (dir === "" || (this.#options.wholeTree && !isFetched(dir))) &&
      entries.some(({ name }) => name === ".terraform" || fileKind(name) === "configuration");
    if (mayBeRoot && existsSync(locationOf(real, MODULE_MANIFEST)))
      this.#listFile(dir, real, MODULE_MANIFEST, true);
    for (const entry of entries) {
      const path = joinPath(dir, entry.name);
      if (entry.isDirectory()) {
        const isSkipped = isSkippedFolder(entry.name) || isInCustomDataDir(join(real, entry.name));
        if (withSubfolders && !isSkipped) this.#list(path, join(real, entry.name), true);
      } else if (this.#wants(path)) {
        this.#listFile(dir, real, entry.name, entry.isSymbolicLink());
      }
    }
  }

  #entriesOf(dir: string, real: string): Dirent[] {
    try {
      return readdirSync(real, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      if (dir === "") throw new InputError(`Can't read the folder ${real}: ${causeOf(error)}.`);
      this.#unreadable.push({ path: dir, reason: `Can't read the folder ${dir}: ${causeOf(error)}.` });
      return [];
    }
  }

  #wants(path: string): boolean {
    const kind = fileKind(path);
    return kind === "layout" || kind === "test" ? this.#options.wholeTree : kind !== undefined;
  }

  #listFile(dir: string, folder: string, name: string, mayBeLink: boolean): void {
    const path = joinPath(dir, name);
    const location = locationOf(folder, name);
    let real: string;
    let stats: Stats;
    try {
      real = mayBeLink ? realpathSync(location) : location;
      stats = statSync(real);
    } catch (error) {
      const what = mayBeLink ? `the file that ${path} links to` : path;
      this.#unreadable.push({ path, reason: `Can't read ${what}: ${causeOf(error)}.` });
      return;
    }
    // Reading a pipe or a device could wait for ever.
    if (!stats.isFile() || (real !== location && this.#isRefused(path, real, folder, false))) return;
    this.#budget.spend(path, stats.size);
    this.#unread.push({ dir, path, real, stats });
  }

  #listModule(from: string, source: string): void {
    const dir = joinPath(from, source);
    const folder = this.#folders.get(from);
    if (folder === undefined || this.#folders.has(dir)) return;
    // As in Terraform, `..` starts from where the calling module really is.
    const location = locationOf(folder, source);
    const real = folderAt(location);
    if (real === undefined) return void this.#missingDirs.add(dir);
    if (real !== location && (this.#isLoop(from, real) || this.#isRefused(dir, real, folder, true))) return;
    this.#list(dir, real, false);
  }

  /** A link to one of its own parents would give one folder endless names. */
  #isLoop(from: string, real: string): boolean {
    const steps = from.split("/");
    return steps.some((_, index) => this.#folders.get(steps.slice(0, index + 1).join("/")) === real);
  }

  #isRefused(path: string, target: string, folder: string, isFolder: boolean): boolean {
    const refusal = this.#options.refuseLink?.(target, folder, isFolder);
    if (refusal) this.#unreadable.push({ path, reason: `${path} is not opened: it ${refusal}.` });
    return refusal !== undefined;
  }

  #read({ dir, path, real, stats }: ListedFile): FileOnDisk {
    const fingerprint = [real, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join(":");
    const known = this.#options.previous?.files.get(path);
    if (known?.fingerprint === fingerprint) return known;
    const isRecent = Math.abs(Date.now() - stats.ctimeMs) < TIMESTAMP_RESOLUTION_MS;
    let content = readSource(path, real);
    if (content.readable && fileKind(path) === "manifest")
      content = { ...content, text: withProjectPaths(content.text, dir, this.#folders.get(dir) ?? "") };
    const modules = content.readable ? modulesNamedIn(path, content.text) : [];
    return { real, fingerprint: isRecent ? undefined : fingerprint, content, modules };
  }
}

/** The real path of the folder at a location, if there is one. */
function folderAt(location: string): string | undefined {
  return existsSync(location) && statSync(location).isDirectory() ? realpathSync(location) : undefined;
}

function readSource(path: string, real: string): Decoded {
  try {
    return readText(path, readFileSync(real));
  } catch (error) {
    return { readable: false, reason: `Can't read ${path}: ${causeOf(error)}.` };
  }
}

function modulesNamedIn(path: string, text: string): string[] {
  const kind = fileKind(path);
  if (kind === "manifest") return fetchedModuleDirs(text);
  return kind === "configuration" ? localModuleSources(path, text) : [];
}
