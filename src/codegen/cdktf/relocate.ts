// Gathers what goes along with a stack, and reports what won't be found there or won't be the same.
import { stringValue } from "../../hcl/literal";
import { valueAt } from "../../hcl/path";
import { type Asset, isMentioned, pathMentions } from "../../io/assets";
import { fileKind } from "../../terraform/file-kinds";
import { isLocalSource, sourceOf } from "../../terraform/module-calls";
import { callsIn, moduleTree } from "../../terraform/module-tree";
import { dirOf, joinPath } from "../../terraform/paths";
import { openProject } from "../../terraform/project";
import type { Block, Module, Project } from "../../terraform/types";
import { textAsset } from "../bundle";
import { blockGap, type Gap, gapAt } from "../problems";
import { listingGaps } from "./folder-listings";
import { isPlanned, type PlaceValue, pathTexts, placeValues, toleratesMissingFile } from "./path-uses";
import {
  fromModule,
  type Origin,
  PARENT,
  placeOf,
  readsLocalState,
  respellSource,
  respellVariables,
} from "./rewrite-paths";

export interface Relocated {
  /** The configuration, lock and variable files, with the exported module at the root. */
  readonly project: Project;
  readonly assets: ReadonlyMap<string, Asset>;
  readonly gaps: readonly Gap[];
}

function changes(origin: Origin, module: Module, value: PlaceValue, sameName: boolean): boolean {
  if (value.name === "path.module")
    return !value.baseName && placeOf(origin, module.dir) !== fromModule(origin, module.dir);
  // A called module's folder keeps its name. The stack's has the module's if that is a valid stack name.
  const keepsName = sameName || (value.name === "abspath" && module.dir !== origin.dir);
  return !(value.baseName && keepsName);
}

function hasUnknownStatePath({ body, segment }: Block): boolean {
  const path = valueAt(body, ["config", "path"]);
  if (!path) return true;
  return (
    stringValue(path) === undefined &&
    !pathTexts(body, segment.text).some(({ start }) => path.start <= start && start < path.end)
  );
}

function placeGaps(origin: Origin, module: Module, sameName: boolean): Gap[] {
  const { project } = origin;
  return module.blocks
    .filter((block) => !block.damaged)
    .flatMap((block) => [
      ...placeValues(block.body)
        .filter((value) => changes(origin, module, value, sameName) && isPlanned(module, block, value))
        .map((value) =>
          blockGap(
            project,
            block,
            `${value.name} gives another path in the stack's folder, so a plan will show the new value.`,
            value,
          ),
        ),
      ...(readsLocalState(block) && hasUnknownStatePath(block)
        ? [
            blockGap(
              project,
              block,
              "If the path of this state is relative, it now counts from the stack's folder.",
            ),
          ]
        : []),
    ]);
}

function missingModules(project: Project, module: Module): Gap[] {
  return callsIn(module).flatMap((call) => {
    const called = project.called(call);
    const missing = !called.found && isLocalSource(sourceOf(project, call) ?? "");
    return missing ? [blockGap(project, call, `The module can't go along. ${called.reason}`)] : [];
  });
}

function missingFiles({ project, dir, assets }: Origin, carried: ReadonlyMap<string, Asset>): Gap[] {
  return pathMentions(project, dir).flatMap(({ required, parts: [path = "", ...more], block }) => {
    if (!required || !block || more.length > 0 || carried.has(path)) return [];
    if (!assets.has(path) && toleratesMissingFile(block.body)) return [];
    const cause = assets.has(path) ? "it is part of the configuration" : "it is not at hand";
    return [blockGap(project, block, `${block.address} reads ${path}, which can't go along: ${cause}.`)];
  });
}

/** A path that is put together, by `format` say, can't be respelled and still leads above the module. */
function strayPaths(origin: Origin, moved: Project): Gap[] {
  const above = [...origin.assets.keys()]
    .map((path) => fromModule(origin, path))
    .filter((path) => path.startsWith("../"));
  return (above.length > 0 ? pathMentions(moved, "") : []).flatMap((mention) => {
    const path = above.find((each) => isMentioned(mention, each));
    if (path === undefined) return [];
    const message = `${path} goes along as ${path.replaceAll("../", `${PARENT}/`)}. Change the path that leads to it.`;
    const [file = ""] = moved.module("").variableFiles;
    const gap = mention.block
      ? blockGap(moved, mention.block, message)
      : gapAt(moved, { file, span: { start: 0, end: 0 } }, message);
    return [{ ...gap, file: joinPath(origin.dir, gap.file.replaceAll(`${PARENT}/`, "../")) }];
  });
}

/** A file that the configuration reads may be one of the project's own, such as a `.tfvars` file. */
function withMentionedSources(origin: Origin): Origin {
  const { project, dir, assets } = origin;
  const mentions = pathMentions(project, dir);
  const sources = [...project.files]
    .filter(([path]) => mentions.some((mention) => isMentioned(mention, path)))
    .map(([path, text]) => [path, textAsset(text)] as const);
  return { ...origin, assets: new Map([...sources, ...assets]) };
}

/** `sameName` says that the stack's folder has the name of the module's. */
export function relocate(given: Origin, sameName: boolean): Relocated {
  const origin = withMentionedSources(given);
  const { project, dir } = origin;
  const root = project.module(dir);
  const modules = moduleTree(project, root).filter((module) => module === root || !module.readOnly);
  const respelled = [
    ...modules.flatMap((module) =>
      module.files.map((file) => ({ path: file.path, ...respellSource(origin, module, file) })),
    ),
    ...root.variableFiles.map((path) => ({ path, ...respellVariables(origin, root, path) })),
  ];
  const called = new Set(modules.filter((module) => module !== root).map((module) => module.dir));
  // A called module's `a.tofu` hides its `a.tf` from OpenTofu, but Terraform reads that.
  const asTheyAre = [...project.files].filter(([path]) =>
    dirOf(path) === dir
      ? fileKind(path) === "lock"
      : called.has(dirOf(path)) && fileKind(path) === "configuration",
  );
  const sources = new Map([
    ...asTheyAre.map(([path, text]) => [placeOf(origin, path), text] as const),
    ...respelled.map(({ path, text }) => [placeOf(origin, path), text] as const),
  ]);
  const moved = openProject(sources, project);
  // Terraform would load the module's own configuration a second time.
  const carried = new Map(
    [...origin.assets].filter(([path]) => dirOf(path) !== dir || fileKind(path) !== "configuration"),
  );
  return {
    project: moved,
    assets: new Map([...carried].map(([path, asset]) => [placeOf(origin, path), asset])),
    gaps: [
      ...respelled.flatMap(({ gaps }) => gaps),
      ...modules.flatMap((module) => [
        ...placeGaps(origin, module, sameName),
        ...missingModules(project, module),
        ...listingGaps(project, root, module),
      ]),
      ...missingFiles(origin, carried),
      ...strayPaths(origin, moved),
    ],
  };
}
