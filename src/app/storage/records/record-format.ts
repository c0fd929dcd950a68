/** The browser store's format. A record is a header and one entry for each file. */
import type { Asset } from "../../../io/assets";
import { currentVersion, type Migrations, migrate } from "../../../io/migrations";
import { type Fields, isFields } from "../../../terraform/read-json";

export interface RecordHeader {
  readonly version: number;
  readonly name: string;
  /** Counts the commits. A tab may write only on top of the one that it has seen. */
  readonly revision: number;
  /** Tells a record that has lost entries from a smaller project. */
  readonly entryCount: number;
  readonly updatedAt: number;
  readonly deletedAt?: number | undefined;
}

/** An edit to a served folder that is not on disk yet. `null` stands for no file. */
export interface UnsavedEdit {
  readonly base: string | null;
  readonly text: string | null;
}

export type RecordEntry = string | Asset | UnsavedEdit;

/** Whatever the store holds under an id, unchecked. */
export interface RawRecord {
  readonly header: unknown;
  readonly entries: ReadonlyMap<string, unknown>;
}

export interface StoredRecord {
  readonly header: RecordHeader;
  readonly entries: ReadonlyMap<string, RecordEntry>;
}

export type RecordProblem = "damaged" | "newer";

const MIGRATIONS: Migrations<RawRecord> = [];
export const RECORD_VERSION = currentVersion(MIGRATIONS);

export function checkRecord(raw: RawRecord): StoredRecord | RecordProblem {
  const record = isFields(raw.header) ? migrate(raw, raw.header.version, MIGRATIONS) : "damaged";
  if (typeof record === "string") return record;
  const { header } = record;
  const entries = [...record.entries];
  const isWhole = isHeader(header) && header.entryCount === entries.length && entries.every(isEntry);
  return isWhole ? { header, entries: new Map(entries) } : "damaged";
}

export function isHeader(value: unknown): value is RecordHeader & Fields {
  if (!isFields(value) || typeof value.name !== "string") return false;
  return [value.version, value.revision, value.entryCount, value.updatedAt].every(Number.isFinite);
}

export function isAsset(value: unknown): value is Asset {
  return isFields(value) && value.bytes instanceof Uint8Array && typeof value.executable === "boolean";
}

export function isUnsavedEdit(value: unknown): value is UnsavedEdit {
  return (
    isFields(value) && [value.base, value.text].every((text) => text === null || typeof text === "string")
  );
}

/** The part of an entry that typing changes. */
export function textOfEntry(entry: unknown): string | undefined {
  if (typeof entry === "string") return entry;
  return isUnsavedEdit(entry) ? (entry.text ?? undefined) : undefined;
}

export function isSameEntry(a: RecordEntry, b: RecordEntry): boolean {
  return a === b || (isUnsavedEdit(a) && isUnsavedEdit(b) && a.base === b.base && a.text === b.text);
}

function isEntry(entry: [string, unknown]): entry is [string, RecordEntry] {
  const [, value] = entry;
  return typeof value === "string" || isAsset(value) || isUnsavedEdit(value);
}
