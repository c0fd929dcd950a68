/** Downloads for when something has gone wrong. They parse nothing and ask no server, so they work then. */
import { type Bundle, textAsset } from "../../codegen/bundle";
import { hclBundle } from "../../codegen/hcl-bundle";
import { zipChunks } from "../../codegen/zip";
import type { Asset } from "../../io/assets";
import { useStore } from "../state/store";
import { readRecord } from "./records/database";
import { downloadBlob } from "../ui/download-blob";
import { isAsset, isUnsavedEdit } from "./records/record-format";
import { browserSession } from "./session";
import { useStorage } from "./state/status";

export function downloadFiles(): void {
  const { name } = useStorage.getState();
  downloadZip(
    name,
    hclBundle(useStore.getState().document, browserSession()?.otherFiles() ?? new Map(), name),
  );
}

/** Everything that a record holds, whether or not this version can make sense of it. */
export async function downloadRecord(id: string, name: string): Promise<void> {
  const record = await readRecord(id);
  const files = new Map([["groundplan-record.json", assetOf({ header: record?.header })]]);
  for (const [path, entry] of record?.entries ?? []) {
    // A zip's entries may not climb.
    files.set(String(path).replaceAll("../", "_parent/"), assetOf(entry));
  }
  downloadZip(name, files);
}

function downloadZip(name: string, files: Bundle): void {
  downloadBlob(`${name}.zip`, new Blob(zipChunks(files), { type: "application/zip" }));
}

function assetOf(value: unknown): Asset {
  if (isAsset(value)) return value;
  if (typeof value === "string") return textAsset(value);
  return textAsset((isUnsavedEdit(value) ? value.text : JSON.stringify(value, undefined, 2)) ?? "");
}
