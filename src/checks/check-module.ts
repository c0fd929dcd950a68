import type { Block } from "../terraform/types";
import { SharedBudget } from "../terraform/values/budget";
import { MODULE_CHECKS } from "./all-checks";
import { checkBlock } from "./check-block";
import type { CheckContext } from "./context/block-info";
import { moduleContextOf } from "./context/module-context";
import { areUnchanged, cachedQueries, type Dependency, type RunQuery, tracked } from "./context/query-cache";
import type { Diagnostic } from "./diagnostics/diagnostic";
import { diagnosticOf, type Finding } from "./diagnostics/finding";

interface CacheEntry {
  readonly dependencies: readonly Dependency[];
  readonly findings: readonly Finding[];
}

const cache = new WeakMap<Block, CacheEntry>();

/** A block is checked again only when it, or the result of a query that its checks ran, has changed. */
function findingsOf(block: Block, query: RunQuery): readonly Finding[] {
  const cached = cache.get(block);
  if (cached && areUnchanged(cached.dependencies, query)) return cached.findings;
  const dependencies: Dependency[] = [];
  const findings = checkBlock(block, tracked(query, dependencies));
  cache.set(block, { dependencies, findings });
  return findings;
}

export function queriesFor(context: CheckContext): RunQuery {
  return cachedQueries(moduleContextOf(context));
}

/** Everything that is wrong with the text of one module, in the order of its files. */
export function checkModule(context: CheckContext, query: RunQuery = queriesFor(context)): Diagnostic[] {
  return new SharedBudget().during(() => diagnosticsOf(context, query));
}

function diagnosticsOf(context: CheckContext, query: RunQuery): Diagnostic[] {
  const { module } = context;
  const diagnostics: Diagnostic[] = [];
  for (const block of module.blocks) {
    // A damaged block's tree is that of older text.
    if (block.damaged) continue;
    for (const finding of findingsOf(block, query)) diagnostics.push(diagnosticOf(module, block, finding));
  }
  return inFileOrder([...diagnostics, ...MODULE_CHECKS.flatMap((check) => check(context))]);
}

export function inFileOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted((a, b) =>
    a.file === b.file ? a.span.start - b.span.start : a.file < b.file ? -1 : 1,
  );
}
