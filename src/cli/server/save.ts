import {
  existsSync,
  lstatSync,
  readFileSync,
  realpathSync,
  renameSync,
  type Stats,
  statSync,
  unlinkSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { encodeSource } from "../../io/encoding";
import type { FileChange, SaveResult } from "../../io/folder-protocol";
import { InputError } from "../../io/input-error";
import { oversizeReason } from "../../io/limits";
import { fileKind } from "../../terraform/file-kinds";
import { baseName, dirOf } from "../../terraform/paths";
import { linkRefusal, writeRefusal } from "../folder/boundary";
import type { Scan } from "../folder/scan";
import { causeOf } from "../folder/system-error";
import { writeAtomically } from "./atomic-write";
import type { ServedFolder } from "./served-folder";

interface PlannedChange extends FileChange {
  /** The entry in its folder, which may be a link. */
  readonly entry: string;
  /** The file that holds the bytes. */
  readonly real: string;
  /** The deleted file whose place this new one takes. */
  readonly renamedFrom?: PlannedChange | undefined;
  /** The file as it is before the save. */
  readonly stats: Stats | undefined;
  /** A file that this new one may be, under another name. Its mode may be guarding secrets. */
  readonly permissionsFrom?: Stats | undefined;
}

/** Writes the page's changes. With any conflict it writes nothing, since one edit often spans several files. */
export function saveChanges(folder: ServedFolder, changes: readonly FileChange[]): SaveResult {
  const scan = folder.rescan();
  const report = new SaveReport();
  const plans = changes.flatMap(
    (change) => report.attempt(change, () => planChange(folder, scan, change)) ?? [],
  );
  const pending = withRenames(plans, folder).filter((plan) =>
    report.attempt(plan, () => needsWrite(plan, report)),
  );
  if (report.conflicts.length > 0) return report;

  for (const plan of pending) {
    const { text } = plan;
    if (text !== null) report.attempt(plan, () => write(plan, text, report));
  }
  // A deleted file's blocks may have moved into one that could not be written.
  const isComplete = report.failed.length + report.conflicts.length === 0;
  for (const plan of pending.filter(({ text }) => text === null)) {
    report.attempt(plan, () => {
      if (!isComplete) throw new InputError("it is deleted only once the other files are written");
      // The writes before it took time, in which the file may have changed.
      if (!hasContent(plan.real, plan.base)) return void report.conflicts.push(plan.path);
      unlinkSync(plan.entry);
      if (plan.stats) folder.deleted.set(plan.entry, plan.stats);
      report.written.push(plan.path);
    });
  }
  folder.noteWritten(report.written);
  return report;
}

class SaveReport implements SaveResult {
  readonly written: string[] = [];
  readonly conflicts: string[] = [];
  readonly failed: { path: string; reason: string }[] = [];

  /** One file's failure doesn't stop the others. */
  attempt<T>({ path }: FileChange, step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      this.failed.push({ path, reason: causeOf(error) });
      return undefined;
    }
  }
}

/** Whether the disk holds what a change started from. Otherwise it is done already, or a conflict. */
function needsWrite({ path, real, base, text, renamedFrom }: PlannedChange, report: SaveReport): boolean {
  if (renamedFrom) return true;
  if (hasContent(real, text)) report.written.push(path);
  else if (hasContent(real, base)) return true;
  else report.conflicts.push(path);
  return false;
}

function write(
  { path, entry, real, base, renamedFrom, permissionsFrom }: PlannedChange,
  text: string,
  report: SaveReport,
): void {
  if (renamedFrom) {
    renameSync(renamedFrom.entry, entry);
    report.written.push(renamedFrom.path);
  }
  const [target, before] = renamedFrom ? [realpathSync(entry), renamedFrom.base] : [real, base];
  const options = { isUnchanged: () => hasContent(target, before), permissionsFrom };
  const isWritten = before === text || writeAtomically(target, encodeSource(text), options);
  (isWritten ? report.written : report.conflicts).push(path);
}

