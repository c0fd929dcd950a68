import type { Span } from "../../hcl/ast";
import { EMPTY_SCOPE } from "../../hcl/walk";
import type { Diagnostic } from "../diagnostic";
import { evaluate, UNKNOWN_RESULT } from "../eval/evaluate";
import { resolverFor } from "../eval/evaluator";
import { Mismatch } from "../eval/fault";
import type { Resolver } from "../eval/scope";
import { type Assignment, assignedValues, automaticFilesOf, variableFileOf } from "../eval/variable-files";
import { acceptedValue, assumedResult } from "../eval/variables";
import { inputsSchemaOf, variableOf } from "../language/variables";
import { isJsonFile } from "../module-files";
import type { Module, Project } from "../types";
import { describeMismatch, placeOfPart } from "./body/value-findings";
import { didYouMean, nameSpan, nearest } from "./spelling";
import { usesIn } from "./traversals";
import { failedValidations } from "./validations";

type Problem = Pick<Diagnostic, "summary" | "detail" | "span" | "path">;

function checkAssignment({ name, value, span }: Assignment, module: Module, others: Resolver): Problem[] {
  const path = [name];
  const block = module.byAddress.get(`var.${name}`);
  if (!block) {
    const { attributes, open } = inputsSchemaOf(module);
    const detail = `This module has no variable "${name}".${didYouMean(nearest(name, attributes.keys()))}`;
    return open
      ? []
      : [{ summary: "Value for undeclared variable", detail, span: nameSpan(span.start, name), path }];
  }
  const { free, calls } = usesIn(value, EMPTY_SCOPE);
  if (free.length + calls.length > 0) {
    const detail = `"${name}" must be written out; a variable file can't refer to anything or call a function.`;
    return [{ summary: "Variables not allowed", detail, span: value, path }];
  }
  const summary = `Invalid value for variable "${name}"`;
  const result = evaluate(value);
  if (result.fault) return [{ summary, detail: result.fault.detail, span: value, path }];
  const accepted = acceptedValue(variableOf(module, block), result.value);
  if (accepted instanceof Mismatch) {
    const attribute = { kind: "attribute", name, value, ...span } as const;
    return [
      {
        summary,
        detail: describeMismatch(name, accepted),
        ...placeOfPart({ attribute, path }, accepted.path),
      },
    ];
  }
  const messages = failedValidations(module, block, { ...result, value: accepted }, others);
  return messages.map((detail) => ({ summary, detail, span: value, path }));
}

function plain({ start, end }: Span): Span {
  return { start, end };
}

/** `terraform validate` reads no variable file, so all of these are warnings. */
export function checkVariableFile(project: Project, module: Module, file: string): Diagnostic[] {
  const { assignments, errors } = variableFileOf(project, file);
  const automatic = automaticFilesOf(module);
  const assigned = assignedValues(project, automatic.includes(file) ? automatic : [...automatic, file]);
  const others = resolverFor(module, (block) =>
    block.kind === "variable" ? assumedResult(module, block, assigned) : UNKNOWN_RESULT,
  );
  const problems: Problem[] = [
    ...errors.map(({ summary, detail, ...span }) => ({ summary, detail, span })),
    ...assignments.flatMap((assignment) =>
      checkAssignment(assignment, module, others).map((problem) =>
        isJsonFile(file) ? { ...problem, span: assignment.span } : problem,
      ),
    ),
  ];
  return problems.map((problem) => ({ ...problem, severity: "warning", file, span: plain(problem.span) }));
}
