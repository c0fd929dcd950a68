import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileKind } from "../../model/input/file-kinds";
import type { EncodedAsset, FileChange, FolderState } from "../../model/input/folder-protocol";
import { withChanges } from "../../model/operations/apply";
import { dirOf } from "../../model/paths";
import { openProject } from "../../model/project";
import { readAssets } from "../folder/read-assets";
import { textsOf } from "../folder/read-project";
import { type Scan, scanFolder } from "../folder/scan";
import { boundaryOf, isInside, linkRefusal, writeRefusal } from "./boundary";

/** The folder that the server was started on. It numbers what it sees, so a page can ask for the news only. */
export class ServedFolder {
  readonly root: string;
  readonly boundary: string;
  #scan: Scan | undefined;
  #revision = 0;
  readonly #seen = new Map<string, { readonly text: string | null; readonly revision: number }>();

  constructor(root: string) {
    this.root = root;
    this.boundary = boundaryOf(root);
  }

  /** Looks at the disk again. Files whose size and times are as before are not read. */
  rescan(): Scan {
    const scan = scanFolder(this.root, {
      wholeTree: true,
      refuseLink: (target, folder, isFolder) => linkRefusal(this.boundary, target, folder, isFolder),
      previous: this.#scan,
    });
    this.#scan = scan;
    const texts = textsOf(scan);
    const revision = ++this.#revision;
    for (const path of new Set([...this.#seen.keys(), ...texts.keys()])) {
      const text = texts.get(path) ?? null;
      if (this.#seen.get(path)?.text !== text) this.#seen.set(path, { text, revision });
    }
    return scan;
  }

  stateSince(since: number): FolderState {
    const scan = this.rescan();
    const modules = [...scan.folders].filter(moduleFilter(scan));
    const dirsWhere = (test: (real: string) => unknown): string[] =>
      modules.filter(([, real]) => test(real)).map(([dir]) => dir);
    return {
      root: this.root,
      revision: this.#revision,
      files: [...this.#seen]
        .filter(([, seen]) => seen.revision > since)
        .map(([path, { text }]) => [path, text]),
      unreadable: scan.unreadable,
      readOnlyDirs: dirsWhere((real) => writeRefusal(this.boundary, real)),
      initialisedDirs: dirsWhere(isInitialised),
    };
  }

  /** What an export of a module needs, once the page's unsaved edits are taken into account. */
  assets(dir: string, unsaved: readonly FileChange[]): EncodedAsset[] {
    const scan = this.rescan();
    const edits = new Map(unsaved.map(({ path, text }) => [path, text]));
    const project = openProject(withChanges(textsOf(scan), edits));
    const modules = [...scan.folders].filter(moduleFilter(scan)).map(([, real]) => real);
    const allows = (real: string): boolean =>
      [this.boundary, ...modules].some((folder) => isInside(folder, real));
    return Array.from(readAssets(this.root, project, { dir, allows }), ([path, { bytes, executable }]) => ({
      path,
      base64: Buffer.from(bytes).toString("base64"),
      executable,
    }));
  }

  /** Real folders in which a change could alter the last scan, those that hold its files first. */
  watchedFolders(): Set<string> {
    const files = [...(this.#scan?.files.values() ?? [])];
    return new Set([...files.map(({ real }) => dirname(real)), ...(this.#scan?.folders.values() ?? [])]);
  }
}

export function isInitialised(folder: string): boolean {
  return existsSync(join(folder, ".terraform", "providers"));
}

function moduleFilter(scan: Scan): (folder: [dir: string, real: string]) => boolean {
  const configuration = [...scan.files.keys()].filter((path) => fileKind(path) === "configuration");
  const dirs = new Set(configuration.map(dirOf));
  return ([dir]) => dirs.has(dir);
}
