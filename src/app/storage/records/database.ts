import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { applyEdits, type TextEdit } from "../../../hcl/edit";
import {
  type RecordEntry,
  type RecordHeader,
  isHeader,
  isUnsavedEdit,
  type RawRecord,
  RECORD_VERSION,
  textOfEntry,
} from "./record-format";

interface Stores extends DBSchema {
  headers: { key: string; value: unknown };
  entries: { key: [id: string, path: string]; value: unknown };
}

const STORES: ["headers", "entries"] = ["headers", "entries"];

type WriteTransaction = IDBPTransaction<Stores, typeof STORES, "readwrite">;

export interface Commit {
  readonly id: string;
  /** Used when the record is new. */
  readonly name: string;
  /** The revision that this tab last read or wrote. */
  readonly after: number;
  readonly entries: ReadonlyMap<string, RecordEntry>;
  /** The entries that differ from that revision's. */
  readonly changed: Iterable<string>;
}

/** A commit that only edits texts which are stored already. */
export interface EditsCommit extends Pick<Commit, "id" | "after"> {
  /** `length` is that of the text before the edit. */
  readonly edits: readonly { readonly path: string; readonly length: number; readonly edit: TextEdit }[];
}

let connection: Promise<IDBPDatabase<Stores>> | undefined;

/** Opened without a version: each record carries its own, so an old and a new Groundplan can share the store. */
function database(): Promise<IDBPDatabase<Stores>> {
  const forget = (): void => {
    connection = undefined;
  };
  connection ??= openDB<Stores>("groundplan", undefined, {
    upgrade(db) {
      for (const name of STORES) db.createObjectStore(name);
    },
    blocking() {
      void connection?.then((db) => db.close());
      forget();
    },
    terminated: forget,
  }).catch((error: unknown) => {
    forget();
    throw error;
  });
  return connection;
}

/** A damaged or newer record is never touched. */
function isWritable(header: unknown): header is RecordHeader {
  return isHeader(header) && header.version <= RECORD_VERSION;
}

function entriesOf(id: string): IDBKeyRange {
  // A list sorts after every string.
  return IDBKeyRange.bound([id], [id, []]);
}

/** Resolves once the change is on disk. If anything fails, nothing of it is kept. */
async function write<T>(change: (transaction: WriteTransaction) => Promise<T>): Promise<T> {
  const transaction = (await database()).transaction(STORES, "readwrite", { durability: "strict" });
  const changing = change(transaction).catch((error: unknown) => {
    // A request that fails has aborted the transaction; one that threw before it started has not.
    if (!transaction.error) transaction.abort();
    throw error;
  });
  const [result] = await Promise.all([changing, transaction.done]);
  return result;
}

export async function readHeaders(): Promise<Map<string, unknown>> {
  const { store } = (await database()).transaction("headers");
  const [ids, headers] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return new Map(ids.map((id, index) => [id, headers[index]]));
}

export async function readRecord(id: string): Promise<RawRecord | undefined> {
  const transaction = (await database()).transaction(STORES);
  const entries = transaction.objectStore("entries");
  const [header, keys, values] = await Promise.all([
    transaction.objectStore("headers").get(id),
    entries.getAllKeys(entriesOf(id)),
    entries.getAll(entriesOf(id)),
  ]);
  if (header === undefined && keys.length === 0) return undefined;
  return { header, entries: new Map(keys.map(([, path], index) => [path, values[index]])) };
}

/** Gives the new revision, or `undefined` when someone else has written since, and then writes nothing. */
export function commitRecord({ id, name, after, entries, changed }: Commit): Promise<number | undefined> {
  return write(async (transaction) => {
    const headers = transaction.objectStore("headers");
    const files = transaction.objectStore("entries");
    const stored = await headers.get(id);
    const old = isWritable(stored) ? stored : undefined;
    if (stored !== undefined && old?.revision !== after) return undefined;

    const header: RecordHeader = {
      name,
      ...old,
      version: RECORD_VERSION,
      revision: after + 1,
      entryCount: entries.size,
      updatedAt: Date.now(),
      deletedAt: undefined,
    };
    // A record that was migrated, or that the browser has cleared, is written whole.
    const isWhole = old?.version !== RECORD_VERSION;
    const put = async (path: string): Promise<unknown> =>
      entries.has(path) ? files.put(entries.get(path), [id, path]) : files.delete([id, path]);
    await Promise.all([
      isWhole && files.delete(entriesOf(id)),
      ...Array.from(isWhole ? entries.keys() : changed, put),
      headers.put(header, id),
    ]);
    return header.revision;
  });
}

/** Writes nothing, and gives `false`, unless the record is as the edits expect it. */
export function commitEdits({ id, after, edits }: EditsCommit): Promise<boolean> {
  return write(async (transaction) => {
    const headers = transaction.objectStore("headers");
    const files = transaction.objectStore("entries");
    const [old, ...entries] = await Promise.all([
      headers.get(id),
      ...edits.map(({ path }) => files.get([id, path])),
    ]);
    if (!isHeader(old) || old.version !== RECORD_VERSION || old.revision !== after) return false;
    if (edits.some(({ length }, index) => textOfEntry(entries[index])?.length !== length)) return false;
    await Promise.all([
      ...edits.map(({ path, edit }, index) => {
        const entry = entries[index];
        const text = applyEdits(textOfEntry(entry) ?? "", [edit]);
        return files.put(isUnsavedEdit(entry) ? { ...entry, text } : text, [id, path]);
      }),
      headers.put({ ...old, revision: after + 1, updatedAt: Date.now(), deletedAt: undefined }, id),
    ]);
    return true;
  });
}

export function updateHeader(
  id: string,
  fields: Partial<Pick<RecordHeader, "name" | "deletedAt">>,
): Promise<void> {
  return write(async (transaction) => {
    const headers = transaction.objectStore("headers");
    const header = await headers.get(id);
    if (isWritable(header)) await headers.put({ ...header, ...fields }, id);
  });
}

/** Looks and erases in one transaction, since another tab may bring a project back at any moment. */
export function eraseDeletedBefore(time: number): Promise<void> {
  return write(async (transaction) => {
    for await (const cursor of transaction.objectStore("headers")) {
      const { key: id, value: header } = cursor;
      if (!isWritable(header) || !header.deletedAt || header.deletedAt >= time) continue;
      await Promise.all([cursor.delete(), transaction.objectStore("entries").delete(entriesOf(id))]);
    }
  });
}