/** Joins a deletion and a new file into a true rename, which keeps the mode, and a link as a link. */
function withRenames(plans: readonly PlannedChange[], folder: ServedFolder): PlannedChange[] {
  const deletions = new Set(plans.filter(({ text }) => text === null));
  const writes = plans
    .filter(({ text }) => text !== null)
    .map((plan) => {
      if (plan.base !== null) return plan;
      const renamedFrom = [...deletions].find((from) => isRename(from, plan));
      if (renamedFrom) deletions.delete(renamedFrom);
      return {
        ...plan,
        renamedFrom,
        permissionsFrom: formerFile(plan, plans) ?? folder.deleted.get(plan.entry),
      };
    });
  return [...writes, ...deletions];
}

/**
 * The file that a new one was renamed from: one that had its text, or else, since it may have been edited too,
 * a deleted one of its kind. Of several, the one that lets the fewest people read it.
 */
function formerFile(added: PlannedChange, plans: readonly PlannedChange[]): Stats | undefined {
  const sameText = plans.filter(({ base }) => base === added.text);
  const deleted = plans.filter(({ path, text }) => text === null && fileKind(path) === fileKind(added.path));
  return (sameText.length > 0 ? sameText : deleted)
    .flatMap(({ stats }) => stats ?? [])
    .sort((a, b) => (a.mode & 0o044) - (b.mode & 0o044))[0];
}

function isRename(from: PlannedChange, to: PlannedChange): boolean {
  const differsInCase = from.entry.toLowerCase() === to.entry.toLowerCase();
  if (!differsInCase && (from.base !== to.text || dirname(from.entry) !== dirname(to.entry))) return false;
  // Where the disk ignores case, the new name is already taken by the old file, and deleting that would lose both.
  const [old, taken] = [from, to].map(({ entry }) => lstatSync(entry, { throwIfNoEntry: false }));
  const isFree = !taken || (differsInCase && taken.ino === old?.ino);
  return (
    isFree &&
    statSync(from.real, { throwIfNoEntry: false })?.isFile() === true &&
    hasContent(from.real, from.base)
  );
}

function planChange({ boundary }: ServedFolder, scan: Scan, change: FileChange): PlannedChange {
  const kind = fileKind(change.path);
  if (kind === undefined || kind === "manifest") throw new InputError("it is not a Terraform file");
  const oversize = oversizeReason("it", Buffer.byteLength(change.text ?? ""));
  if (oversize) throw new InputError(oversize.slice(0, -1));

  const entry = entryPathOf(scan, change.path);
  const isLink = lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  const real = isLink ? realpathSync(entry) : entry;
  const badLink = isLink ? linkRefusal(boundary, real, dirname(entry), false) : undefined;
  const refusal = badLink ? `it ${badLink}` : (writeRefusal(boundary, entry) ?? writeRefusal(boundary, real));
  if (refusal) throw new InputError(refusal);
  return { ...change, entry, real, stats: statSync(real, { throwIfNoEntry: false }) };
}

/** `..` is honoured only as part of the name of a folder that the configuration itself led to. */
function entryPathOf(scan: Scan, path: string): string {
  const name = baseName(path);
  const dir = dirOf(path);
  const known = scan.folders.get(dir);
  const steps = (known === undefined ? path : name).split("/");
  const isUnsafe = path.startsWith("/") || steps.some((step) => /^\.{0,2}$|[\\:\0]/.test(step));
  if (isUnsafe && !scan.files.has(path)) throw new InputError("its path leads out of the project");
  return join(known ?? realFolderOf(join(scan.folders.get("") ?? "", dir)), name);
}

/** The real path of a folder that may not exist yet. */
function realFolderOf(folder: string): string {
  return existsSync(folder) ? realpathSync(folder) : join(realFolderOf(dirname(folder)), basename(folder));
}

function hasContent(real: string, text: string | null): boolean {
  const stats = statSync(real, { throwIfNoEntry: false });
  if (!stats) return text === null;
  if (!stats.isFile()) throw new InputError("something that is not a file has that name");
  if (text === null) return false;
  const bytes = encodeSource(text);
  return stats.size === bytes.length && readFileSync(real).equals(bytes);
}
