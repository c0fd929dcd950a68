import { fileKind } from "../../terraform/file-kinds";
import { type ImportedProject, type InputEntry, importProject } from "../../io/import-project";
import { InputError, messageOf } from "../../io/input-error";
import { ProjectBudget } from "../../io/limits";
import { type Asset, assetPatterns } from "../../io/assets";
import {
  HEAD_BYTES,
  notConfigurationMessage,
  type ContentKind,
  contentKind,
  secretKind,
} from "../../io/content-kind";
import { looksLikeSarif } from "../../io/sarif";
import { zipEntries } from "../../io/zip";
import { baseName } from "../../terraform/paths";
import { counted, listed } from "../../terraform/wording";
import { loadSarif } from "../scans/scans";
import { loadUserSchema } from "../schemas/user-schemas";
import { notify } from "../ui/notices";
import { compareWith } from "../state/changes";
import { useStore } from "../state/store";
import { closeDialog, showDialog } from "../storage/state/dialogs";
import type { RecordEntry } from "../storage/records/record-format";
import { browserSession, folderSession, openNewProject, storageStarted } from "../storage/session";
import { useStorage } from "../storage/state/status";
import { isBlank } from "../state/blank";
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
  const isOpened = await openNewProject(
    name ?? fallbackName,
    new Map<string, RecordEntry>([...assets, ...texts]),
  );
  // A damaged layout is among the texts, and has a banner of its own.
  if (isOpened) useStorage.setState({ unreadable: unreadable.filter(({ path }) => !texts.has(path)) });
}

interface LooseFile extends PickedFile {
  readonly kind: ContentKind | undefined;
}

/** Files that came without a folder may be anything, so their content decides what is done with them. */
async function openLoose(all: readonly PickedFile[]): Promise<void> {
  const picked = await loadScans(all);
  if (picked.length === 0 && all.length > 0) return;
  const known = await Promise.all(picked.map(async (file) => ({ ...file, kind: await kindOf(file) })));
  for (const { path, file } of known.filter(({ kind }) => kind === "schema")) {
    closeDialog();
    void loadUserSchema(file, path);
  }

  const files = known.filter(({ kind }) => kind !== "schema");
  const [only, other] = files;
  // A plan says what it would do by itself, while a state needs code to be compared with.
  if (only && !other && (only.kind === "plan" || (only.kind === "state" && hasProject()))) {
    closeDialog();
    return compareWith({ kind: "file", file: only.file });
  }
  if (files.some(({ path }) => fileKind(path))) return openSources(files);
  // A function's code comes as a zip too.
  const added = await addReferencedFiles(files);
  const rest = files.filter((file) => !added.has(file));
  const [zip, otherZip] = rest.filter(({ kind }) => kind === "zip");
  const refusals = rest.flatMap(({ path, kind }) =>
    kind === "zip" || kind === "schema" ? [] : refusalOf(path, kind),
  );
  if (otherZip) refusals.push("Each zip opens as a project of its own, so open one at a time.");
  if (!zip || otherZip) {
    if (refusals.length > 0) throw new InputError(summarised(refusals));
    return;
  }
  if (refusals.length > 0) notify(summarised(refusals), { tone: "warning" });
  await openImported(
    await importProject(await zipEntries(zip.path, zip.file)),
    zip.path.replace(/\.zip$/i, ""),
  );
}

/** Shows the findings of the SARIF files among them. Returns the other files. */
async function loadScans(files: readonly PickedFile[]): Promise<PickedFile[]> {
  const others: PickedFile[] = [];
  for (const picked of files) {
    const { path, file } = picked;
    if (
      fileKind(path) ||
      !looksLikeSarif(path, new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()))
    ) {
      others.push(picked);
      continue;
    }
    closeDialog();
    await loadSarif(file).catch((error: unknown) => notify(messageOf(error), { tone: "error" }));
  }
  return others;
}

async function openSources(files: readonly LooseFile[]): Promise<void> {
  const imported = await importProject(files.map(entryOf));
  if (hasProject()) showDialog({ kind: "add-files", imported });
  else await openImported(imported);
  const refusals = files.flatMap(({ path, kind }) =>
    kind === "state" || kind === "plan" ? refusalOf(path, kind) : [],
  );
  if (refusals.length > 0) notify(summarised(refusals), { tone: "warning" });
}

function refusalOf(path: string, kind: Parameters<typeof notConfigurationMessage>[1]): string {
  const advice =
    kind === "state" || kind === "plan" ? " Then drop this file by itself, to compare with it." : "";
  return notConfigurationMessage(path, kind) + advice;
}

const MAX_REFUSALS = 3;

/** One message for all the files, since only a few messages show at a time. */
export function summarised(refusals: readonly string[]): string {
  const others = refusals.length - MAX_REFUSALS;
  const rest = others > 0 ? [`${counted(others, "other file")} could not be opened either.`] : [];
  return [...refusals.slice(0, MAX_REFUSALS), ...rest].join(" ");
}

/** A script or a template that the configuration reads is put where it is looked for. Returns those files. */
async function addReferencedFiles(files: readonly PickedFile[]): Promise<Set<PickedFile>> {
  const added = new Set<PickedFile>();
  const session = browserSession();
  if (!session) return added;
  const { project, module } = useStore.getState();
  const exactPaths = assetPatterns(project, module.dir).flatMap(({ parts }) =>
    parts.length === 1 ? parts : [],
  );
  const budget = new ProjectBudget();
  const assets = new Map<string, Asset>();
  for (const path of new Set(exactPaths)) {
    const picked = files.find((file) => file.path === baseName(path));
    if (!picked) continue;
    budget.spend(path, picked.file.size);
    const bytes = await entryOf(picked).read();
    if (secretKind(path, bytes)) continue;
    assets.set(path, { bytes, executable: false });
    added.add(picked);
  }
  if (assets.size === 0) return added;
  closeDialog();
  session.addAssets(assets);
  notify(`Added ${listed([...assets.keys()])}, which the configuration reads.`, { tone: "success" });
  return added;
}

async function kindOf({ path, file }: PickedFile): Promise<ContentKind | undefined> {
  if (fileKind(path)) return undefined;
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  return secretKind(path, head) ?? contentKind(path, head);
}

function entryOf({ path, file }: PickedFile): InputEntry {
  return { path, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
}

function hasProject(): boolean {
  return folderSession() !== undefined || !isBlank(useStore.getState());
}
