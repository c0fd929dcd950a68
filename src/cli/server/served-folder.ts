import { existsSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { withChanges } from "../../edit/operations/apply";
import type { EncodedAsset, FileChange, FolderState } from "../../io/folder-protocol";
import { fileKind } from "../../terraform/file-kinds";
import { dirOf } from "../../terraform/paths";
import { openProject } from "../../terraform/project";
import { boundaryOf, isInside, linkRefusal, writeRefusal } from "../folder/boundary";
import { dataDirOf, nearestExisting } from "../folder/data-dir";
import { readAssets } from "../folder/read-assets";
import { textsOf } from "../folder/read-project";
import { type Scan, scanFolder } from "../folder/scan";
import { ProjectRevision } from "../git/revision";

interface FileVersion {
  /** `null` for a file that is gone. */
  readonly text: string | null;
  readonly revision: number;
}

/** The folder that the server was started on. Each scan has a revision number, so a page can ask for only what changed. */
export class ServedFolder {
  readonly root: string;
  readonly boundary: string;
  /** The files that saves have deleted, by real path: an undo may bring one back, and it should keep its mode. */
  readonly deleted = new Map<string, Stats>();
  #scan: Scan | undefined;
  #revision = 0;
  readonly #versions = new Map<string, FileVersion>();
  /** Files that the next scan reports whatever they hold. */
  readonly #written = new Set<string>();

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
    for (const path of new Set([...this.#versions.keys(), ...texts.keys(), ...this.#written])) {
      const text = texts.get(path) ?? null;
      const hasChanged = this.#written.has(path) || this.#versions.get(path)?.text !== text;
      if (hasChanged) this.#versions.set(path, { text, revision });
    }
    this.#written.clear();
    return scan;
  }

  /** The page knows what it has saved. If that is undone outside before the next scan, it must still hear of it. */
  noteWritten(paths: readonly string[]): void {
    for (const path of paths) this.#written.add(path);
  }

  stateSince(since: number): FolderState {
    const scan = this.rescan();
    const modules = moduleFolders(scan);
    const dirsWhere = (test: (real: string) => unknown): string[] =>
      modules.filter(([, real]) => test(real)).map(([dir]) => dir);
    return {
      root: this.root,
      revision: this.#revision,
      files: [...this.#versions]
        .filter(([, version]) => version.revision > since)
        .map(([path, { text }]) => [path, text]),
      unreadable: scan.unreadable,
      missingDirs: scan.missingDirs,
      readOnlyDirs: dirsWhere((real) => writeRefusal(this.boundary, real)),
      readOnlyFiles: [...scan.files]
        .filter(([path, { real }]) => this.#isReadOnlyLink(real, scan.folders.get(dirOf(path))))
        .map(([path]) => path),
      initialisedDirs: dirsWhere(isInitialised),
    };
  }

  /** The project as it is in a commit. */
  revision(ref: string): ProjectRevision {
    return new ProjectRevision(this.root, ref, textsOf(this.rescan()), true);
  }

  /** What an export of a module needs, once the page's unsaved edits are taken into account. */
  assets(dir: string, unsaved: readonly FileChange[]): EncodedAsset[] {
    const scan = this.rescan();
    const edits = new Map(unsaved.map(({ path, text }) => [path, text]));
    const project = openProject(withChanges(textsOf(scan), edits));
    const modules = moduleFolders(scan).map(([, real]) => real);
    const allows = (real: string): boolean =>
      [this.boundary, ...modules].some((folder) => isInside(folder, real));
    return Array.from(readAssets(this.root, project, { dir, allows }), ([path, { bytes, ...rest }]) => ({
      path,
      base64: Buffer.from(bytes).toString("base64"),
      ...rest,
    }));
  }

  #isReadOnlyLink(target: string, folder: string | undefined): boolean {
    if (folder === undefined || dirname(target) === folder) return false;
    return writeRefusal(this.boundary, target) !== undefined && !writeRefusal(this.boundary, folder);
  }

  /** Real folders in which a change could alter the last scan, those that hold its files first. */
  watchedFolders(): Set<string> {
    const files = [...(this.#scan?.files.values() ?? [])];
    const folders = [...(this.#scan?.folders.values() ?? [])];
    // Where a first `terraform get` will put its manifest.
    const dataDirs = folders.map((folder) => nearestExisting(join(dataDirOf(folder), "modules")));
    return new Set([...files.map(({ real }) => dirname(real)), ...folders, ...dataDirs]);
  }
}

export function isInitialised(folder: string): boolean {
  return existsSync(join(dataDirOf(folder), "providers"));
}

function moduleFolders(scan: Scan): [dir: string, real: string][] {
  const configuration = [...scan.files.keys()].filter((path) => fileKind(path) === "configuration");
  const dirs = new Set(configuration.map(dirOf));
  return [...scan.folders].filter(([dir]) => dirs.has(dir));
}
