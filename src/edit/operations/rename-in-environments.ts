// Follows a rename into the environments of `groundplan.json`, which name inputs and variable files.
import type { Environment, Layout } from "../../io/document";
import { joinPath, relativePath } from "../../terraform/paths";
import { listed } from "../../terraform/wording";
import type { EditContext, Transaction } from "./types";

/** The project's paths of an environment's variable files, weakest first. */
export function pathsOf(root: string, { variableFiles }: Pick<Environment, "variableFiles">): string[] {
  return variableFiles.map((file) => joinPath(root, file.replaceAll("\\", "/")));
}

/** A file's path as `-var-file` would have it, in the root module's folder. */
export function pathFromRoot(root: string, path: string): string {
  return relativePath(root, path).replace(/^\.\//, "");
}

function withEachEnvironment(layout: Layout, change: (environment: Environment) => Environment): Layout {
  if (!layout.environments) return layout;
  const environments = [...layout.environments].map(([name, each]) => [name, change(each)] as const);
  return { ...layout, environments: new Map(environments) };
}

/** An assumption is for a variable, or for an attribute or output under a block's address. */
export function renameInAssumptions(layout: Layout, from: string, to: string): Layout {
  const isAbout = (input: string): boolean => input === from || input.startsWith(`${from}.`);
  return withEachEnvironment(layout, (environment) => {
    const all = [...environment.assumptions];
    const renamed = all.flatMap(([input, value]) =>
      isAbout(input) ? [[to + input.slice(from.length), value] as const] : [],
    );
    const others = all.filter(([input]) => !isAbout(input));
    return renamed.length > 0
      ? { ...environment, assumptions: new Map([...others, ...renamed]) }
      : environment;
  });
}

/** One step changes one layout, so that of the open module goes first and any others are named. */
export function renameInVariableFileLists(
  { document, module }: EditContext,
  from: string,
  to: string,
): Pick<Transaction, "layout" | "layoutDir" | "notice"> {
  const [first, ...others] = [...document.layouts]
    .filter(([dir, { environments = [] }]) =>
      [...environments].some(([, environment]) => pathsOf(dir, environment).includes(from)),
    )
    .sort(([a], [b]) => Number(b === module.dir) - Number(a === module.dir));
  if (!first) return {};
  const [root, stored] = first;
  const layout = withEachEnvironment(stored, (environment) => {
    const paths = pathsOf(root, environment);
    const variableFiles = environment.variableFiles.map((file, index) =>
      paths[index] === from ? pathFromRoot(root, to) : file,
    );
    return paths.includes(from) ? { ...environment, variableFiles } : environment;
  });
  const dirs = listed(others.map(([dir]) => dir || "the top folder"));
  const notice = others.length > 0 ? `The environments of ${dirs} still name ${from}.` : undefined;
  return { layout, layoutDir: root, notice };
}
