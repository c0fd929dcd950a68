import { existsSync, lstatSync, readFileSync, realpathSync, renameSync, statSync, unlinkSync } from "node:fs";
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

interface Planned extends FileChange {
  /** The entry in its folder, which may be a link. */
  readonly place: string;
  /** The file that holds the bytes. */
  readonly real: string;
  /** The deleted file whose place this new one takes. */
  readonly renames?: Planned | undefined;
  /** A deleted file that this new one may be, renamed and edited. Its mode may be guarding secrets. */
  readonly succeeds?: Planned | undefined;
}

/** Writes the page's changes. With any conflict it writes nothing, since one edit often spans several files. */
export function saveChanges(folder: ServedFolder, changes: readonly FileChange[]): SaveResult {
  const scan = folder.rescan();
  const report = new Report();
  const plans = changes.flatMap(
    (change) => report.attempt(change, () => planChange(folder, scan, change)) ?? [],
  );
  const due = withRenames(plans).filter((plan) => report.attempt(plan, () => isDue(plan, report)));
  if (report.conflicts.length > 0) return report;

  for (const plan of due) {
    const { text } = plan;
    if (text !== null) report.attempt(plan, () => write(plan, text, report));
  }
  // A deleted file's blocks may have moved into one that could not be written.
  const isComplete = report.failed.length + report.conflicts.length === 0;
  for (const plan of due.filter(({ text }) => text === null)) {
    report.attempt(plan, () => {
      if (!isComplete) throw new InputError("it is deleted only once the other files are written");
      // The writes before it took time, in which the file may have changed.
      if (!holds(plan.real, plan.base)) return void report.conflicts.push(plan.path);
      unlinkSync(plan.place);
      report.written.push(plan.path);
    });
  }
  folder.noteWritten(report.written);
  return report;
}

class Report implements SaveResult {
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
function isDue({ path, real, base, text, renames }: Planned, report: Report): boolean {
  if (renames) return true;
  if (holds(real, text)) report.written.push(path);
  else if (holds(real, base)) return true;
  else report.conflicts.push(path);
  return false;
}

function write({ path, place, real, base, renames, succeeds }: Planned, text: string, report: Report): void {
  if (renames) {
    renameSync(renames.place, place);
    report.written.push(renames.path);
  }
  const [target, before] = renames ? [realpathSync(place), renames.base] : [real, base];
  const options = { isStillWanted: () => holds(target, before), like: succeeds?.real };
  const isWritten = before === text || writeAtomically(target, encodeSource(text), options);
  (isWritten ? report.written : report.conflicts).push(path);
}

/** Joins a deletion and a new file into a true rename, which keeps the mode, and a link as a link. */
function withRenames(plans: readonly Planned[]): Planned[] {
  const deletions = new Set(plans.filter(({ text }) => text === null));
  const writes = plans
    .filter(({ text }) => text !== null)
    .map((plan) => {
      if (plan.base !== null) return plan;
      const renames = [...deletions].find((from) => isRename(from, plan));
      if (renames) deletions.delete(renames);
      return { ...plan, renames, succeeds: [...deletions].find((from) => isAlike(from, plan)) };
    });
  return [...writes, ...deletions];
}

function isAlike(a: Planned, b: Planned): boolean {
  return dirname(a.place) === dirname(b.place) && fileKind(a.path) === fileKind(b.path);
}

function isRename(from: Planned, to: Planned): boolean {
  const isRespelled = from.place.toLowerCase() === to.place.toLowerCase();
  if (!isRespelled && (from.base !== to.text || dirname(from.place) !== dirname(to.place))) return false;
  // Where the disk ignores case, the new name is already taken by the old file, and deleting that would lose both.
  const [old, taken] = [from, to].map(({ place }) => lstatSync(place, { throwIfNoEntry: false }));
  const isFree = !taken || (isRespelled && taken.ino === old?.ino);
  return (
    isFree && statSync(from.real, { throwIfNoEntry: false })?.isFile() === true && holds(from.real, from.base)
  );
}

function planChange({ boundary }: ServedFolder, scan: Scan, change: FileChange): Planned {
  const kind = fileKind(change.path);
  if (kind === undefined || kind === "manifest") throw new InputError("it is not a Terraform file");
  const oversize = oversizeReason("it", Buffer.byteLength(change.text ?? ""));
  if (oversize) throw new InputError(oversize.slice(0, -1));

  const place = placeOf(scan, change.path);
  const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  const real = isLink ? realpathSync(place) : place;
  const badLink = isLink ? linkRefusal(boundary, real, dirname(place), false) : undefined;
  const refusal = badLink ? `it ${badLink}` : (writeRefusal(boundary, place) ?? writeRefusal(boundary, real));
  if (refusal) throw new InputError(refusal);
  return { ...change, place, real };
}

/** `..` is honoured only as part of the name of a folder that the configuration itself led to. */
function placeOf(scan: Scan, path: string): string {
  const name = baseName(path);
  const dir = dirOf(path);
  const known = scan.folders.get(dir);
  const steps = (known === undefined ? path : name).split("/");
  const isOdd = path.startsWith("/") || steps.some((step) => /^\.{0,2}$|[\\:\0]/.test(step));
  if (isOdd && !scan.files.has(path)) throw new InputError("its path leads out of the project");
  return join(known ?? realFolderOf(join(scan.folders.get("") ?? "", dir)), name);
}

/** The real path of a folder that may not exist yet. */
function realFolderOf(folder: string): string {
  return existsSync(folder) ? realpathSync(folder) : join(realFolderOf(dirname(folder)), basename(folder));
}

function holds(real: string, text: string | null): boolean {
  const stats = statSync(real, { throwIfNoEntry: false });
  if (!stats) return text === null;
  if (!stats.isFile()) throw new InputError("something that is not a file has that name");
  if (text === null) return false;
  const bytes = encodeSource(text);
  return stats.size === bytes.length && readFileSync(real).equals(bytes);
}
