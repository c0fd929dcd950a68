import { type FSWatcher, watch } from "node:fs";
import { basename } from "node:path";
import { fileKind } from "../../terraform/file-kinds";

/** Long enough for an editor's write and rename, or a part of a `git pull`, to be seen as one change. */
const DEBOUNCE_MS = 60;

/**
 * Reports that something may have changed in a set of folders; a scan then finds out what.
 * chokidar 4 is not used: once a folder is removed and made again, as by `git checkout`, it misses later
 * changes in it. It also takes one of the system's limited watches for each file, not for each folder.
 */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #listeners = new Set<() => void>();
  readonly #otherNames: ReadonlySet<string>;
  #timer: NodeJS.Timeout | undefined;

  /** A change to a file with one of `otherNames` counts too, though the file is not Terraform's. */
  constructor(otherNames: ReadonlySet<string>) {
    this.#otherNames = otherNames;
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  watchOnly(folders: ReadonlySet<string>): void {
    const before = this.#watchers.size;
    for (const folder of this.#watchers.keys()) {
      if (!folders.has(folder)) this.#unwatch(folder);
    }
    const added = [...folders].filter((folder) => !this.#watchers.has(folder) && this.#watch(folder));
    // Files may have come into a new folder between its scan and now.
    if (before > 0 && added.length > 0) this.#notifySoon();
  }

  close(): void {
    clearTimeout(this.#timer);
    this.watchOnly(new Set());
  }

  #watch(folder: string): boolean {
    try {
      const watcher = watch(folder, (event, name) => this.#onEvent(folder, event, name));
      this.#watchers.set(
        folder,
        watcher.on("error", () => this.#unwatch(folder)),
      );
      return true;
    } catch {
      // The system has run out of watches. The page still looks again whenever it gets the focus.
      return false;
    }
  }

  #onEvent(folder: string, event: string, name: string | null): void {
    // A log that grows beside the configuration is no reason to scan.
    const matters =
      name === null || fileKind(name) || /\.(tf|tofu|hcl|json)/.test(name) || this.#otherNames.has(name);
    if (event === "change" && !matters) return;
    // A folder that git removes and makes again has its old name, but needs a new watch.
    if (event === "rename" && name === basename(folder)) this.#unwatch(folder);
    this.#notifySoon();
  }

  #unwatch(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }

  #notifySoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      for (const listener of this.#listeners) listener();
    }, DEBOUNCE_MS);
  }
}
