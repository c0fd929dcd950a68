import type { CtyType } from "../../schema/types";
import { memoize } from "../../terraform/cache";
import { resultOf, UNKNOWN_RESULT } from "../../terraform/eval/evaluate";
import { resolverFor } from "../../terraform/eval/evaluator";
import type { Repetition } from "../../terraform/eval/repetition";
import type { Resolver, Result } from "../../terraform/eval/scope";
import { assignedValues, automaticFilesOf } from "../../terraform/eval/variable-files";
import { assuming, unsetResult } from "../../terraform/eval/variables";
import { variableOf } from "../../terraform/language/variables";
import type { Block, Module } from "../../terraform/types";
import { unknown } from "../../terraform/values/value";
import { type CheckContext, type Setting, settingsIn } from "./block-info";

/** What one run of the checks knows of the module as a whole. */
export interface Survey extends CheckContext {
  readonly setting: (block: Block) => Setting;
  /** Values as `terraform validate` sees them: every variable is unknown. */
  readonly strict: Resolver;
  /** Values with each variable at its default, or as the automatic variable files set it. */
  readonly assumed: Resolver;
}

export function surveyOf(context: CheckContext): Survey {
  const { project, module } = context;
  const setting = settingsIn(context);
  const strict = resolverFor(module, (block) => strictResult(module, block, setting(block)));
  if (context.called) return { ...context, setting, strict, assumed: strict };
  const assigned = assignedValues(project, automaticFilesOf(module));
  return { ...context, setting, strict, assumed: assuming(module, assigned, strict) };
}

function strictResult(module: Module, block: Block, { child, repetition, versions }: Setting): Result {
  if (block.kind === "variable") return unsetResult(variableOf(module, block));
  if (child) return callResults(child)[repetition ?? "single"];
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

const callResults = memoize((child: Module): Readonly<Record<Repetition | "single", Result>> => {
  const names = outputNamesOf(child);
  const type: CtyType = names
    ? ["object", Object.fromEntries(names.map((name) => [name, "dynamic"]))]
    : "dynamic";
  return {
    single: resultOf(unknown(type)),
    count: resultOf(unknown(["list", type])),
    for_each: resultOf(unknown(["map", type])),
  };
});
