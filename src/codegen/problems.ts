import type { Diagnostic } from "../checks/diagnostics/diagnostic";
import { indexLines, type LineIndex } from "../hcl/lines";
import { memoize } from "../terraform/cache";
import { headerSpan, type Location, locate } from "../terraform/locate";
import { dirOf } from "../terraform/paths";
import type { Block, Project } from "../terraform/types";

/** Something that an export leaves out, or that won't mean what it should. */
export interface Gap extends Location {
  readonly line: number;
  readonly message: string;
}

const lineIndexes = memoize((_: Project) => new Map<string, LineIndex>());

export function gapAt(project: Project, { file, span }: Location, message: string): Gap {
  const lines = lineIndexes(project).get(file) ?? indexLines(project.files.get(file) ?? "");
  lineIndexes(project).set(file, lines);
  return { file, span, line: lines.positionAt(span.start).line, message };
}

/** A gap at a span of a block, or else at its header. */
export function blockGap(project: Project, block: Block, message: string, span = headerSpan(block)): Gap {
  return gapAt(project, locate(project.module(dirOf(block.file)), block, span), message);
}

export function gapText({ file, line, message }: Gap): string {
  return `${file}:${line}: ${message}`;
}

/** The errors that an export carries over as they are. */
export function errorsIn(project: Project, diagnostics: readonly Diagnostic[]): Gap[] {
  return diagnostics
    .filter(({ severity }) => severity === "error")
    .map((error) => gapAt(project, error, `${error.summary}. ${error.detail}`));
}
