import { variableFilesOf } from "../../terraform/module-files";
import { fileKind } from "../../terraform/file-kinds";
import { callersOf } from "../../terraform/module-tree";
import { dirOf, isFetched } from "../../terraform/paths";
import { backendOf } from "../../terraform/repository/states";
import type { Project } from "../../terraform/types";

const LOCAL_SOURCE = /\bsource"?\s*[=:]\s*"\.\.?\//;
const EXAMPLE = /(^|\/)(examples?|tests?)(\/|$)/;

/** The files whose text Terraform would see differ. */
export function changedPaths(before: Project, after: Project): string[] {
  return [...new Set([...before.files.keys(), ...after.files.keys()])].filter(
    (path) => fileKind(path) !== "layout" && before.files.get(path) !== after.files.get(path),
  );
}

function modulesReading(project: Project, path: string): string[] {
  const own = dirOf(path);
  if (fileKind(path) !== "variables" || project.module(own).files.length > 0) return [own];
  return project.dirs().filter((dir) => variableFilesOf(project.module(dir)).includes(path));
}

/** The root modules that use any of these files. An example counts only if one of its own files is among them. */
export function rootsUsing(project: Project, paths: readonly string[]): string[] {
  const own = new Set(paths.flatMap((path) => (isFetched(path) ? [] : modulesReading(project, path))));
  // Finding the callers parses every folder, which a search of the text often spares.
  const hasLocalCalls = [...project.files.values()].some((text) => LOCAL_SOURCE.test(text));
  const reached = new Set(own);
  const roots: string[] = [];
  for (const dir of reached) {
    const module = project.module(dir);
    const callers = (hasLocalCalls && !backendOf(module) ? callersOf(project, module) : [])
      .map(({ file }) => dirOf(file))
      .filter((caller) => own.has(caller) || !EXAMPLE.test(caller));
    if (callers.length === 0) roots.push(dir);
    for (const caller of callers) reached.add(caller);
  }
  return roots.sort();
}
