import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";

/** Replaces a file in one step, with its mode and owner: a reader or a crash finds the old text or the new. */
export function writeAtomically(real: string, bytes: Uint8Array, isStillWanted: () => boolean): boolean {
  const old = fs.statSync(real, { throwIfNoEntry: false });
  // Renaming over a file needs no right to write to it, so a read-only one has to be asked about.
  if (old) fs.accessSync(real, fs.constants.W_OK);
  else fs.mkdirSync(dirname(real), { recursive: true });

  // Hidden and with no extension of Terraform's, so that a run at this moment doesn't read it.
  const temporary = join(dirname(real), `.groundplan-${randomBytes(6).toString("hex")}.tmp`);
  const file = fs.openSync(temporary, "wx", old ? 0o600 : 0o666);
  try {
    try {
      fs.writeFileSync(file, bytes);
      if (old) copyPermissions(old, file);
      fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
    if (!isStillWanted()) return false;
    fs.renameSync(temporary, real);
    return true;
  } finally {
    fs.rmSync(temporary, { force: true });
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
