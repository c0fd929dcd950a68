import type { Diagnostic } from "../../../checks/diagnostics/diagnostic";
import type { Badge } from "../../../diagram/architecture/model/types";
import {
  blockAddressOf,
  elementsById,
  type Model,
  type Source,
  sourcesAt,
} from "../../../diagram/services/sources";
import { pushTo } from "../../../terraform/cache";
import { problemsOfCalledBlock } from "../../state/called-diagnostics";
import type { CheckResult } from "../../state/diagnostics";
import { isNeeded } from "../../state/needed";

/** Returns a function that gives the problems of a block in one instance of its module. */
export function problemFinder({ all, inCalls }: CheckResult): (source: Source) => readonly Diagnostic[] {
  const byBlock = new Map<string | undefined, Diagnostic[]>();
  for (const diagnostic of all) pushTo(byBlock, diagnostic.blockId, diagnostic);
  const inCallsByBlock = new Map<string | undefined, (typeof inCalls)[number][]>();
  for (const called of inCalls) pushTo(inCallsByBlock, called.diagnostic.blockId, called);
  return ({ module, block }) =>
    module.call
      ? problemsOfCalledBlock(inCallsByBlock.get(block.id) ?? [], module, block)
      : (byBlock.get(block.id) ?? []);
}

/** For each node and box with problems in its blocks or their parts, how many. Fields yet to fill in are grey. */
export function badgesOf(model: Model, checked: CheckResult): Map<string, Badge[]> {
  const badges = new Map<string, Badge[]>();
  if (checked.all.length === 0) return badges;
  const problemsOf = problemFinder(checked);
  for (const { id, instances, parts } of elementsById(model.architecture).values()) {
    const blocks = new Map(
      sourcesAt(model, [...instances, ...parts]).map((each) => [blockAddressOf(each), each]),
    );
    const problems = [...new Set([...blocks.values()].flatMap(problemsOf))];
    const errors = problems.filter(({ severity }) => severity === "error");
    const warnings = problems.length - errors.length;
    if (errors.length > 0)
      pushTo(badges, id, { tone: errors.every(isNeeded) ? "neutral" : "error", count: errors.length });
    if (warnings > 0) pushTo(badges, id, { tone: "warning", count: warnings });
  }
  return badges;
}
