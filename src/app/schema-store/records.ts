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

/** A provider has one schema of unknown version, and any number from initialised folders, so their keys differ. */
const DATABASES = {
  loaded: { name: "groundplan-schemas", keyPath: "source" },
  installed: { name: "groundplan-installed-schemas", keyPath: ["source", "version"] },
};

type Database = (typeof DATABASES)[keyof typeof DATABASES];

function databaseOf({ version }: SchemaRecord): Database {
  return version === undefined ? DATABASES.loaded : DATABASES.installed;
}

/** Tells records apart, and names them: `hashicorp/aws 6.12.0`. */
export function recordName({ source, version }: SchemaRecord): string {
  return version === undefined ? source : `${source} ${version}`;
}

async function withDatabase<Result>(
  { name, keyPath }: Database,
  action: (database: IDBPDatabase) => Promise<Result>,
): Promise<Result> {
  const database = await openDB(name, 1, {
    upgrade: (created) => created.createObjectStore(STORE, { keyPath }),
  });
  try {
    return await action(database);
  } finally {
    database.close();
  }
}

export async function storedRecords(): Promise<SchemaRecord[]> {
  const values: unknown[][] = await Promise.all(
    Object.values(DATABASES).map((each) => withDatabase(each, (database) => database.getAll(STORE))),
  );
  return values.flat().filter(isRecord);
}

export async function storeRecords(records: readonly SchemaRecord[]): Promise<void> {
  await Promise.all(
    records.map((record) => withDatabase(databaseOf(record), (database) => database.put(STORE, record))),
  );
}

export function deleteRecord(record: SchemaRecord): Promise<void> {
  const { source, version } = record;
  return withDatabase(databaseOf(record), (database) =>
    database.delete(STORE, version === undefined ? source : [source, version]),
  );
}
