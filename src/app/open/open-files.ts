import { fileKind } from "../../model/input/file-kinds";
import { type ImportedProject, type InputEntry, importProject } from "../../model/input/import-project";
import { InputError } from "../../model/input/input-error";
import { HEAD_BYTES, mistakeMessage, recognise } from "../../model/input/recognise";
import { zipEntries } from "../../model/input/zip";
import { useStore } from "../state/store";
import { closeDialog, showDialog } from "../storage/dialogs";
import type { Entry } from "../storage/record-format";
import { folderSession, openNewProject } from "../storage/session";
import { useStorage } from "../storage/status";
import { droppedFiles, type PickedFile } from "./dropped-entries";

/** A drop of more loose files than this is a project's, and its stray files are not worth a message. */
const MOST_RECOGNISED = 20;

export async function openFiles(items: readonly (FileSystemEntry | File)[]): Promise<void> {
  const files = await droppedFiles(items);
  const isLoose = items.every((item) => item instanceof File && !item.webkitRelativePath);
  if (!isLoose || files.some(({ path }) => fileKind(path))) return openEntries(files, isLoose);

  const kinds = await Promise.all(files.slice(0, MOST_RECOGNISED).map(kindOf));
  const schemas = files.filter((_, index) => kinds[index] === "schema");
  const zip = files[kinds.indexOf("zip")];
  if (schemas.length > 0) closeDialog();
  if (zip)
    return openImported(
      await importProject(await zipEntries(zip.path, zip.file)),
      zip.path.replace(/\.zip$/i, ""),
    );
  const [first] = files;
  const [kind] = kinds;
  if (first && schemas.length === 0 && kind !== "zip" && kind !== "schema") {
    throw new InputError(mistakeMessage(first.path, kind));
  }
}

async function kindOf({ path, file }: PickedFile): Promise<ReturnType<typeof recognise>> {
  return recognise(path, new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
}

async function openEntries(files: readonly PickedFile[], isLoose: boolean): Promise<void> {
  const entries = files.map(
    ({ path, file }): InputEntry => ({
      path,
      size: file.size,
      read: async () => new Uint8Array(await file.arrayBuffer()),
    }),
  );
  const imported = await importProject(entries);
  const hasProject =
    folderSession() || [...useStore.getState().document.files.values()].some((text) => text.trim());
  if (isLoose && hasProject) showDialog({ kind: "add-files", imported });
  else await openImported(imported);
}

/** As a new project in the browser: whatever was open stays where it is kept. */
export async function openImported(
  { name, texts, assets, unreadable }: ImportedProject,
  fallbackName?: string,
): Promise<void> {
  closeDialog();
  await openNewProject(name ?? fallbackName, new Map<string, Entry>([...assets, ...texts]));
  useStorage.setState({ unreadable });
}
