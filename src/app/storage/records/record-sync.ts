import { differences } from "../../../io/stored-files";
import { commitRecord, readRecord } from "./database";
import { commitAsEdits, prepareFor } from "./large-commits";
import { clearPendingWrites, storePendingWrites } from "./pending-writes";
import { checkRecord, type RecordEntry, isSameEntry, type StoredRecord } from "./record-format";

/** How this tab's changes stand in the browser store. `outdated`: another tab has written the record since this one read it. */
export type StoreStatus = "unused" | "saving" | "saved" | "outdated" | "full" | "unavailable";

type EntryChange = readonly [path: string, entry: RecordEntry | null];

interface Listener {
  name(): string;
  onStatus(storeStatus: StoreStatus): void;
  /** Lets the listener choose the moment at which another tab's commit is read. */
  scheduleReload?(reload: () => Promise<void>): Promise<void>;
  /** Another tab has written, and this one had nothing of its own to write. */
  onOtherTabCommit(entries: ReadonlyMap<string, RecordEntry>): void;
}

/** Typing in one tab makes a commit for each key; the others needn't read them all. */
const RELOAD_DELAY_MS = 100;
const RETRY_MS = 3000;

/** Keeps one record in step with this tab's changes, and this tab in step with other tabs' commits. */
export class RecordSync {
  readonly id: string;
  readonly #listener: Listener;
  readonly #tabs: BroadcastChannel;
  #entries: Map<string, RecordEntry>;
  #revision: number;
  /** The entries of that revision. */
  #stored: ReadonlyMap<string, RecordEntry>;
  #dirty = new Set<string>();
  /** The changes in the commit that is under way. */
  #started: EntryChange[] = [];
  #hasPendingWrites = false;
  #writing: Promise<void> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #hasFailed = false;
  #isClosed = false;

  constructor(id: string, record: StoredRecord | undefined, listener: Listener) {
    this.id = id;
    this.#listener = listener;
    this.#entries = new Map(record?.entries);
    this.#revision = record?.header.revision ?? 0;
    this.#stored = record?.entries ?? new Map();
    prepareFor(this.#entries.values());
    this.#tabs = new BroadcastChannel(`groundplan:${id}`);
    this.#tabs.onmessage = () => this.#isIdle() && this.#reloadLater(RELOAD_DELAY_MS);
  }

  /** As this tab wants them, whether or not they are committed. */
  get entries(): ReadonlyMap<string, RecordEntry> {
    return this.#entries;
  }

  /** Starts to write at once: a page can be killed at any moment. `null` deletes an entry. */
  change(changes: Iterable<EntryChange>): void {
    if (this.#isClosed) return;
    for (const [path, entry] of changes) {
      if (entry === null) this.#entries.delete(path);
      else this.#entries.set(path, entry);
      this.#dirty.add(path);
    }
    if (this.#dirty.size > 0) this.#writing ??= this.#write();
  }

  /** Whether everything is committed, once any write in progress has ended. */
  async settled(): Promise<boolean> {
    await this.#writing;
    return this.#dirty.size === 0;
  }

  /** For a tab that may be closing. Says whether all of its changes will be there at the next start. */
  storeBeforeClosing(): boolean {
    if (!this.#writing && this.#dirty.size === 0) return true;
    const writes = {
      name: this.#listener.name(),
      after: this.#revision,
      started: this.#started,
      queued: this.#changesTo(this.#dirty),
    };
    const isStored = storePendingWrites(this.id, writes);
    this.#hasPendingWrites ||= isStored;
    return isStored && !this.#hasFailed;
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#tabs.close();
  }

  #changesTo(paths: ReadonlySet<string>): EntryChange[] {
    return Array.from(paths, (path) => [path, this.#entries.get(path) ?? null]);
  }

  #isIdle(): boolean {
    return !this.#isClosed && !this.#writing && this.#dirty.size === 0;
  }

  #later(step: () => void, delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, delay);
  }

  async #write(): Promise<void> {
    // A warning stays up while the write is tried again, and doesn't flicker.
    if (!this.#hasFailed) this.#listener.onStatus("saving");
    let storeStatus: StoreStatus;
    do storeStatus = await this.#commit();
    while (storeStatus === "saved" && this.#dirty.size > 0);
    const canReload = storeStatus === "outdated" && (await this.#canDiscardChanges());
    this.#writing = undefined;
    this.#started = [];
    if (storeStatus === "saved" && this.#hasPendingWrites) clearPendingWrites(this.id);
    if (this.#isClosed) return;
    this.#hasFailed = storeStatus !== "saved" && !canReload;
    if (canReload) {
      this.#dirty.clear();
      return this.#reloadLater(0);
    }
    if (storeStatus === "saved") this.#tabs.postMessage(this.#revision);
    else if (storeStatus !== "outdated") this.#later(() => this.change([]), RETRY_MS);
    this.#listener.onStatus(storeStatus);
  }

  async #commit(): Promise<StoreStatus> {
    const changed = this.#dirty;
    this.#dirty = new Set();
    this.#started = this.#changesTo(changed);
    let failure: StoreStatus = "outdated";
    try {
      const entries = new Map(this.#entries);
      const commit = { id: this.id, name: this.#listener.name(), after: this.#revision, entries, changed };
      const inWorker = commitAsEdits(commit, this.#stored);
      const revision = inWorker && (await inWorker) ? commit.after + 1 : await commitRecord(commit);
      if (revision !== undefined) {
        this.#revision = revision;
        this.#stored = entries;
        return "saved";
      }
    } catch (error) {
      failure = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "unavailable";
    }
    for (const path of changed) this.#dirty.add(path);
    return failure;
  }

  /** Two tabs often make the same change: both see a folder's save land, and both drop their edits. */
  async #canDiscardChanges(): Promise<boolean> {
    const stored = await this.#read();
    if (!stored) return false;
    return this.#entries.size === 0 || differences(stored.entries, this.#entries, isSameEntry).size === 0;
  }

  #reloadLater(delay: number): void {
    const reload = (): Promise<void> => this.#reload();
    this.#later(() => void (this.#listener.scheduleReload?.(reload) ?? reload()), delay);
  }

  async #reload(): Promise<void> {
    const record = await this.#read();
    if (!record || !this.#isIdle() || record.header.revision <= this.#revision) return;
    this.#entries = new Map(record.entries);
    this.#revision = record.header.revision;
    this.#stored = record.entries;
    this.#listener.onOtherTabCommit(record.entries);
    if (this.#isIdle()) this.#listener.onStatus("saved");
  }

  async #read(): Promise<StoredRecord | undefined> {
    // If it can't be read now, this tab's next commit is refused, and that is reported.
    const raw = await readRecord(this.id).catch(() => undefined);
    const record = raw && checkRecord(raw);
    return typeof record === "object" ? record : undefined;
  }
}
