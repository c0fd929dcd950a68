// A module call's `source` may be built from locals and variables. An export must copy the module that it leads to.
import { NO_SCHEMAS } from "../schema/store";
import { memoize } from "../terraform/cache";
import { isLocalSource, sourceOf } from "../terraform/module-calls";
import { dirOf, joinPath } from "../terraform/paths";
import { Preview } from "../terraform/preview/preview";
import { valuesAt } from "../terraform/preview/read";
import type { Block, Project } from "../terraform/types";

/** What a source that is no plain string gives with the defaults and the automatic variable files, if that is known. */
export function computedSource(project: Project, call: Block): string | undefined {
  if (sourceOf(project, call) !== undefined) return undefined;
  const { root } = new Preview({ project, dir: dirOf(call.file), schemas: NO_SCHEMAS });
  const [source] = valuesAt(root, call.address, ["source"]);
  return source?.kind === "string" && !source.marks?.sensitive
    ? source.value.replaceAll("\\", "/")
    : undefined;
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
