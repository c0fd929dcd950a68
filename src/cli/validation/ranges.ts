import { indexLines, type LineIndex, type Position } from "../../hcl/lines";
import type { Diagnostic } from "../../checks/diagnostic";
import type { Report } from "./report";

export interface Placed {
  readonly diagnostic: Diagnostic;
  readonly start: Position;
  readonly end: Position;
  readonly lines: LineIndex;
}

/** Each diagnostic with its lines and columns. */
export function placed({ files, diagnostics }: Report): Placed[] {
  const indexes = new Map<string, LineIndex>();
  return diagnostics.map((diagnostic) => {
    const { file, span } = diagnostic;
    const lines = indexes.get(file) ?? indexLines(files.get(file) ?? "");
    indexes.set(file, lines);
    return { diagnostic, start: lines.positionAt(span.start), end: lines.positionAt(span.end), lines };
  });
}
