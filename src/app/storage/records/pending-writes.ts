/**
 * A write to IndexedDB takes a moment, and a tab that closes doesn't wait for it. So a tab that is about to go
 * also puts its unfinished writes in `localStorage`, which is synchronous, and the next start completes them.
 */
import * as v from "valibot";
import { withChanges } from "../../../edit/operations/apply";
import { commitRecord, readRecord } from "./database";
import { checkRecord, isSameEntry, type RecordEntry } from "./record-format";

const PREFIX = "groundplan.pending:";

const Text = v.nullable(v.string());
const Changes = v.array(v.tuple([v.string(), v.union([Text, v.object({ base: Text, text: Text })])]));
const PendingWrites = v.object({
  name: v.string(),
  /** The revision that the tab had seen. */
  after: v.number(),
  /** The commit that was under way, and may have been completed. */
  started: Changes,
  /** Changes made since it started. */
  queued: Changes,
});

type EntryChanges = readonly (readonly [path: string, entry: RecordEntry | null])[];

interface Writes {
  readonly name: string;
  readonly after: number;
  readonly started: EntryChanges;
  readonly queued: EntryChanges;
}

/** Says whether it could. It can't take files that are not text, or more than a few megabytes. */
export function storePendingWrites(id: string, writes: Writes): boolean {
  if (!v.is(PendingWrites, writes)) return false;
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(writes));
    return true;
  } catch {
    return false;
  }
}

export function clearPendingWrites(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

/** Call it before any record is opened. Writes that fail now are tried again at the next start. */
export async function completePendingWrites(): Promise<void> {
  for (const [key, json] of Object.entries<string>(localStorage)) {
    if (!key.startsWith(PREFIX)) continue;
    const id = key.slice(PREFIX.length);
    await complete(id, json).catch(() => undefined);
  }
}

async function complete(id: string, json: string): Promise<void> {
  const { name, after, started, queued } = v.parse(PendingWrites, JSON.parse(json));
  const raw = await readRecord(id);
  const record = raw && checkRecord(raw);
  if (typeof record === "string") return;
  const stored = record?.entries ?? new Map<string, RecordEntry>();
  const revision = record?.header.revision ?? 0;
  const isStored = ([path, entry]: EntryChanges[number]): boolean => {
    const old = stored.get(path);
    return old === undefined || entry === null ? (old ?? null) === entry : isSameEntry(old, entry);
  };
  // Any other revision is from another tab, in which the user went on working. That must not be overwritten.
  if (revision === after || (revision === after + 1 && started.every(isStored))) {
    const changes = new Map<string, RecordEntry | null>([...started, ...queued]);
    const entries = withChanges(stored, changes);
    await commitRecord({ id, name, after: revision, entries, changed: changes.keys() });
  }
  clearPendingWrites(id);
}
