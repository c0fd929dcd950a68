/** How many problems each folder of a tree has, from the checks of its roots. */
import { dirOf } from "../terraform/paths";
import type { Project } from "../terraform/types";
import type { Diagnostic } from "./diagnostics/diagnostic";

export interface ProblemCount {
  readonly errors: number;
  readonly warnings: number;
}

/**
 * A problem that several roots find in a module counts once. One in a variable file or an installed module
 * counts for the root. The result has every folder that had any.
 */
export function problemCounts(
  project: Project,
  byRoot: Iterable<readonly [root: string, diagnostics: readonly Diagnostic[]]>,
): Map<string, ProblemCount> {
  const folders = new Set(project.dirs());
  const seen = new Set<string>();
  const counts = new Map<string, ProblemCount>();
  for (const [root, diagnostics] of byRoot) {
    const found = new Set<string>();
    for (const { file, span, code, severity } of diagnostics) {
      const dir = folders.has(dirOf(file)) ? dirOf(file) : root;
      const key = JSON.stringify([dir, file, span.start, code, severity]);
      if (seen.has(key)) continue;
      found.add(key);
      const { errors = 0, warnings = 0 } = counts.get(dir) ?? {};
      counts.set(
        dir,
        severity === "error" ? { errors: errors + 1, warnings } : { errors, warnings: warnings + 1 },
      );
    }
    for (const key of found) seen.add(key);
  }
  return counts;
}
