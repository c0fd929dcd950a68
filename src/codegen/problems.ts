import type { Diagnostic } from "../checks/diagnostics/diagnostic";
import type { SyntaxFile } from "../hcl/ast";
import { indexLines, type LineIndex } from "../hcl/lines";
import { memoize } from "../terraform/cache";
import { headerSpan, type Location, locate } from "../terraform/locate";
import { dirOf } from "../terraform/paths";
import type { Block, Module, Project } from "../terraform/types";

/** Something that an export leaves out, or that won't mean what it should. */
export interface ExportProblem extends Location {
  readonly line: number;
  readonly message: string;
}

const lineIndexes = memoize((_: Project) => new Map<string, LineIndex>());

export function problemAt(project: Project, { file, span }: Location, message: string): ExportProblem {
  const lines = lineIndexes(project).get(file) ?? indexLines(project.files.get(file) ?? "");
  lineIndexes(project).set(file, lines);
  return { file, span, line: lines.positionAt(span.start).line, message };
}

/** A problem at a span of a block, or else at its header. */
export function blockProblem(
  project: Project,
  block: Block,
  message: string,
  span = headerSpan(block),
): ExportProblem {
  return problemAt(project, locate(project.module(dirOf(block.file)), block, span), message);
}

export function problemText({ file, line, message }: ExportProblem): string {
  return `${file}:${line}: ${message}`;
}

/** The errors that an export carries over as they are. It names the unreadable files itself. */
export function errorsIn(project: Project, diagnostics: readonly Diagnostic[]): ExportProblem[] {
  return diagnostics
    .filter(({ severity, code }) => severity === "error" && code !== "file/unreadable")
    .map((error) => problemAt(project, error, `${error.summary}. ${error.detail}`));
}

/** Values that their variables refuse. `terraform validate` lets these pass, and a plan doesn't. */
export function invalidInputsIn(project: Project, diagnostics: readonly Diagnostic[]): ExportProblem[] {
  return diagnostics
    .filter(({ severity }) => severity === "warning")
    .filter(({ code }) => code === "variable/failed-validation" || code === "variable/invalid-value")
    .map((input) => problemAt(project, input, `${input.summary}. ${input.detail}`));
}

export function syntaxErrorTexts(project: Project, file: string, errors: SyntaxFile["errors"]): string[] {
  return errors.map((error) =>
    problemText(problemAt(project, { file, span: error }, `${error.summary}. ${error.detail}`)),
  );
}

export function syntaxErrorsIn(project: Project, { files }: Module): string[] {
  return files.flatMap(({ path, syntax }) => syntaxErrorTexts(project, path, syntax.errors));
}
