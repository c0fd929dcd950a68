import type { CtyType } from "../../schema/types";
import { memoize } from "../../terraform/cache";
import { resultOf, UNKNOWN_RESULT } from "../../terraform/eval/evaluate";
import { resolverFor } from "../../terraform/eval/evaluator";
import type { Repetition } from "../../terraform/eval/repetition";
import type { Resolver, Result } from "../../terraform/eval/scope";
import { unsetResult } from "../../terraform/eval/variables";
import { variableOf } from "../../terraform/language/variables";
import type { Block, Module } from "../../terraform/types";
import { unknown } from "../../terraform/values/value";
import type { Diagnostic } from "../diagnostics/diagnostic";
import { type CheckContext, type BlockInfo, blockInfosIn } from "./block-info";

/** Finds what no block shows by itself. It runs in full after every edit, so it caches what is costly. */
export type ModuleCheck = (context: CheckContext) => Diagnostic[];

/** What one run of the checks knows of the module as a whole. */
export interface ModuleContext extends CheckContext {
  readonly infoOf: (block: Block) => BlockInfo;
  /** Values as `terraform validate` sees them: every variable is unknown. */
  readonly strict: Resolver;
}

export function moduleContextOf(context: CheckContext): ModuleContext {
  const { module } = context;
  const infoOf = blockInfosIn(context);
  const strict = resolverFor(module, (block) => strictResult(module, block, infoOf(block)));
  return { ...context, infoOf, strict };
}

function strictResult(
  module: Module,
  block: Block,
  { calledModule, repetition, versions }: BlockInfo,
): Result {
  if (block.kind === "variable") return unsetResult(variableOf(module, block));
  if (calledModule) return callResults(calledModule)[repetition ?? "single"];
  // Terraform gives a repeated resource no type at all until it makes a plan.
  return (!repetition && versions?.instance) || UNKNOWN_RESULT;
}

function hasSyntaxErrors(module: Module): boolean {
  return module.files.some((file) => file.syntax.errors.length > 0);
}

/** Undefined when a syntax error may be hiding some. */
export const outputNamesOf = memoize((module: Module): readonly string[] | undefined =>
  hasSyntaxErrors(module)
    ? undefined
    : [...module.byAddress.values()].flatMap((block) => (block.kind === "output" ? [block.name] : [])),
);

const callResults = memoize((calledModule: Module): Readonly<Record<Repetition | "single", Result>> => {
  const names = outputNamesOf(calledModule);
  const type: CtyType = names
    ? ["object", Object.fromEntries(names.map((name) => [name, "dynamic"]))]
    : "dynamic";
  return {
    single: resultOf(unknown(type)),
    count: resultOf(unknown(["list", type])),
    for_each: resultOf(unknown(["map", type])),
  };
});
