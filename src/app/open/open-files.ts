import { fileKind } from "../../model/input/file-kinds";
import { type ImportedProject, type InputEntry, importProject } from "../../model/input/import-project";
import { InputError } from "../../model/input/input-error";
import { MAX_PROJECT_FILES, ProjectBudget, TOO_MANY_FILES } from "../../model/input/limits";
import { type Asset, pathMentions } from "../../model/input/mentions";
import { HEAD_BYTES, mistakeMessage, type Recognised, recognise } from "../../model/input/recognise";
import { zipEntries } from "../../model/input/zip";
import { baseName } from "../../model/paths";
import { listed } from "../../model/wording";
import { loadUserSchema } from "../schemas/user-schemas";
import { notify } from "../state/notices";
import { useStore } from "../state/store";
import { closeDialog, showDialog } from "../storage/dialogs";
import type { Entry } from "../storage/record-format";
import { browserSession, folderSession, openNewProject, storageStarted } from "../storage/session";
import { useStorage } from "../storage/status";
import { droppedFiles, type PickedFile } from "./dropped-entries";

export async function openFiles(items: readonly (FileSystemEntry | File)[]): Promise<void> {
  await storageStarted();
  const files = await droppedFiles(items);
  const isLoose = items.every((item) => item instanceof File && !item.webkitRelativePath);
  await (isLoose ? openLoose(files) : openImported(await importProject(files.map(entryOf))));
}

/** As a new project in the browser: whatever was open stays where it is kept. */
export async function openImported(imported: ImportedProject, fallbackName?: string): Promise<void> {
  const { name, texts, assets, unreadable } = imported;
  closeDialog();
  await openNewProject(name ?? fallbackName, new Map<string, Entry>([...assets, ...texts]));
  useStorage.setState({ unreadable });
}

/** Files that came without a folder may be anything, so each is looked at. */
async function openLoose(files: readonly PickedFile[]): Promise<void> {
  if (files.length > MAX_PROJECT_FILES) throw new InputError(TOO_MANY_FILES);
  const known = await Promise.all(files.map(async (picked) => ({ ...picked, kind: await kindOf(picked) })));
  const rest = known.filter(({ kind }) => kind !== "schema");
  for (const { path, file } of known.filter(({ kind }) => kind === "schema")) {
    closeDialog();
    void loadUserSchema(file, path);
  }

  const [first] = rest;
  const zip = rest.find(({ kind }) => kind === "zip");
  if (rest.some(({ path }) => fileKind(path))) {
    const imported = await importProject(rest.map(entryOf));
    if (hasProject()) showDialog({ kind: "add-files", imported });
    else await openImported(imported);
    for (const { path, kind } of rest) {
      if (kind === "state" || kind === "plan") notify(mistakeMessage(path, kind), { tone: "warning" });
    }
  } else if (zip) {
    const imported = await importProject(await zipEntries(zip.path, zip.file));
    await openImported(imported, zip.path.replace(/\.zip$/i, ""));
  } else if (first && first.kind !== "zip" && first.kind !== "schema") {
    const isTaken = await addReadFiles(rest.filter(({ kind }) => kind !== "state" && kind !== "plan"));
    if (!isTaken) throw new InputError(mistakeMessage(first.path, first.kind));
  }
}

/** A script or a template that the configuration reads is put where it is looked for. Says whether any was. */
async function addReadFiles(files: readonly PickedFile[]): Promise<boolean> {
  const { project, module } = useStore.getState();
  const session = browserSession();
  const budget = new ProjectBudget();
  const assets = new Map<string, Asset>();
  for (const {
    parts: [path = "", unknown],
  } of session ? pathMentions(project, module.dir) : []) {
    const picked = unknown === undefined && files.find((file) => file.path === baseName(path));
    if (!picked || assets.has(path)) continue;
    budget.spend(path, picked.file.size);
    assets.set(path, { bytes: await entryOf(picked).read(), executable: false });
  }
  if (assets.size === 0) return false;
  closeDialog();
  session?.addAssets(assets);
  notify(`Added ${listed([...assets.keys()])}, which the configuration reads.`, { tone: "success" });
  return true;
}

async function kindOf({ path, file }: PickedFile): Promise<Recognised | undefined> {
  if (fileKind(path)) return undefined;
  return recognise(path, new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
}

function entryOf({ path, file }: PickedFile): InputEntry {
  return { path, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
}

function hasProject(): boolean {
  const texts = [...useStore.getState().document.files.values()];
  return folderSession() !== undefined || texts.some((text) => /\S/.test(text));
}
