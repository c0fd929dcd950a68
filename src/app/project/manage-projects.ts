import { messageOf } from "../../io/input-error";
import { notify } from "../ui/notices";
import { newProjectId } from "../storage/browser/browser-session";
import { commitRecord, readRecord, updateHeader } from "../storage/records/database";
import { listProjects } from "../storage/browser/project-list";
import { checkRecord } from "../storage/records/record-format";
import { browserSession, openNewProject, openStoredProject } from "../storage/session";
import { useStorage } from "../storage/state/status";

/** Runs a change to the store, and says so if the store refuses it. */
export async function attempt(change: Promise<unknown>): Promise<void> {
  try {
    await change;
  } catch (error) {
    notify(`The browser's storage refused that: ${messageOf(error)}`, { tone: "error" });
  }
}

export async function renameProject(id: string, name: string): Promise<void> {
  if (useStorage.getState().id === id) {
    await browserSession()?.settled();
    useStorage.setState({ name });
  }
  await updateHeader(id, { name });
}

export async function duplicateProject(id: string): Promise<void> {
  await browserSession()?.settled();
  const raw = await readRecord(id);
  const record = raw && checkRecord(raw);
  if (typeof record !== "object") {
    // Trying to open it is what says why it can't be read.
    await openStoredProject(id);
    return;
  }
  const name = `${record.header.name} (copy)`;
  await commitRecord({ id: newProjectId(), name, after: 0, entries: record.entries, changed: [] });
}

/** Only marks it, so that `restoreProject` can bring it back. Says whether it did. */
export async function deleteProject(id: string): Promise<boolean> {
  if (useStorage.getState().id === id && !(await openAnother(id))) return false;
  await updateHeader(id, { deletedAt: Date.now() });
  return true;
}

async function openAnother(id: string): Promise<boolean> {
  const next = (await listProjects()).find((project) => project.id !== id && !project.problem);
  const raw = next && (await readRecord(next.id));
  return next && raw && typeof checkRecord(raw) === "object" ? openStoredProject(next.id) : openNewProject();
}

export function restoreProject(id: string): Promise<void> {
  return updateHeader(id, { deletedAt: undefined });
}
