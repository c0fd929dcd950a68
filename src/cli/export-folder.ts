// The folder that `groundplan export` writes to. Files in it are replaced, and never deleted.
import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Bundle } from "../codegen/bundle";
import { FILES_DIR } from "../codegen/cdktf/program";
import { InputError } from "../io/input-error";
import { dirOf } from "../terraform/paths";
import { isInside } from "./folder/boundary";
import { causeOf, errorCode } from "./folder/system-error";

/** The real path of a folder that need not exist yet. */
function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));
}

function hasFiles(out: string): boolean {
  try {
    return readdirSync(out).length > 0;
  } catch (error) {
    if (errorCode(error) === "ENOENT") return false;
    throw new InputError(`Can't export to ${out}: ${causeOf(error)}.`);
  }
}

/** The real path of `out`, if an export of the module in `root` may go there. */
export function checkOutputFolder(out: string, root: string, force: boolean): string {
  const isUsed = hasFiles(out);
  const place = realPathOf(resolve(out));
  if (place === root || isInside(join(place, FILES_DIR), root))
    throw new InputError(`An export to ${out} would overwrite the module itself. Choose another folder.`);
  if (isUsed && !force)
    throw new InputError(
      `${out} already has files. Choose another folder, or give --force to overwrite them.`,
    );
  return place;
}

/** Why the files can't all be written, found before any of them is. */
function whyUnwritable(out: string, files: Bundle): string | undefined {
  const folders = new Set([...files.keys()].map(dirOf));
  for (const folder of folders) folders.add(dirOf(folder));
  for (const path of [...folders, ...files.keys()].filter((each) => each !== "").sort()) {
    const found = lstatSync(join(out, path), { throwIfNoEntry: false });
    if (!found || found.isDirectory() === folders.has(path)) continue;
    if (found.isDirectory()) return `${path} is a folder there`;
    return found.isSymbolicLink()
      ? `${path} is a link, which could lead out of it`
      : `${path} is a file there`;
  }
  return undefined;
}

/** Synthesis copies the whole `files` folder into the stack, whoever put a file there. */
function leftovers(out: string, files: Bundle, dir = FILES_DIR): string[] {
  return readdirSync(join(out, dir), { withFileTypes: true }).flatMap((entry) => {
    const path = `${dir}/${entry.name}`;
    if (entry.isDirectory()) return leftovers(out, files, path);
    return files.has(path) ? [] : [path];
  });
}

/** Writes the files, and gives a sentence for each other file there that would become part of the stack. */
export function writeExport(out: string, files: Bundle): string[] {
  try {
    const obstacle = whyUnwritable(out, files);
    if (obstacle !== undefined) throw new InputError(`Can't export to ${out}: ${obstacle}.`);
    for (const [path, { bytes, executable }] of files) {
      const file = join(out, path);
      mkdirSync(dirname(file), { recursive: true });
      // A link in its place must not lead the write somewhere else.
      rmSync(file, { force: true });
      writeFileSync(file, bytes, { mode: executable ? 0o777 : 0o666 });
    }
    const copiesFiles = [...files.keys()].some((path) => path.startsWith(`${FILES_DIR}/`));
    return (copiesFiles ? leftovers(out, files) : []).map(
      (path) =>
        `${join(out, path)} is not from this export, and would be copied into the stack. Delete it unless you need it.`,
    );
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`Can't export to ${out}: ${causeOf(error)}.`);
  }
}
