/** Downloads for when something has gone wrong. They parse nothing and ask no server, so they work then. */
import { zipSync } from "fflate";
import { encodeSource } from "../../model/input/encoding";
import { changesBetween } from "../../model/input/stored-files";
import { isFetched } from "../../model/paths";
import { useStore } from "../state/store";
import { readRecord } from "./database";
import { downloadBlob } from "./download-blob";
import { isAsset, isUnsavedEdit } from "./record-format";
import { browserSession } from "./session";
import { useStorage } from "./status";

export function downloadFiles(): void {
  const texts = changesBetween(new Map(), useStore.getState().document);
  const files = new Map<string, unknown>([...(browserSession()?.entries ?? []), ...texts]);
  downloadZip(
    useStorage.getState().name,
    [...files].filter(([path]) => !isFetched(path)),
  );
}

/** Everything that a record holds, whether or not this version can make sense of it. */
export async function downloadRecord(id: string, name: string): Promise<void> {
  const record = await readRecord(id);
  downloadZip(name, [["groundplan-record.json", { header: record?.header }], ...(record?.entries ?? [])]);
}

function downloadZip(name: string, files: readonly [string, unknown][]): void {
  // A zip's entries may not climb, so a `../` module goes into a folder named for that.
  const entries = files.map(([path, value]) => [String(path).replaceAll("../", "_parent/"), bytesOf(value)]);
  downloadBlob(`${name}.zip`, new Blob([zipSync(Object.fromEntries(entries))], { type: "application/zip" }));
}

function bytesOf(value: unknown): Uint8Array {
  if (typeof value === "string") return encodeSource(value);
  if (isAsset(value)) return value.bytes;
  if (isUnsavedEdit(value)) return encodeSource(value.text ?? "");
  return encodeSource(JSON.stringify(value, undefined, 2) ?? "");
}
