import { differences } from "../../../io/stored-files";
import { commitRecord, readRecord } from "./database";
import { checkRecord, type RecordEntry, isSameEntry, type StoredRecord } from "./record-format";

/** `outdated`: another tab has written the record since this one read it. */
export type Keeping = "unused" | "saving" | "saved" | "outdated" | "full" | "unavailable";

interface Owner {
  name(): string;
  onKeeping(keeping: Keeping): void;
  /** Lets the owner choose the moment at which another tab's commit is read and followed. */
  whenReady?(follow: () => Promise<void>): Promise<void>;
  /** Another tab has written, and this one had nothing of its own to write. */
  onFollow(entries: ReadonlyMap<string, RecordEntry>): void;
}

/** Typing in one tab makes a commit for each key; the others needn't read them all. */
const FOLLOW_DELAY_MS = 100;
const RETRY_MS = 3000;

/** Keeps one record in step with this tab's changes, and this tab in step with other tabs' commits. */
export class RecordKeeper {
  readonly id: string;
  readonly #owner: Owner;
  readonly #tabs: BroadcastChannel;
  #entries: Map<string, RecordEntry>;
  #revision: number;
  #dirty = new Set<string>();
  #writing: Promise<void> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #hasFailed = false;
  #isClosed = false;

  constructor(id: string, record: StoredRecord | undefined, owner: Owner) {
    this.id = id;
    this.#owner = owner;
    this.#entries = new Map(record?.entries);
    this.#revision = record?.header.revision ?? 0;
    this.#tabs = new BroadcastChannel(`groundplan:${id}`);
    this.#tabs.onmessage = () => this.#isIdle() && this.#followLater(FOLLOW_DELAY_MS);
  }

  /** As this tab wants them, whether or not they are committed. */
  get entries(): ReadonlyMap<string, RecordEntry> {
    return this.#entries;
  }

  /** Starts to write at once: a page can be killed at any moment. `null` deletes an entry. */
  change(changes: Iterable<readonly [string, RecordEntry | null]>): void {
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

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#tabs.close();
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
    if (!this.#hasFailed) this.#owner.onKeeping("saving");
    let keeping: Keeping;
    do keeping = await this.#commit();
    while (keeping === "saved" && this.#dirty.size > 0);
    const canYield = keeping === "outdated" && (await this.#hasNothingToLose());
    this.#writing = undefined;
    if (this.#isClosed) return;
    this.#hasFailed = keeping !== "saved" && !canYield;
    if (canYield) {
      this.#dirty.clear();
      return this.#followLater(0);
    }
    if (keeping === "saved") this.#tabs.postMessage(this.#revision);
    else if (keeping !== "outdated") this.#later(() => this.change([]), RETRY_MS);
    this.#owner.onKeeping(keeping);
  }

  async #commit(): Promise<Keeping> {
    const changed = this.#dirty;
    this.#dirty = new Set();
    let failure: Keeping = "outdated";
    try {
      const entries = new Map(this.#entries);
      const revision = await commitRecord({
        id: this.id,
        name: this.#owner.name(),
        after: this.#revision,
        entries,
        changed,
      });
      if (revision !== undefined) {
        this.#revision = revision;
        return "saved";
      }
    } catch (error) {
      failure = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "unavailable";
    }
    for (const path of changed) this.#dirty.add(path);
    return failure;
  }

  /** Two tabs often make the same change: both see a folder's save land, and both drop their edits. */
  async #hasNothingToLose(): Promise<boolean> {
    const stored = await this.#read();
    if (!stored) return false;
    return this.#entries.size === 0 || differences(stored.entries, this.#entries, isSameEntry).size === 0;
  }

  #followLater(delay: number): void {
    const follow = (): Promise<void> => this.#follow();
    this.#later(() => void (this.#owner.whenReady?.(follow) ?? follow()), delay);
  }

  async #follow(): Promise<void> {
    const record = await this.#read();
    if (!record || !this.#isIdle() || record.header.revision <= this.#revision) return;
    this.#entries = new Map(record.entries);
    this.#revision = record.header.revision;
    this.#owner.onFollow(record.entries);
    if (this.#isIdle()) this.#owner.onKeeping("saved");
  }

  async #read(): Promise<StoredRecord | undefined> {
    // If it can't be read now, this tab's next commit is refused, and that is reported.
    const raw = await readRecord(this.id).catch(() => undefined);
    const record = raw && checkRecord(raw);
    return typeof record === "object" ? record : undefined;
  }
}
