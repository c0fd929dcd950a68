import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";

interface WriteOptions {
  /** Asked just before the file is replaced. If it has changed meanwhile, nothing is written. */
  readonly isUnchanged: () => boolean;
  /** The file whose mode and owner a new one takes. */
  readonly permissionsFrom: fs.Stats | undefined;
}

/** Replaces a file in one step, with its mode and owner: a reader or a crash finds the old text or the new. */
export function writeAtomically(
  real: string,
  bytes: Uint8Array,
  { isUnchanged, permissionsFrom }: WriteOptions,
): boolean {
  const old = fs.statSync(real, { throwIfNoEntry: false });
  // Renaming over a file needs no right to write to it, so a read-only one has to be asked about.
  if (old) fs.accessSync(real, fs.constants.W_OK);
  else fs.mkdirSync(dirname(real), { recursive: true });
  const template = old ?? permissionsFrom;

  // Hidden and with no extension of Terraform's, so that a run at this moment doesn't read it.
  const temporary = join(dirname(real), `.groundplan-${randomBytes(6).toString("hex")}.tmp`);
  const file = fs.openSync(temporary, "wx", template ? 0o600 : 0o666);
  try {
    try {
      fs.writeFileSync(file, bytes);
      if (template) copyPermissions(template, file);
      fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
    if (!isUnchanged()) return false;
    fs.renameSync(temporary, real);
    flushFolder(dirname(real));
    return true;
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Until its folder is on disk, a power cut can take a rename back, and the page drops its copy once it is saved. */
function flushFolder(folder: string): void {
  let handle: number | undefined;
  try {
    handle = fs.openSync(folder, "r");
    fs.fsyncSync(handle);
  } catch {
    // Windows and some network drives can't do this, and the file is written all the same.
  } finally {
    if (handle !== undefined) fs.closeSync(handle);
  }
}

function copyPermissions(from: fs.Stats, file: number): void {
  try {
    fs.fchownSync(file, from.uid, from.gid);
  } catch {
    // Only root can give a file away. Anyone else becomes its owner, as with any editor that saves this way.
  }
  fs.fchmodSync(file, from.mode & 0o7777);
}
