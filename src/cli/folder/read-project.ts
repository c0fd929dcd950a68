import { realpathSync, statSync } from "node:fs";
import { InputError } from "../../io/input-error";
import type { UnreadableFile } from "../../terraform/file-kinds";
import { type Scan, scanFolder } from "./scan";
import { causeOf } from "./system-error";

export interface FolderContents {
  /** The real, absolute path of the folder, which is the module `""`. */
  readonly root: string;
  readonly files: ReadonlyMap<string, string>;
  readonly unreadable: readonly UnreadableFile[];
  readonly missingDirs: readonly string[];
  /** Every module below the folder was read, and any of them may be a root. */
  readonly wholeTree?: boolean;
}

/** Reads the module in a folder and the modules that it calls, as Terraform would; with `wholeTree`, all those below it too. */
export function readProject(dir: string, { wholeTree = false } = {}): FolderContents {
  const root = realFolder(dir);
  const scan = scanFolder(root, { wholeTree });
  return {
    root,
    files: textsOf(scan),
    unreadable: scan.unreadable,
    missingDirs: scan.missingDirs,
    wholeTree,
  };
}

export function realFolder(dir: string): string {
  let root: string;
  try {
    root = realpathSync(dir);
  } catch (error) {
    throw new InputError(`Can't open the folder ${dir}: ${causeOf(error)}.`);
  }
  if (!statSync(root).isDirectory()) throw new InputError(`${dir} is a file. Name the folder that holds it.`);
  return root;
}

export function textsOf(scan: Scan): Map<string, string> {
  const texts = new Map<string, string>();
  for (const [path, { content }] of scan.files) {
    if (content.readable) texts.set(path, content.text);
  }
  return texts;
}
