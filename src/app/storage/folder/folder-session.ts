import { layoutOf } from "../../../io/document";
import type { FileChange, FolderState, SaveResult } from "../../../io/folder-protocol";
import { messageOf } from "../../../io/input-error";
import { printLayout } from "../../../io/layout-file";
import type { Asset } from "../../../io/assets";
import { differences, isLayoutPath, layoutProblemsIn } from "../../../io/stored-files";
import { withChanges } from "../../../edit/operations/apply";
import { dirOf, isFetched } from "../../../terraform/paths";
import { setReadOnlyPaths, setSavedFiles } from "../../state/documents";
import { useStore } from "../../state/store";
import { showDialog } from "../state/dialogs";
import { applyStored, openStored } from "../state/document-bridge";
import { ConflictResolver } from "./conflict-resolver";
import { FolderEdits } from "./folder-edits";
import { FolderConnection } from "../server/folder-connection";
import {
  type RecordEntry,
  isSameEntry,
  isUnsavedEdit,
  type StoredRecord,
  type UnsavedEdit,
} from "../records/record-format";
import { RecordSync } from "../records/record-sync";
import { fetchAssets, postSave } from "../server/server-client";
import { type FolderStatus, folderName, useStorage } from "../state/status";

const INITIAL_STATUS: FolderStatus = {
  unsaved: [],
  conflicts: new Map(),
  initialisedDirs: [],
  revision: 0,
  missingDirs: [],
  connection: { state: "open" },
  isSaving: false,
  failedSave: undefined,
};

function editsOf(entries: ReadonlyMap<string, RecordEntry> = new Map()): Map<string, UnsavedEdit> {
  return new Map([...entries].filter((entry): entry is [string, UnsavedEdit] => isUnsavedEdit(entry[1])));
}

function setFolderStatus(status: Partial<FolderStatus>): void {
  useStorage.setState(({ folder }) => ({ folder: folder && { ...folder, ...status } }));
}

/** The served folder. Save writes to it; until then, edits are kept in the browser store. */
export class FolderSession {
  readonly #edits: FolderEdits;
  readonly #resolver: ConflictResolver;
  readonly #record: RecordSync;
  readonly #connection: FolderConnection;
  readonly #unsubscribe: () => void;
  #saving: Promise<void> = Promise.resolve();

