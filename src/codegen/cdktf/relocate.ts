// Gathers the files to copy beside a stack, and reports what won't be found there or won't be the same.
import { stringValue } from "../../hcl/literal";
import { valueAt } from "../../hcl/path";
import { type Asset, matchesPattern, assetPatterns } from "../../io/assets";
import { withComputedSources } from "../../io/computed-sources";
import { fileKind } from "../../terraform/file-kinds";
import { moduleTree } from "../../terraform/module-tree";
import { dirOf, joinPath } from "../../terraform/paths";
import { openProject } from "../../terraform/project";
import type { Block, Module, Project } from "../../terraform/types";
import { textAsset } from "../bundle";
import { blockProblem, type ExportProblem, problemAt } from "../problems";
import { changedListings } from "./folder-listings";
import { checkModuleSources } from "./module-sources";
import { isPlanned, type LocationValue, pathTexts, locationValues, toleratesMissingFile } from "./path-uses";
import {
  fromModule,
  type ExportSource,
  PARENT,
  exportedPath,
  readsLocalState,
  rewriteSourcePaths,
  rewriteVariablePaths,
} from "./rewrite-paths";

export interface Relocated {
  /** The configuration, lock and variable files, with the exported module at the root. */
  readonly project: Project;
  readonly assets: ReadonlyMap<string, Asset>;
  readonly problems: readonly ExportProblem[];
  readonly warnings: readonly ExportProblem[];
}

function changesInStack(
  source: ExportSource,
  module: Module,
  value: LocationValue,
  sameName: boolean,
): boolean {
  if (value.name === "path.module")
    return !value.baseName && exportedPath(source, module.dir) !== fromModule(source, module.dir);
  // A called module's folder keeps its name. The stack's has the module's if that is a valid stack name.
  const keepsName = sameName || (value.name === "abspath" && module.dir !== source.dir);
  return !(value.baseName && keepsName);
}

function hasComputedStatePath({ body, segment }: Block): boolean {
  const path = valueAt(body, ["config", "path"]);
  if (!path) return true;
  return (
    stringValue(path) === undefined &&
    !pathTexts(body, segment.text).some(({ start }) => path.start <= start && start < path.end)
  );
}

function changedLocations(source: ExportSource, module: Module, sameName: boolean): ExportProblem[] {
  const { project } = source;
  return module.blocks
    .filter((block) => !block.damaged)
    .flatMap((block) => [
      ...locationValues(block.body)
        .filter((value) => changesInStack(source, module, value, sameName) && isPlanned(module, block, value))
        .map((value) =>
          blockProblem(
            project,
            block,
            `${value.name} gives another path in the stack's folder, so a plan will show the new value.`,
            value,
          ),
        ),
      ...(readsLocalState(block) && hasComputedStatePath(block)
        ? [
            blockProblem(
              project,
              block,
              "If the path of this state is relative, it now counts from the stack's folder.",
            ),
          ]
        : []),
    ]);
}

function missingFiles(
  { project, dir, assets }: ExportSource,
  copied: ReadonlyMap<string, Asset>,
): ExportProblem[] {
  return assetPatterns(project, dir).flatMap(({ required, parts: [path = "", ...more], block }) => {
    if (!required || !block || more.length > 0 || copied.has(path)) return [];
    if (!assets.has(path) && toleratesMissingFile(block.body)) return [];
    const cause = assets.has(path)
      ? "it is part of the configuration"
      : "it is not among the project's files";
    return [blockProblem(project, block, `${block.address} reads ${path}, which can't be copied: ${cause}.`)];
  });
}

/** A path that is put together, by `format` say, can't be rewritten and still leads above the module. */
function unrewrittenPaths(source: ExportSource, moved: Project): ExportProblem[] {
  const above = [...source.assets.keys()]
    .map((path) => fromModule(source, path))
    .filter((path) => path.startsWith("../"));
  return (above.length > 0 ? assetPatterns(moved, "") : []).flatMap((pattern) => {
    const path = above.find((each) => matchesPattern(pattern, each));
    if (path === undefined) return [];
    const message = `${path} is now expected at ${path.replaceAll("../", `${PARENT}/`)}. Change the path that leads to it.`;
    const [file = ""] = moved.module("").variableFiles;
    const problem = pattern.block
      ? blockProblem(moved, pattern.block, message)
      : problemAt(moved, { file, span: { start: 0, end: 0 } }, message);
    return [{ ...problem, file: joinPath(source.dir, problem.file.replaceAll(`${PARENT}/`, "../")) }];
  });
}

/** A file that the configuration reads may be one of the project's own, such as a `.tfvars` file. */
function withReadSources(source: ExportSource): ExportSource {
  const { project, dir, assets } = source;
  const patterns = assetPatterns(project, dir);
  const sources = [...project.files]
    .filter(([path]) => patterns.some((pattern) => matchesPattern(pattern, path)))
    .map(([path, text]) => [path, textAsset(text)] as const);
  return { ...source, assets: new Map([...sources, ...assets]) };
}

/** `sameName` says that the stack's folder has the name of the module's. */
export function relocate(given: ExportSource, sameName: boolean): Relocated {
  const source = withReadSources(given);
  const { project, dir } = source;
  const root = project.module(dir);
  const modules = moduleTree(withComputedSources(project), root).filter(
    (module) => module === root || !module.readOnly,
  );
  const calls = checkModuleSources(withComputedSources(project), root, modules);
  const rewritten = [
    ...modules.flatMap((module) =>
      module.files.map((file) => ({ path: file.path, ...rewriteSourcePaths(source, module, file) })),
    ),
    ...root.variableFiles.map((path) => ({ path, ...rewriteVariablePaths(source, root, path) })),
  ];
  const called = new Set(modules.filter((module) => module !== root).map((module) => module.dir));
  // A called module's `a.tofu` hides its `a.tf` from OpenTofu, but Terraform reads that.
  const unchanged = [...project.files].filter(([path]) =>
    dirOf(path) === dir
      ? fileKind(path) === "lock"
      : called.has(dirOf(path)) && fileKind(path) === "configuration",
  );
  const sources = new Map([
    ...unchanged.map(([path, text]) => [exportedPath(source, path), text] as const),
    ...rewritten.map(({ path, text }) => [exportedPath(source, path), text] as const),
  ]);
  const moved = openProject(sources, project);
  // Terraform would load the module's own configuration a second time.
  const copied = new Map(
    [...source.assets].filter(([path]) => dirOf(path) !== dir || fileKind(path) !== "configuration"),
  );
  return {
    project: moved,
    assets: new Map(
      [...copied]
        .filter(([, { withheld }]) => !withheld)
        .map(([path, asset]) => [exportedPath(source, path), asset]),
    ),
    problems: [
      ...rewritten.flatMap(({ problems }) => problems),
      ...modules.flatMap((module) => [
        ...changedLocations(source, module, sameName),
        ...changedListings(project, root, module),
      ]),
      ...calls.problems,
      ...missingFiles(source, copied),
      ...unrewrittenPaths(source, moved),
    ],
    warnings: calls.warnings,
  };
}
