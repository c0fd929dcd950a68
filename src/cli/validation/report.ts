import { checkConfiguration } from "../../checks/check-configuration";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import type { Unchecked } from "../../checks/unchecked";
import { indexLines, type LineAndColumn, type LineIndex } from "../../hcl/lines";
import { InputError } from "../../io/input-error";
import { NO_SCHEMAS } from "../../schema/store";
import type { SchemaSource } from "../../schema/types";
import { fileKind } from "../../terraform/file-kinds";
import { moduleTree } from "../../terraform/module-tree";
import { dirOf } from "../../terraform/paths";
import { Preview } from "../../terraform/preview/preview";
import type { PreviewInputs } from "../../terraform/preview/types";
import { loadUntilDone, missingSchemasUnder } from "../../terraform/providers/lookup";
import { type InputOptions, previewInputs } from "../folder/preview-inputs";
import type { FolderContents } from "../folder/read-project";

export interface Report {
  readonly files: ReadonlyMap<string, string>;
  readonly diagnostics: readonly Diagnostic[];
  readonly unchecked: readonly Unchecked[];
}

/** Each root, and each module that nothing calls. A folder whose only files can't be read counts too. */
async function foldersIn(
  inputs: Omit<PreviewInputs, "schemas">,
  { unreadable }: FolderContents,
): Promise<string[]> {
  const { foldersToCheck, repositoryOf } = await import("../../terraform/repository/repository");
  const { project } = inputs;
  const roots = foldersToCheck(repositoryOf(project, inputs));
  const reached = new Set(
    roots.flatMap((dir) => moduleTree(project, project.module(dir)).map((module) => module.dir)),
  );
  const damaged = unreadable.flatMap(({ path }) => (fileKind(path) === "configuration" ? dirOf(path) : []));
  return [
    ...new Set([...roots, ...[...project.dirs(), ...damaged].filter((dir) => !reached.has(dir))]),
  ].sort();
}

/** A module that several roots call is reported once. */
function merged(results: readonly Omit<Report, "files">[]): Omit<Report, "files"> {
  const [first, second] = results;
  if (first && !second) return first;
  const keyOf = ({ file, span, code, detail }: Diagnostic): string =>
    JSON.stringify([file, span.start, code, detail]);
  const diagnostics = new Map(
    results.flatMap((result) => result.diagnostics.map((each) => [keyOf(each), each] as const)),
  );
  const unchecked = new Map<string, Unchecked>();
  for (const each of results.flatMap((result) => result.unchecked)) {
    const key = `${each.kind} ${each.source}`;
    unchecked.set(key, { ...each, addresses: [...(unchecked.get(key)?.addresses ?? []), ...each.addresses] });
  }
  return { diagnostics: [...diagnostics.values()], unchecked: [...unchecked.values()] };
}

/** Checks a folder's module and the modules that it calls or, if its whole tree was read, every module in that. */
export async function validateFolder(
  folder: FolderContents,
  source: SchemaSource,
  given: Partial<InputOptions> = {},
): Promise<Report> {
  const { unreadable, missingDirs, wholeTree } = folder;
  const inputs = previewInputs(folder, given);
  const { project } = inputs;
  const roots = (wholeTree ? await foldersIn(inputs, folder) : [""]).map((dir) => project.module(dir));
  if (roots.every(({ files }) => files.length === 0) && unreadable.length === 0)
    throw new InputError(`There are no Terraform files in ${wholeTree ? "or below " : ""}${folder.root}.`);
  const schemas = await loadUntilDone(source, NO_SCHEMAS, (known) =>
    roots.flatMap((root) => missingSchemasUnder(project, root, known)),
  );
  const results = roots.map((root) => {
    const preview = new Preview({ ...inputs, schemas, dir: root.dir, assumesWorkspace: true }, "once");
    const { diagnostics, unchecked } = checkConfiguration({
      project,
      root,
      schemas,
      unreadable,
      missingDirs,
      preview,
    });
    return { diagnostics, unchecked };
  });
  return { files: project.files, ...merged(results) };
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
