import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkModule } from "../../checks/check-module";
import type { CheckContext } from "../../checks/context/block-info";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import { type Unchecked, uncheckedIn } from "../../checks/unchecked";
import { indexLines, type LineAndColumn, type LineIndex } from "../../hcl/lines";
import { encodingWarning } from "../../io/encoding";
import { InputError } from "../../io/input-error";
import type { SchemaSource } from "../../schema/types";
import { isAutomaticFile } from "../../terraform/eval/variable-files";
import { fileKind } from "../../terraform/file-kinds";
import { locatePath } from "../../terraform/locate";
import { isLocalSource, sourceOf } from "../../terraform/module-calls";
import { callsIn, moduleTree } from "../../terraform/module-tree";
import { dirOf } from "../../terraform/paths";
import { openProject } from "../../terraform/project";
import { loadSchemas } from "../../terraform/providers/lookup";
import type { FolderContents } from "../folder/read-project";

export interface Report {
  readonly files: ReadonlyMap<string, string>;
  readonly diagnostics: readonly Diagnostic[];
  readonly unchecked: readonly Unchecked[];
}

/** Only here is it certain that a folder is missing: the app may have been given part of a tree. */
function missingFolders(root: string, { project, module }: CheckContext): Diagnostic[] {
  return callsIn(module).flatMap((call): Diagnostic[] => {
    const source = sourceOf(project, call) ?? "";
    if (!isLocalSource(source) || existsSync(join(root, module.dir, source.replaceAll("\\", "/")))) return [];
    const detail = `There is no folder ${source}.`;
    return [
      {
        severity: "error",
        code: "module/missing-directory",
        summary: "Unreadable module directory",
        detail,
        ...locatePath(module, call, ["source"]),
      },
    ];
  });
}

/** The app marks every block of a cycle; a listing needs each cycle once. */
function withCyclesOnce(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const seen = new Set<string>();
  return diagnostics.filter(
    ({ code, detail }) => code !== "reference/cycle" || (!seen.has(detail) && seen.add(detail)),
  );
}

/** Terraform reads a variable file only if it is an automatic one, or is named on its command line. */
function isNeeded(path: string): boolean {
  return fileKind(path) !== "variables" || isAutomaticFile(path);
}

function encodingWarnings(files: Report["files"]): Diagnostic[] {
  return [...files].flatMap(([file, text]): Diagnostic[] => {
    const detail = encodingWarning(file, text);
    const span = { start: 0, end: 0 };
    return detail
      ? [{ severity: "warning", code: "file/encoding", summary: "Unusual encoding", detail, file, span }]
      : [];
  });
}

/** Checks a folder's module and the local modules that it calls. */
export async function validateFolder(
  { root, files, unreadable }: FolderContents,
  source: SchemaSource,
): Promise<Report> {
  const project = openProject(files);
  const top = project.module("");
  if (top.files.length === 0 && unreadable.length === 0)
    throw new InputError(`There are no Terraform files in ${root}.`);
  const schemas = await loadSchemas(source, project, "");
  const contexts = moduleTree(project, top)
    .filter((module) => !module.readOnly)
    .map((module) => ({ project, module, schemas, called: module !== top }));
  // What an unreadable file declares would show as undeclared everywhere else.
  const incomplete = new Set(
    unreadable.flatMap(({ path }) => (fileKind(path) === "configuration" ? [dirOf(path)] : [])),
  );
  const isCausedByUnreadable = ({ file, code }: Diagnostic): boolean =>
    incomplete.has(dirOf(file)) && code === "reference/undeclared";
  const diagnostics = [
    ...unreadable.map(({ path, reason }): Diagnostic => {
      return {
        severity: isNeeded(path) ? "error" : "warning",
        code: "file/unreadable",
        summary: "Failed to read file",
        detail: reason,
        file: path,
        span: { start: 0, end: 0 },
      };
    }),
    ...encodingWarnings(files),
    ...contexts.flatMap((context) => [
      ...missingFolders(root, context),
      ...withCyclesOnce(checkModule(context)).filter((diagnostic) => !isCausedByUnreadable(diagnostic)),
    ]),
  ];
  return { files, diagnostics, unchecked: uncheckedIn(contexts) };
}

export function countOf({ diagnostics }: Report, severity: Diagnostic["severity"]): number {
  return diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
}

export interface LocatedDiagnostic {
  readonly diagnostic: Diagnostic;
  readonly start: LineAndColumn;
  readonly end: LineAndColumn;
  readonly lines: LineIndex;
}

/** Each diagnostic with its lines and columns. */
export function withPositions({ files, diagnostics }: Report): LocatedDiagnostic[] {
  const indexes = new Map<string, LineIndex>();
  return diagnostics.map((diagnostic) => {
    const { file, span } = diagnostic;
    const lines = indexes.get(file) ?? indexLines(files.get(file) ?? "");
    indexes.set(file, lines);
    return { diagnostic, start: lines.positionAt(span.start), end: lines.positionAt(span.end), lines };
  });
}
