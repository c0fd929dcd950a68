import { type IDBPDatabase, openDB } from "idb";
import type { UserSchema } from "../../schema/sources/user";

/** Raise it when the pack format changes: older records are then passed over. */
export const RECORD_FORMAT = 1;

export interface SchemaRecord extends UserSchema {
  readonly format: typeof RECORD_FORMAT;
  readonly fileName: string;
  readonly resources: number;
  readonly dataSources: number;
}

const STORE = "schemas";

function isRecord(value: unknown): value is SchemaRecord {
  const { format, source, files }: Partial<SchemaRecord> = value ?? {};
  return format === RECORD_FORMAT && typeof source === "string" && files instanceof Map;
}

async function withDatabase<Result>(action: (database: IDBPDatabase) => Promise<Result>): Promise<Result> {
  const database = await openDB("groundplan-schemas", 1, {
    upgrade: (created) => created.createObjectStore(STORE, { keyPath: "source" }),
  });
  try {
    return await action(database);
  } finally {
    database.close();
  }
}

export async function storedRecords(): Promise<SchemaRecord[]> {
  const values: unknown[] = await withDatabase((database) => database.getAll(STORE));
  return values.filter(isRecord);
}

export async function storeRecords(records: readonly SchemaRecord[]): Promise<void> {
  await withDatabase((database) => Promise.all(records.map((record) => database.put(STORE, record))));
}

export function deleteRecord(source: string): Promise<void> {
  return withDatabase((database) => database.delete(STORE, source));
}
