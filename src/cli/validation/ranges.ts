import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import { indexLines, type LineAndColumn, type LineIndex } from "../../hcl/lines";
import type { Report } from "./report";

export interface LocatedDiagnostic {
  readonly diagnostic: Diagnostic;
  readonly start: LineAndColumn;
  readonly end: LineAndColumn;
  readonly lines: LineIndex;
}

/** Each diagnostic with its lines and columns. */
export function placed({ files, diagnostics }: Report): LocatedDiagnostic[] {
  const indexes = new Map<string, LineIndex>();
  return diagnostics.map((diagnostic) => {
    const { file, span } = diagnostic;
    const lines = indexes.get(file) ?? indexLines(files.get(file) ?? "");
    indexes.set(file, lines);
    return { diagnostic, start: lines.positionAt(span.start), end: lines.positionAt(span.end), lines };
  });
}
