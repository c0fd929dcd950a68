import { checkConfiguration } from "../../checks/check-configuration";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import type { Unchecked } from "../../checks/unchecked";
import { indexLines, type LineAndColumn, type LineIndex } from "../../hcl/lines";
import { InputError } from "../../io/input-error";
import { NO_SCHEMAS } from "../../schema/store";
import type { SchemaSource } from "../../schema/types";
import { Preview } from "../../terraform/preview/preview";
import { loadUntilDone, missingSchemasUnder } from "../../terraform/providers/lookup";
import { type InputOptions, previewInputs } from "../folder/preview-inputs";
import type { FolderContents } from "../folder/read-project";

export interface Report {
  readonly files: ReadonlyMap<string, string>;
  readonly diagnostics: readonly Diagnostic[];
  readonly unchecked: readonly Unchecked[];
}

/** Checks a folder's module and the modules that it calls. */
export async function validateFolder(
  folder: FolderContents,
  source: SchemaSource,
  given: Partial<InputOptions> = {},
): Promise<Report> {
  const { unreadable, missingDirs } = folder;
  const inputs = previewInputs(folder, given);
  const { project } = inputs;
  const root = project.module("");
  if (root.files.length === 0 && unreadable.length === 0)
    throw new InputError(`There are no Terraform files in ${folder.root}.`);
  const schemas = await loadUntilDone(source, NO_SCHEMAS, (known) =>
    missingSchemasUnder(project, root, known),
  );
  const preview = new Preview({ ...inputs, schemas, assumesWorkspace: true });
  const { diagnostics, unchecked } = checkConfiguration({
    project,
    root,
    schemas,
    unreadable,
    missingDirs,
    preview,
  });
  return { files: project.files, diagnostics, unchecked };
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
