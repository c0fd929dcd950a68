import {
  ClipboardPaste,
  Download,
  FileDiff,
  FilePlus2,
  FolderOpen,
  Library,
  Pencil,
  Save,
} from "lucide-react";
import type { Document } from "../../io/document";
import type { Action } from "../actions/types";
import { flushAndWarn, flushDrafts } from "../state/drafts";
import { useStore } from "../state/store";
import { notify, reportFailure } from "../ui/notices";
import { closeDialog, showDialog, useStorageDialog } from "./state/dialogs";
import { getSchemaAction } from "./folder/provider-schema";
import { browserSession, folderSession, openNewProject } from "./session";
import { useStorage } from "./state/status";

/** `before` has the files from before the save, if it wrote any. */
type SaveListener = (before: Document["files"] | undefined) => void;

const saveListeners = new Set<SaveListener>();

export function subscribeToSaves(listener: SaveListener): () => void {
  saveListeners.add(listener);
  return () => saveListeners.delete(listener);
}

export async function saveProject(): Promise<void> {
  flushAndWarn();
  if (useStorageDialog.getState().dialog?.kind === "changes") closeDialog();
  const { savedFiles } = useStore.getState();
  await folderSession()?.save();
  if (await browserSession()?.settled()) notify("This project is saved in the browser after every change.");
  const isWritten = folderSession() !== undefined && useStore.getState().savedFiles !== savedFiles;
  for (const listener of saveListeners) listener(isWritten ? savedFiles : undefined);
}

export const saveAction = {
  id: "project.save",
  title: "Save",
  group: "Project",
  icon: Save,
  keys: ["Mod+S"],
  scope: "everywhere",
  run: () => void saveProject(),
} satisfies Action;

export const reviewAction = {
  id: "project.review",
  title: "Review changes",
  group: "Project",
  icon: FileDiff,
  enabled: () => folderSession() !== undefined,
  run: () => {
    flushDrafts();
    showDialog({ kind: "changes" });
  },
} satisfies Action;

export const newProjectAction = {
  id: "project.new",
  title: "New project",
  group: "Project",
  icon: FilePlus2,
  run: () => void openNewProject(),
} satisfies Action;

export const openProjectAction = {
  id: "project.open",
  title: "Open a project",
  group: "Project",
  icon: FolderOpen,
  keys: ["Mod+O"],
  scope: "everywhere",
  run: () => showDialog({ kind: "open" }),
} satisfies Action;

export const pasteAction = {
  id: "project.paste",
  title: "Paste HCL",
  group: "Project",
  icon: ClipboardPaste,
  run: () => showDialog({ kind: "paste" }),
} satisfies Action;

export const projectsAction = {
  id: "project.list",
  title: "Projects in this browser",
  group: "Project",
  icon: Library,
  run: () => showDialog({ kind: "projects" }),
} satisfies Action;

export const renameProjectAction = {
  id: "project.rename",
  title: "Rename project",
  group: "Project",
  icon: Pencil,
  enabled: () => browserSession() !== undefined,
  run: () => {
    const { id, name } = useStorage.getState();
    if (id) showDialog({ kind: "rename-project", id, name });
  },
} satisfies Action;

export const downloadFilesAction = {
  id: "project.download",
  title: "Download the files",
  group: "Project",
  icon: Download,
  run: () => {
    flushAndWarn();
    import("./recovery-downloads").then(({ downloadFiles }) => downloadFiles()).catch(reportFailure);
  },
} satisfies Action;

export const storageActions: readonly Action[] = [
  saveAction,
  reviewAction,
  newProjectAction,
  openProjectAction,
  pasteAction,
  projectsAction,
  renameProjectAction,
  downloadFilesAction,
  getSchemaAction,
];
