/** What the preview is given in each environment. */
import type { EditContext } from "../../edit/operations/types";
import type { NamedInputs } from "../../edit/refactor/environments";
import { callersOf } from "../../terraform/module-tree";
import { dirOf } from "../../terraform/paths";
import type { PreviewInputs } from "../../terraform/preview/types";
import type { Project } from "../../terraform/types";
import { environmentsOf, isVariableFile, type NamedEnvironment, pathsOf } from "./environments";

export type EnvironmentInputs = Pick<PreviewInputs, "variables" | "workspace" | "assumptions">;

export function inputsIn(project: Project, root: string, environment: NamedEnvironment): EnvironmentInputs {
  const paths = pathsOf(root, environment).filter((path) => isVariableFile(project, path));
  const { workspace, assumptions } = environment;
  return { variables: paths.map((path) => ({ kind: "file", path })), workspace, assumptions };
}

/** Every environment of every root from which a module is reached. */
export function environmentsReaching({ document, project, module }: EditContext): NamedInputs[] {
  const above = new Set([module]);
  const roots: string[] = [];
  for (const each of above) {
    const calls = callersOf(project, each);
    if (calls.length === 0) roots.push(each.dir);
    for (const { file } of calls) above.add(project.module(dirOf(file)));
  }
  return roots.flatMap((dir) => {
    const all = environmentsOf({ document, project }, dir);
    return all.map((environment, index) => ({
      ...inputsIn(project, dir, environment),
      dir,
      name: roots.length > 1 ? `${environment.name} of ${dir || "the top folder"}` : environment.name,
      isOptional: index === 0 && all.length > 1,
    }));
  });
}