  constructor(id: string, first: FolderState, record: StoredRecord | undefined) {
    const name = folderName(first.root);
    useStorage.setState({ id, name, storeStatus: "unused", folder: INITIAL_STATUS });
    this.#edits = new FolderEdits(withChanges(new Map<string, string>(), new Map(first.files)));
    this.#resolver = new ConflictResolver(this.#edits);
    this.#record = new RecordSync(id, record, {
      name: () => name,
      onStatus: (storeStatus) => useStorage.setState({ storeStatus }),
      // The other tab may have just saved, and then its edits start from a disk that this tab hasn't seen.
      scheduleReload: (reload) => this.#connection.refresh().then(() => this.#connection.enqueue(reload)),
      onOtherTabCommit: (entries) => this.#apply(this.#edits.restore(editsOf(entries))),
    });
    this.#connection = new FolderConnection(first, {
      onState: (state, isWhole) => this.#receive(state, isWhole),
      onConnection: (connection) => setFolderStatus({ connection }),
    });
    const restored = this.#edits.restore(editsOf(record?.entries));
    this.#unsubscribe = openStored(id, withChanges(this.#edits.disk, restored), () => this.#compare());
    this.#updateFolderInfo(first);
    this.#diskChanged();
    this.#compare();
    this.#mergeConflicts(restored.keys());
  }

  save(): Promise<void> {
    return this.#queueSave(async () => {
      await this.#connection.refresh();
      // Asked only when the write's turn comes: a change that arrives while it waits may bring a conflict.
      await this.#write(() => this.#readyChanges());
      if (this.#conflicts().size > 0) showDialog({ kind: "conflicts" });
    });
  }

  /** Gives an unsaved file this text, and ends any conflict in it. `done` says so to the user. */
  choose(path: string, text: string | null, done: string): void {
    this.#resolver.choose(path, text, done);
  }

  /** Writes the present positions over a layout file that can't be read. */
  replaceLayout(path: string): Promise<void> {
    const text = printLayout(layoutOf(useStore.getState().document, dirOf(path)));
    const base = this.#edits.disk.get(path) ?? null;
    return this.#queueSave(() => this.#write(() => [{ path, base, text }]));
  }

  /** Takes in what is on disk now. */
  refresh(): Promise<void> {
    return this.#connection.refresh();
  }

  assets(dir: string): Promise<Map<string, Asset>> {
    return fetchAssets(dir, this.#edits.changes());
  }

  /** Waits for any save: one that outlived its session would take the next project for edits to this folder. */
  async settled(): Promise<boolean> {
    await this.#saving;
    return (await this.#record.settled()) || this.#edits.changes().length === 0;
  }

  storeBeforeClosing(): boolean {
    return this.#record.storeBeforeClosing() || this.#savable().length === 0;
  }

  close(): void {
    this.#unsubscribe();
    this.#connection.close();
    this.#record.close();
  }

  #queueSave(steps: () => Promise<void>): Promise<void> {
    const save = async (): Promise<void> => {
      setFolderStatus({ isSaving: true });
      await steps().finally(() => setFolderStatus({ isSaving: false }));
    };
    const saving = this.#saving.then(save);
    this.#saving = saving.catch(() => undefined);
    return saving;
  }

  async #write(changesNow: () => FileChange[]): Promise<void> {
    let sent: FileChange[] = [];
    const result = await this.#connection.enqueue(() => this.#send((sent = changesNow())));
    if (result.conflicts.length > 0) await this.#connection.refresh();
    // With no other version to show, what stands in the way is a file that the server can't read.
    const blocked = sent
      .filter(
        ({ path, base }) => result.conflicts.includes(path) && base === (this.#edits.disk.get(path) ?? null),
      )
      .map(({ path }) => path);
    // What changed on disk at the last moment may have been merged, and then the save can go ahead.
    const canRetry = result.conflicts.some((path) => !isLayoutPath(path)) && blocked.length === 0;
    if (canRetry) return this.#write(changesNow);
    const failed = [
      ...result.failed,
      ...blocked.map((path) => ({ path, reason: "the file on disk is not the one that was read" })),
    ];
    setFolderStatus({ failedSave: failed.length > 0 ? { ...result, failed } : undefined });
  }

  async #send(changes: readonly FileChange[]): Promise<SaveResult> {
    const result = await postSave(changes).catch((error: unknown): SaveResult => {
      const reason = messageOf(error).replace(/\.$/, "");
      return { written: [], conflicts: [], failed: changes.map(({ path }) => ({ path, reason })) };
    });
    const written = new Set(result.written);
    this.#edits.wrote(changes.filter(({ path }) => written.has(path)));
    this.#diskChanged();
    this.#compare();
    return result;
  }

  /** One edit often spans several files, so a conflict in one holds back all. */
  #readyChanges(): FileChange[] {
    return this.#conflicts().size === 0 ? this.#savable() : [];
  }

  #conflicts(): Map<string, string | null> {
    const savable = new Set(this.#savable().map(({ path }) => path));
    return new Map([...this.#edits.conflicts].filter(([path]) => savable.has(path)));
  }

  /** Positions wait, in the browser, while their file can't be read or its module is read-only. */
  #savable(): FileChange[] {
    const { readOnlyDirs, readOnlyFiles } = useStore.getState();
    const { layoutProblems, unreadable } = useStorage.getState();
    const isUnreadable = (path: string): boolean =>
      layoutProblems.has(path) || unreadable.some((file) => file.path === path);
    const waits = (path: string): boolean =>
      isUnreadable(path) || isFetched(path) || readOnlyDirs.has(dirOf(path)) || readOnlyFiles.has(path);
    return this.#edits.changes().filter(({ path }) => !(isLayoutPath(path) && waits(path)));
  }

  #receive(state: FolderState, isWhole: boolean): void {
    const before = this.#edits.disk;
    const received = new Map(state.files);
    const toApply = this.#edits.receive(
      isWhole ? differences(before, withChanges(new Map(), received)) : received,
    );
    this.#updateFolderInfo(state);
    if (this.#edits.disk !== before) this.#diskChanged();
    this.#apply(toApply);
    // Only files that have just changed, since a merge that the user has undone must stay undone.
    this.#mergeConflicts(differences(before, this.#edits.disk).keys());
  }

  #mergeConflicts(paths: Iterable<string>): void {
    const conflicts = this.#conflicts();
    for (const path of paths) if (conflicts.has(path)) this.#resolver.mergeIfClean(path);
  }

  #updateFolderInfo({
    unreadable,
    readOnlyDirs,
    readOnlyFiles,
    initialisedDirs,
    missingDirs,
    revision,
  }: FolderState): void {
    useStorage.setState({ unreadable });
    setFolderStatus({ revision, initialisedDirs, missingDirs });
    setReadOnlyPaths(readOnlyDirs, readOnlyFiles);
  }

  #diskChanged(): void {
    const { disk } = this.#edits;
    const layoutProblems = layoutProblemsIn(disk);
    // There is no version to choose: its own banner asks before it is replaced.
    for (const path of layoutProblems.keys()) this.#edits.setBase(path, disk.get(path) ?? null);
    setSavedFiles(disk);
    useStorage.setState({ layoutProblems });
  }

  #apply(texts: ReadonlyMap<string, string | null>): void {
    applyStored(texts);
    this.#compare();
  }

  #compare(): void {
    this.#resolver.followHistory();
    const undone = this.#edits.compare(useStore.getState().document);
    if (undone.size > 0) return this.#apply(undone);
    const unsaved = this.#savable();
    setFolderStatus({ unsaved, conflicts: this.#conflicts() });
    if (unsaved.length === 0) setFolderStatus({ failedSave: undefined });
    this.#record.change(differences(this.#record.entries, this.#edits.edits(), isSameEntry));
  }
}
