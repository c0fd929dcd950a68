import { DATA_SOURCES } from "../cloud/data-sources";
import type { SchemaStore } from "../schema/store";
import { isAutomaticFile } from "../terraform/eval/variable-files";
import { fileKind, MODULE_MANIFEST, type UnreadableFile } from "../terraform/file-kinds";
import { locatePath } from "../terraform/locate";
import { isLocalSource, sourceOf } from "../terraform/module-calls";
import { callsIn, moduleTree } from "../terraform/module-tree";
import { dirOf, joinPath } from "../terraform/paths";
import { Preview } from "../terraform/preview/preview";
import type { Block, Module, Project } from "../terraform/types";
import { checkModule, inFileOrder, queriesFor } from "./check-module";
import { type CalledDiagnostic, checkPreview } from "./check-preview";
import type { Diagnostic } from "./diagnostics/diagnostic";
import { type Unchecked, uncheckedIn } from "./unchecked";

/** A root module, and what reading its folders from a disk has shown beyond their text. */
export interface Configuration {
  readonly project: Project;
  readonly root: Module;
  readonly schemas: SchemaStore;
  readonly unreadable?: readonly UnreadableFile[] | undefined;
  /** Module folders that surely don't exist. Any other may just not have been opened with the project. */
  readonly missingDirs?: readonly string[] | undefined;
  /** The root's preview, with the inputs to check it with. Without one, variables are as Terraform finds them unasked. */
  readonly preview?: Preview | undefined;
}

export interface ConfigurationCheck {
  /** Each problem once, for lists and counts. */
  readonly diagnostics: readonly Diagnostic[];
  /** The same by module, but with a cycle on each of its blocks, for marking cards and code. */
  readonly byModule: ReadonlyMap<Module, readonly Diagnostic[]>;
  /** Those of called modules, for marking what is drawn inside one call. */
  readonly inCalls: readonly CalledDiagnostic[];
  readonly unchecked: readonly Unchecked[];
}

/** Checks a root module and every module that it calls. The page, the command line and the exports all use this. */
export function checkConfiguration(configuration: Configuration): ConfigurationCheck {
  const { project, root, schemas } = configuration;
  const modules = moduleTree(project, root);
  const contexts = modules.map((module) => ({ project, module, schemas, root, called: module !== root }));
  const unreadable = unreadableFiles(configuration, modules);
  // What an unreadable file declares would show as undeclared everywhere else.
  const incomplete = new Set(
    unreadable.flatMap(({ file }) => (fileKind(file) === "configuration" ? [dirOf(file)] : [])),
  );
  const queries = new Map(contexts.map((context) => [context.module, queriesFor(context)]));
  const inText = new Map(
    contexts.map((context) => {
      const { module } = context;
      const found = [
        ...missingFolders(configuration, module),
        ...checkModule(context, queries.get(module)),
      ].filter(({ code }) => code !== "reference/undeclared" || !incomplete.has(module.dir));
      return [module, module.readOnly && module !== root ? errorsOnly(found) : found];
    }),
  );
  const known = [...unreadable, ...[...inText.values()].flatMap(withCyclesOnce)];
  const preview =
    configuration.preview ??
    new Preview({ project, dir: root.dir, schemas, dataSources: DATA_SOURCES, assumesWorkspace: true });
  const { listed, byDir, inCalls } = checkPreview(preview, queries, known);
  const byModule = new Map(
    [...inText].map(([module, found]) => [module, inFileOrder([...found, ...(byDir.get(module.dir) ?? [])])]),
  );
  const diagnostics = [...known, ...inFileOrder(listed)];
  const inCalledText = [...inText].flatMap(([module, found]) =>
    module === root ? [] : found.map((diagnostic) => ({ diagnostic })),
  );
  return { diagnostics, byModule, inCalls: [...inCalledText, ...inCalls], unchecked: uncheckedIn(contexts) };
}

/** Nothing in an installed module is the user's to fix, so only what stops Terraform is worth saying. */
function errorsOnly(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.flatMap((each) => (each.severity === "error" ? [{ ...each, fixes: undefined }] : []));
}

function withCyclesOnce(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const seen = new Set<string>();
  return diagnostics.filter(
    ({ code, detail }) => code !== "reference/cycle" || (!seen.has(detail) && seen.add(detail)),
  );
}

function localDirOf(project: Project, call: Block): string | undefined {
  const source = sourceOf(project, call) ?? "";
  return isLocalSource(source) ? joinPath(dirOf(call.file), source.replaceAll("\\", "/")) : undefined;
}

function missingFolders({ project, missingDirs = [] }: Configuration, module: Module): Diagnostic[] {
  return callsIn(module).flatMap((call): Diagnostic[] => {
    const dir = localDirOf(project, call);
    if (dir === undefined || project.called(call).found || !missingDirs.includes(dir)) return [];
    return [
      {
        severity: "error",
        code: "module/missing-directory",
        summary: "Unreadable module directory",
        detail: `There is no folder ${sourceOf(project, call)}.`,
        ...locatePath(module, call, ["source"]),
        blockId: call.id,
        path: ["source"],
      },
    ];
  });
}

/** Those that Terraform would read for this root. The project may hold other roots too. */
function unreadableFiles(
  { project, root, unreadable = [] }: Configuration,
  modules: readonly Module[],
): Diagnostic[] {
  if (unreadable.length === 0) return [];
  const dirs = new Set(
    modules.flatMap((module) => [module.dir, ...callsIn(module).map((call) => localDirOf(project, call))]),
  );
  return unreadable.flatMap(({ path, reason }): Diagnostic[] => {
    const kind = fileKind(path);
    const isOwn =
      kind === "configuration"
        ? dirs.has(dirOf(path))
        : kind === "variables" || kind === "lock"
          ? dirOf(path) === root.dir
          : dirs.has(path) || path === joinPath(root.dir, MODULE_MANIFEST);
    if (!isOwn) return [];
    // Terraform reads any other variable file only if it is named on its command line.
    const severity = kind !== "variables" || isAutomaticFile(path) ? "error" : "warning";
    const span = { start: 0, end: 0 };
    return [
      { severity, code: "file/unreadable", summary: "Failed to read file", detail: reason, file: path, span },
    ];
  });
}

/** The problems in the module that a call leads to, and in the modules below that. */
export function diagnosticsInside(
  project: Project,
  call: Block,
  diagnostics: readonly Diagnostic[],
): Diagnostic[] {
  const called = project.called(call);
  if (!called.found) return [];
  const dirs = new Set(moduleTree(project, called.module).map(({ dir }) => dir));
  dirs.delete(dirOf(call.file));
  return diagnostics.filter(({ file }) => dirs.has(dirOf(file)));
}
