/** Which paths a configuration could give to `file` and its relatives. The server answers for no others. */
import type { Body, Expression } from "../hcl/ast";
import { stringValue } from "../hcl/literal";
import { traversalOf, unwrap, walkExpression } from "../hcl/walk";
import { memoize } from "../terraform/cache";
import { isSkippedFolder } from "../terraform/file-kinds";
import { moduleTree } from "../terraform/module-tree";
import { baseName, joinPath } from "../terraform/paths";
import type { Block, Module, Project } from "../terraform/types";
import { assetPatterns, matchesPattern, searchRootOf } from "./assets";

const FILE_FUNCTION = /^(core::)?(templatefile|fileexists|fileset|file(base64)?(md5|sha1|sha256|sha512)?)$/;

interface FileCall {
  readonly path: Expression;
  /** The pattern of a `fileset`, if it is plain text. */
  readonly glob: string | undefined;
}

const fileCallsIn = memoize((block: Block): FileCall[] => {
  const found: FileCall[] = [];
  const visit = (expression: Expression): void => {
    const [path, second] =
      expression.kind === "call" && FILE_FUNCTION.test(expression.name) ? expression.args : [];
    if (path) found.push({ path, glob: stringValue(second) });
  };
  const search = (body: Body): void => {
    for (const item of body.items) {
      if (item.kind === "block") search(item.body);
      else walkExpression(item.value, visit);
    }
  };
  search(block.body);
  return found;
});

/** What a path starts with: literal text, the name after `path.`, or something that the text doesn't show. */
function startOf(expression: Expression): string | undefined {
  const inner = unwrap(expression);
  const [first] = inner.kind === "template" ? inner.parts : [];
  if (first?.kind === "interpolation") return startOf(first.expression);
  if (first?.kind === "text" || stringValue(inner) !== undefined) return "text";
  const { root } = traversalOf(inner);
  return inner.kind === "member" && root.kind === "variable" && root.name === "path" ? inner.name : undefined;
}

/** It reads a path that no pattern covers. An installed module has no patterns, only its package. */
function readsAnyPath({ blocks, readOnly }: Module): boolean {
  const starts = blocks.flatMap(fileCallsIn).map(({ path }) => startOf(path));
  return starts.some((start) => (readOnly ? start !== "module" : start === undefined));
}

function isBelow(folder: string, path: string): boolean {
  return folder === "" ? path.split("/")[0] !== ".." : path === folder || path.startsWith(`${folder}/`);
}

/** The test takes a path of the project with no `.` or inner `..` in it. */
export function namedPaths(project: Project, dir: string): (path: string, isFolder: boolean) => boolean {
  const modules = moduleTree(project, project.module(dir));
  const calls = modules.flatMap(({ blocks }) => blocks.flatMap(fileCallsIn));
  if (calls.length === 0) return () => false;
  const patterns = assetPatterns(project, dir);
  const literals = new Set(
    calls.flatMap(({ path }) => stringValue(path) ?? []).map((text) => joinPath(dir, text)),
  );
  // A module in a package may read any file of that package.
  const packages = modules.flatMap(
    (module) => /^(.*\/)?\.terraform\/modules\/[^/]+/.exec(module.dir)?.[0] ?? [],
  );
  const isOpenEnded = modules.some(readsAnyPath);
  // A `fileset` may look for a hidden file by its name, as in "**/.config.yaml".
  const spelledOut = new Set(calls.map(({ glob }) => baseName(glob ?? "")));
  const isVisible = (path: string): boolean =>
    path.split("/").every((step) => step === ".." || !isSkippedFolder(step) || spelledOut.has(step));
  return (path, isFolder) =>
    literals.has(path) ||
    packages.some((folder) => isBelow(folder, path)) ||
    (isOpenEnded && isVisible(path)) ||
    patterns.some((pattern) => {
      if (!isFolder) return matchesPattern(pattern, path);
      const root = searchRootOf(pattern);
      return pattern.below !== "nothing" && isBelow(root, path) && isVisible(path.slice(root.length));
    });
}
