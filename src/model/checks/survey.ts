import type { SchemaStore } from "../../schema/store";
import type { CtyType } from "../../schema/types";
import { memoize } from "../cache";
import { resultOf, UNKNOWN_RESULT } from "../eval/evaluate";
import { resolverFor } from "../eval/evaluator";
import type { Repetition } from "../eval/repetition";
import type { Resolver, Result } from "../eval/scope";
import { unknown } from "../eval/value";
import { assignedValues, automaticFilesOf } from "../eval/variable-files";
import { assumedResult, unsetResult } from "../eval/variables";
import { variableOf } from "../language/variables";
import { effectiveAttribute } from "../overrides";
import { schemaOf } from "../providers/lookup";
import type { Block, Module, Project } from "../types";
import { versionsOf } from "./provided-type";

export interface CheckContext {
  readonly project: Project;
  readonly module: Module;
  readonly schemas: SchemaStore;
  /** The module is checked as part of its caller, so its variables' defaults may not apply. */
  readonly called?: boolean | undefined;
}

/** What one run of the checks knows of the module as a whole. */
export interface Survey extends CheckContext {
  /** Values as `terraform validate` sees them: every variable is unknown. */
  readonly strict: Resolver;
  /** Values with each variable at its default, or as the automatic variable files set it. */
  readonly assumed: Resolver;
}

export function surveyOf(context: CheckContext): Survey {
  const { project, module } = context;
  const strict = resolverFor(module, (block) => strictResult(context, block));
  if (context.called) return { ...context, strict, assumed: strict };
  const assigned = assignedValues(project, automaticFilesOf(module));
  const assumed = resolverFor(module, (block) =>
    block.kind === "variable" ? assumedResult(module, block, assigned) : strict(block.address),
  );
  return { ...context, strict, assumed };
}

const REPETITIONS: readonly Repetition[] = ["count", "for_each"];

export function repetitionOf(module: Module, block: Block): Repetition | undefined {
  return REPETITIONS.find((name) => effectiveAttribute(module, block, name));
}

function strictResult({ project, module, schemas }: CheckContext, block: Block): Result {
  if (block.kind === "variable") return unsetResult(variableOf(module, block));
  const repetition = repetitionOf(module, block);
  if (block.kind === "module") {
    const called = project.called(block);
    return called.found ? callResults(called.module)[repetition ?? "single"] : UNKNOWN_RESULT;
  }
  // Terraform gives a repeated resource no type at all until it makes a plan.
  if (repetition) return UNKNOWN_RESULT;
  return versionsOf(schemaOf(project, module, block, schemas), schemas)?.instance ?? UNKNOWN_RESULT;
}

export function hasSyntaxErrors(module: Module): boolean {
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
