import { messageOf } from "../../io/input-error";
import { installedVersions } from "../../io/user-schemas/installed";
import { counted, listed } from "../../terraform/wording";
import { notify } from "../ui/notices";
import { reloadSchemas } from "../state/schemas";
import { deleteRecord, recordName, type SchemaRecord, storeRecords } from "../schema-store/records";
import { schemaSource } from "../schema-store/source";
import { closeSchemasDialog, type Progress, useUserSchemas } from "../schema-store/status";
import type { ReadReply, ReadRequest, ReadResult } from "./worker";

/** Resolves to nothing if the user cancels. */
function readInWorker(request: ReadRequest): Promise<ReadResult | undefined> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return new Promise<ReadResult | undefined>((resolve, reject) => {
    const show = (progress: Progress): void =>
      useUserSchemas.setState({ reading: { ...progress, cancel: () => resolve(undefined) } });
    worker.addEventListener("message", ({ data }: MessageEvent<ReadReply>) => {
      if (data.kind === "progress") show(data.progress);
      else if (data.kind === "done") resolve(data.result);
      else reject(new Error(data.reason));
    });
    worker.addEventListener("error", () =>
      reject(new Error(`${request.name} was not read: the reader failed to run.`)),
    );
    show({ text: `Reading ${request.name}…` });
    worker.postMessage(request);
  }).finally(() => {
    worker.terminate();
    useUserSchemas.setState({ reading: undefined });
  });
}

function replaceRecords(names: readonly string[], added: readonly SchemaRecord[]): void {
  useUserSchemas.setState(({ records }) => ({
    records: [...records.filter((record) => !names.includes(recordName(record))), ...added],
  }));
  reloadSchemas();
}

async function addRecords(records: readonly SchemaRecord[]): Promise<void> {
  await storeRecords(records).catch((error: unknown) =>
    notify(`The browser can't store the schema, so it lasts until you reload. ${messageOf(error)}`, {
      tone: "warning",
    }),
  );
  replaceRecords(records.map(recordName), records);
}

function summary({ records, skipped, unusable }: ReadResult): string {
  return [
    ...(records.length > 0 ? [`Loaded the schema of ${listed(records.map(recordName))}.`] : []),
    ...(skipped.length > 0 ? [`The bundled one stays in use for ${listed(skipped)}.`] : []),
    ...(unusable.length > 0
      ? [`Left out ${counted(unusable.length, "name")} that Terraform would reject as invalid.`]
      : []),
  ].join(" ");
}

async function load(file: Blob, name: string, lockFile: string | undefined): Promise<void> {
  const wasOpen = useUserSchemas.getState().isDialogOpen;
  useUserSchemas.setState({ isDialogOpen: true });
  try {
    const bundled = (await schemaSource.catalog()).filter(({ origin }) => origin !== "user");
    const installed = lockFile === undefined ? undefined : installedVersions(lockFile, bundled);
    const result = await readInWorker({
      file,
      name,
      installed,
      bundledSources: bundled.map(({ source }) => source),
    });
    if (result) {
      await addRecords(result.records);
      notify(summary(result), { tone: "success" });
    }
    if (!wasOpen && useUserSchemas.getState().refusals.length === 0) closeSchemasDialog();
  } catch (error) {
    useUserSchemas.setState(({ refusals }) => ({
      isDialogOpen: true,
      refusals: [...refusals, messageOf(error)],
    }));
  }
}

let loads = Promise.resolve();
let unfinishedLoads = 0;

/**
 * Loads the output of `terraform providers schema -json`. `lockFile` is the text of the one that it was made with,
 * if that is known. It shows its own progress and errors, and never rejects.
 */
export function loadUserSchema(file: Blob, name: string, lockFile?: string): Promise<void> {
  if (unfinishedLoads++ === 0) useUserSchemas.setState({ refusals: [] });
  loads = loads.then(() => load(file, name, lockFile)).finally(() => unfinishedLoads--);
  return loads;
}

export async function removeUserSchema(record: SchemaRecord): Promise<void> {
  try {
    await deleteRecord(record);
  } catch (error) {
    notify(`The browser still stores the schema, so it is back after a reload. ${messageOf(error)}`, {
      tone: "warning",
    });
  }
  replaceRecords([recordName(record)], []);
  notify(`Removed the schema of ${recordName(record)}.`, {
    action: { title: "Undo", run: () => void addRecords([record]) },
  });
}
