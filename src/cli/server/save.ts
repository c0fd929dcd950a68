import { existsSync, lstatSync, readFileSync, realpathSync, renameSync, statSync, unlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { encodeSource } from "../../model/input/encoding";
import { fileKind } from "../../model/input/file-kinds";
import type { FileChange, SaveResult } from "../../model/input/folder-protocol";
import { InputError } from "../../model/input/input-error";
import { oversizeReason } from "../../model/input/limits";
import { baseName, dirOf } from "../../model/paths";
import type { Scan } from "../folder/scan";
import { causeOf } from "../system-error";
import { writeAtomically } from "./atomic-write";
import { linkRefusal, writeRefusal } from "./boundary";
import type { ServedFolder } from "./served-folder";

interface Planned extends FileChange {
  /** The entry in its folder, which may be a link. */
  readonly place: string;
  /** The file that holds the bytes. */
  readonly real: string;
}

/** Writes the page's changes. With any conflict it writes nothing, since one edit often spans several files. */
export function saveChanges(folder: ServedFolder, changes: readonly FileChange[]): SaveResult {
  const scan = folder.rescan();
  const written: string[] = [];
  const conflicts: string[] = [];
  const failed: { path: string; reason: string }[] = [];
  const attempt = (path: string, step: () => void): void => {
    try {
      step();
    } catch (error) {
      failed.push({ path, reason: causeOf(error) });
    }
  };

  const planned: Planned[] = [];
  for (const change of changes) {
    attempt(change.path, () => {
      const plan = planChange(folder, scan, change);
      if (holds(plan.real, plan.text)) written.push(plan.path);
      else if (holds(plan.real, plan.base)) planned.push(plan);
      else conflicts.push(plan.path);
    });
  }
  if (conflicts.length > 0) return { written, conflicts, failed };

  const deletions = new Set(planned.filter((plan) => plan.text === null));
  for (const plan of planned.filter(({ text }) => text !== null)) {
    attempt(plan.path, () => {
      const oldName = [...deletions].find((deletion) => isRename(deletion, plan));
      if (oldName) {
        // A true rename keeps the mode, and a link stays a link.
        renameSync(oldName.place, plan.place);
        deletions.delete(oldName);
        written.push(oldName.path, plan.path);
      } else {
        const isUnchanged = (): boolean => holds(plan.real, plan.base);
        (writeAtomically(plan.real, encodeSource(plan.text ?? ""), isUnchanged) ? written : conflicts).push(
          plan.path,
        );
      }
    });
  }

  // A deleted file's blocks may have moved into one that could not be written.
  const isComplete = failed.length + conflicts.length === 0;
  for (const plan of deletions) {
    attempt(plan.path, () => {
      if (!isComplete) throw new InputError("it is deleted only once the other files are written");
      unlinkSync(plan.place);
      written.push(plan.path);
    });
  }
  return { written, conflicts, failed };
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

function isRename(from: Planned, to: Planned): boolean {
  return to.base === null && from.base === to.text && dirname(from.place) === dirname(to.place);
}
