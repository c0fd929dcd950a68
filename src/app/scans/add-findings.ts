import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import { diagnosticOfFinding } from "../../checks/scans/scan-diagnostics";
import { pushTo } from "../../terraform/cache";
import { callsIn, moduleTree } from "../../terraform/module-tree";
import { dirOf } from "../../terraform/paths";
import type { BlockId, Module } from "../../terraform/types";
import type { CheckResult } from "../state/diagnostics";
import type { Scan } from "../state/scans";

const copied = (lists: ReadonlyMap<BlockId, readonly Diagnostic[]>): Map<BlockId, Diagnostic[]> =>
  new Map([...lists].map(([id, list]) => [id, [...list]]));

/** Puts the findings in the checked modules after our own problems, wherever those show. */
export function addFindings(result: CheckResult, scans: readonly Scan[]): CheckResult {
  const { checked, module: open } = result;
  if (!checked || !open || scans.length === 0) return result;
  const { project, root } = checked;
  const dirsUnder = (module: Module): Set<string> =>
    new Set(moduleTree(project, module).map(({ dir }) => dir));
  const dirs = dirsUnder(root);
  const found = scans.flatMap(({ tool, findings }) =>
    findings.flatMap(
      (placed) => (dirs.has(dirOf(placed.file)) && diagnosticOfFinding(project, tool, placed)) || [],
    ),
  );
  const inOpen = found.filter(({ file }) => dirOf(file) === open.dir);
  const [byBlock, byCall] = [copied(result.byBlock), copied(result.byCall)];
  for (const each of inOpen) if (each.blockId) pushTo(byBlock, each.blockId, each);
  for (const call of callsIn(open)) {
    const called = project.called(call);
    const inside = called.found ? dirsUnder(called.module) : undefined;
    for (const each of found) if (inside?.has(dirOf(each.file))) pushTo(byCall, call.id, each);
  }
  const inCalls = found.flatMap((diagnostic) => (dirOf(diagnostic.file) === root.dir ? [] : { diagnostic }));
  return {
    ...result,
    all: [...result.all, ...found],
    diagnostics: [...result.diagnostics, ...inOpen],
    byBlock,
    byCall,
    inCalls: [...result.inCalls, ...inCalls],
  };
}
