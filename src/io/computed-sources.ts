// A module call's `source` may be built from locals and variables. An export must copy the module that it leads to.
import { memoize } from "../terraform/cache";
import { knownValue } from "../terraform/eval/preview";
import { isLocalSource, sourceOf } from "../terraform/module-calls";
import { dirOf, joinPath } from "../terraform/paths";
import type { Block, Project } from "../terraform/types";

/** What a source that is no plain string gives with the defaults and the automatic variable files, if that is known. */
export function computedSource(project: Project, call: Block): string | undefined {
  if (sourceOf(project, call) !== undefined) return undefined;
  const value = knownValue(project.module(dirOf(call.file)), call, ["source"], project);
  return typeof value === "string" ? value.replaceAll("\\", "/") : undefined;
}

/** The folder that a computed source leads to, if it is local. */
export function computedSourceDir(project: Project, call: Block): string | undefined {
  const source = computedSource(project, call);
  return source !== undefined && isLocalSource(source) ? joinPath(dirOf(call.file), source) : undefined;
}

/** The same project, in which a call with a computed local source finds its module. */
export const withComputedSources = memoize(
  (project: Project): Project => ({
    ...project,
    called(call) {
      const dir = computedSourceDir(project, call);
      if (dir === undefined) return project.called(call);
      const module = project.module(dir);
      return module.files.length > 0
        ? { found: true, module }
        : { found: false, reason: `The open project has no Terraform files in ${dir}.` };
    },
  }),
);
