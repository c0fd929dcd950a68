// Reads what `groundplan export` needs from the disk, and nothing from outside the repository.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { blockProblem, type ExportProblem } from "../codegen/problems";
import { pendingMovesOf, pendingMoveText } from "../edit/operations/pending-moves";
import type { Asset } from "../io/assets";
import { computedSourceDir, withComputedSources } from "../io/computed-sources";
import { oversizeReason } from "../io/limits";
import { layoutFrom } from "../io/stored-files";
import { LAYOUT_FILE } from "../terraform/file-kinds";
import { callsIn, moduleTree } from "../terraform/module-tree";
import { joinPath } from "../terraform/paths";
import { openProject } from "../terraform/project";
import type { Module, Project } from "../terraform/types";
import { listed } from "../terraform/wording";
import { boundaryOf, isInside } from "./folder/boundary";
import { readAssets } from "./folder/read-assets";
import { type FolderContents, readProject, realFolder } from "./folder/read-project";

function modulesOf(project: Project): Module[] {
  return moduleTree(withComputedSources(project), project.module(""));
}

/** The module and all that it calls, also through computed sources, which a scan of the text doesn't follow. */
export function readExportedProject(dir: string): Omit<FolderContents, "files"> & { project: Project } {
  const { root, files, unreadable: first, missingDirs } = readProject(dir);
  const unreadable = [...first];
  let project = openProject(files);
  const tried = new Set([root]);
  for (let size = 0; size < project.files.size; ) {
    size = project.files.size;
    for (const source of modulesOf(project)
      .flatMap(callsIn)
      .flatMap((call) => computedSourceDir(project, call) ?? [])) {
      const folder = join(root, source);
      if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory() || tried.has(realFolder(folder)))
        continue;
      tried.add(realFolder(folder));
      const more = readProject(folder);
      unreadable.push(...more.unreadable);
      const added = [...more.files].map(([path, text]) => [joinPath(source, path), text] as const);
      project = openProject(new Map([...project.files, ...added]), project);
    }
  }
  return { root, project, unreadable, missingDirs };
}

export interface ExportedAssets {
  readonly assets: Map<string, Asset>;
  readonly warning: string | undefined;
}

/** `out` is the real path of the folder that is written to. */
export function readExportedAssets(root: string, project: Project, out: string): ExportedAssets {
  const boundary = boundaryOf(root);
  const hasRepository = existsSync(join(boundary, ".git"));
  const folders = [boundary, ...modulesOf(project).map(({ dir }) => realFolder(join(root, dir)))];
  const isOwn = (real: string): boolean => folders.some((folder) => isInside(folder, real));
  // Without a repository nothing says where the project ends, but it doesn't go on in `~/.ssh` or `~/.aws`.
  const isHidden = (real: string): boolean =>
    relative(root, real)
      .split(sep)
      .some((step) => step !== ".." && step.startsWith("."));
  const assets = readAssets(root, project, {
    // An earlier export inside the module is none of its files.
    allows: (real) => isInside(out, root) || !isInside(out, real),
    isOutside: (real) => !isOwn(real) && (hasRepository || isHidden(real)),
  });
  const foreign = [...assets].filter(
    ([path, { withheld }]) => !withheld && !isOwn(realpathSync(join(root, path))),
  );
  const warning =
    foreign.length > 0
      ? `The module is in no git repository, so files from outside its folder were copied too: ${listed(foreign.map(([path]) => path))}.`
      : undefined;
  return { assets, warning };
}

/** The renames that were made in the app, and that no `moved` block records yet. */
export function pendingMoveWarnings(root: string, project: Project): ExportProblem[] {
  const layouts = modulesOf(project).flatMap(({ dir }) => {
    const file = join(root, dir, LAYOUT_FILE);
    const stats = statSync(file, { throwIfNoEntry: false });
    const isReadable = stats?.isFile() && !oversizeReason(file, stats.size);
    return isReadable ? [[dir, layoutFrom(readFileSync(file, "utf8"))] as const] : [];
  });
  return pendingMovesOf({ project, document: { files: project.files, layouts: new Map(layouts) } }).map(
    (move) => blockProblem(project, move.block, pendingMoveText(move)),
  );
}
