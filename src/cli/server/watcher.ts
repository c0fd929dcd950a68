import { type FSWatcher, watch } from "node:fs";
import { basename } from "node:path";
import { fileKind } from "../../terraform/file-kinds";

/** Long enough for an editor's write and rename, or a part of a `git pull`, to be seen as one change. */
const SETTLE_MS = 60;

/** Says that something may have changed in a set of folders. What did is for a scan to find. */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #listeners = new Set<() => void>();
  #timer: NodeJS.Timeout | undefined;

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  follow(folders: ReadonlySet<string>): void {
    const before = this.#watchers.size;
    for (const folder of this.#watchers.keys()) {
      if (!folders.has(folder)) this.#forget(folder);
    }
    const added = [...folders].filter((folder) => !this.#watchers.has(folder) && this.#watch(folder));
    // Files may have come into a new folder between its scan and now.
    if (before > 0 && added.length > 0) this.#announce();
  }

  close(): void {
    clearTimeout(this.#timer);
    this.follow(new Set());
  }

  #watch(folder: string): boolean {
    try {
      const watcher = watch(folder, (event, name) => this.#notice(folder, event, name));
      this.#watchers.set(
        folder,
        watcher.on("error", () => this.#forget(folder)),
      );
      return true;
    } catch {
      // The system has run out of watches. The page still looks again whenever it gets the focus.
      return false;
    }
  }

  #notice(folder: string, event: string, name: string | null): void {
    // A log that grows beside the configuration is no reason to scan.
    if (event === "change" && name !== null && !fileKind(name) && !/\.(tf|tofu|hcl|json)/.test(name)) return;
    // A folder that git removes and makes again has its old name, but needs a new watch.
    if (event === "rename" && name === basename(folder)) this.#forget(folder);
    this.#announce();
  }

  #forget(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }

  #announce(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      for (const listener of this.#listeners) listener();
    }, SETTLE_MS);
  }
}
