import { isFields } from "../../../terraform/read-json";
import { eraseDeletedBefore, readHeaders } from "../records/database";
import { isHeader, RECORD_VERSION, type RecordProblem } from "../records/record-format";

export const UNTITLED = "Untitled project";

const FOLDER_PREFIX = "folder:";
/** Undo is offered for moments only. The rest is a margin for a tab that still has the project open. */
const KEEP_DELETED_MS = 24 * 60 * 60 * 1000;

export interface ListedProject {
  readonly id: string;
  readonly name: string;
  readonly updatedAt: number;
  readonly problem: RecordProblem | undefined;
}

/** The id under which a served folder's unsaved edits are kept. */
export function folderRecordId(root: string, attempt: number): string {
  return `${FOLDER_PREFIX}${attempt}:${root}`;
}

export function isFolderRecord(id: string): boolean {
  return id.startsWith(FOLDER_PREFIX);
}

export function nameOf(header: unknown): string {
  return isFields(header) && typeof header.name === "string" ? header.name : "A stored project";
}

/** The latest first. Those that can't be opened are listed too, so that they can be downloaded. */
export async function listProjects(): Promise<ListedProject[]> {
  const projects: ListedProject[] = [];
  for (const [id, header] of await readHeaders()) {
    if (isFolderRecord(id) || (isHeader(header) && header.deletedAt)) continue;
    const isNewer = isFields(header) && Number(header.version) > RECORD_VERSION;
    const problem = isNewer ? "newer" : isHeader(header) ? undefined : "damaged";
    projects.push({ id, name: nameOf(header), updatedAt: isHeader(header) ? header.updatedAt : 0, problem });
  }
  return projects.sort((a, b) => b.updatedAt - a.updatedAt);
}

export function eraseLongDeleted(): Promise<void> {
  return eraseDeletedBefore(Date.now() - KEEP_DELETED_MS);
}
