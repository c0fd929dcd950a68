/** Which project is open, and where it is kept. */
import type { FolderState } from "../../io/folder-protocol";
import { messageOf } from "../../io/input-error";
import type { Asset } from "../../io/assets";
import { flushDrafts } from "../state/drafts";
import { notify } from "../ui/notices";
import { BrowserSession, newProjectId } from "./browser/browser-session";
import { readRecord } from "./records/database";
import { completePendingWrites } from "./records/pending-writes";
import { askToLeave } from "./state/dialogs";
import type { FolderSession } from "./folder/folder-session";
import { lastProject } from "./browser/last-project";
import { eraseLongDeleted, folderRecordId, listProjects, nameOf, UNTITLED } from "./browser/project-list";
import {
  checkRecord,
  type RecordEntry,
  type RecordProblem,
  type StoredRecord,
} from "./records/record-format";
import { ConnectionError, fetchFolder, pageToken } from "./server/server-client";
import { useStorage } from "./state/status";

let current: BrowserSession | FolderSession | undefined;
let started = Promise.resolve();

export function browserSession(): BrowserSession | undefined {
  return current instanceof BrowserSession ? current : undefined;
}

export function folderSession(): FolderSession | undefined {
  return current instanceof BrowserSession ? undefined : current;
}

/** The files that an export of a module needs beside its configuration. */
export async function loadAssets(dir: string): Promise<ReadonlyMap<string, Asset>> {
  return current?.assets(dir) ?? new Map();
}

/** Writes the present positions over a layout file that can't be read. */
export function replaceLayout(path: string): void {
  void current?.replaceLayout(path);
}

/** Opens the served folder, or else the project that was open last. */
export function startStorage(): void {
  // A tab that is closed or discarded may get any one of these three events, and no other.
  document.addEventListener("visibilitychange", () => document.hidden && storeBeforeClosing());
  window.addEventListener("pagehide", storeBeforeClosing);
  window.addEventListener("beforeunload", (event) => storeBeforeClosing() || event.preventDefault());
  started = openFirst().finally(() => useStorage.setState({ isLoading: false }));
}

/** Says whether all that is on the screen will be there at the next start. */
function storeBeforeClosing(): boolean {
  const refusedDrafts = flushDrafts();
  return (current?.storeBeforeClosing() ?? true) && refusedDrafts.length === 0;
}

/** Resolves once the first project is open. Anything opened before that would be replaced by it. */
export function storageStarted(): Promise<void> {
  return started;
}

async function openFirst(): Promise<void> {
  // A browser that denies storage has none to complete.
  await completePendingWrites().catch(() => undefined);
  if (pageToken() !== null) await openServedFolder();
  if (current) return;
  try {
    const projects = await listProjects();
    const last = projects.find(({ id }) => id === lastProject()) ?? projects[0];
    // A folder that failed to open must not look as if it held some other project.
    if (last && !useStorage.getState().servedFailure) await openStoredProject(last.id);
    if (!current) await openNewProject();
  } catch {
    if (!current) await openNewProject();
    useStorage.setState({ storeStatus: "unavailable" });
  }
  // If it fails, they are erased at a later start.
  eraseLongDeleted().catch(() => undefined);
}

export async function openServedFolder(): Promise<void> {
  let state: FolderState | null;
  let sessions: typeof import("./folder/folder-session") | null;
  try {
    state = await fetchFolder(0);
    // Saving and merging are large, and a project in the browser needs neither.
    sessions = state && (await import("./folder/folder-session"));
  } catch (error) {
    // An old token gets this far only when there is no folder: a bookmark of the plain app.
    const isBookmark = !current && error instanceof ConnectionError && error.connection === "restarted";
    if (!isBookmark) useStorage.setState({ servedFailure: messageOf(error) });
    return;
  }
  useStorage.setState({ servedRoot: state?.root, servedFailure: undefined });
  if (!state || !sessions) return;
  // Unsaved edits that can't be read stay where they are, and this run keeps its own beside them.
  for (let attempt = 0; ; attempt++) {
    const id = folderRecordId(state.root, attempt);
    const record = await readChecked(id).catch(() => undefined);
    if (typeof record === "string") continue;
    await switchTo(() => new sessions.FolderSession(id, state, record));
    return;
  }
}

/** Says whether it was opened. */
export async function openStoredProject(id: string): Promise<boolean> {
  const record = await readChecked(id);
  if (record === undefined) notify("That project is no longer in this browser.", { tone: "warning" });
  return typeof record === "object" && switchTo(() => new BrowserSession(id, record.header.name, record));
}

/** Says whether it was opened. */
export function openNewProject(
  name = UNTITLED,
  entries: ReadonlyMap<string, RecordEntry> = new Map(),
): Promise<boolean> {
  return switchTo(() => new BrowserSession(newProjectId(), name, entries));
}

async function readChecked(id: string): Promise<StoredRecord | RecordProblem | undefined> {
  const raw = await readRecord(id);
  const record = raw && checkRecord(raw);
  if (typeof record === "string")
    useStorage.setState({ badRecord: { id, name: nameOf(raw?.header), problem: record } });
  return record;
}

/** Asks first if the open project could not be kept, and gives `false` if the user stays. */
async function switchTo(open: () => BrowserSession | FolderSession): Promise<boolean> {
  flushDrafts();
  if (current && !(await current.settled()) && !(await askToLeave())) return false;
  current?.close();
  current = open();
  return true;
}
