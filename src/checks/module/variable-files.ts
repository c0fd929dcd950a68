import { NO_BOUND_NAMES } from "../../hcl/walk";
import { evaluate } from "../../terraform/eval/evaluate";
import type { Resolver } from "../../terraform/eval/scope";
import {
  type Assignment,
  assignedValues,
  automaticFilesOf,
  variableFileOf,
} from "../../terraform/eval/variable-files";
import { acceptedValue, withVariables } from "../../terraform/eval/variables";
import { usesIn } from "../../terraform/language/traversals";
import { inputsSchemaOf, variableOf } from "../../terraform/language/variables";
import { isJsonFile } from "../../terraform/module-files";
import type { Module, Project } from "../../terraform/types";
import { Mismatch } from "../../terraform/values/fault";
import { describeMismatch, locationOfPart } from "../body/value-findings";
import { didYouMean, nameSpan, nearest } from "../diagnostics/spelling";
import { failedValidations } from "../context/validations";
import type { Diagnostic } from "../diagnostics/diagnostic";
import type { ModuleCheck } from "../context/module-context";

interface Problem extends Pick<Diagnostic, "code" | "summary" | "detail" | "span" | "path"> {
  /** The text gives no value at all, as opposed to one that the variable refuses. */
  readonly malformed?: boolean;
}

function checkAssignment({ name, value, span }: Assignment, module: Module, others: Resolver): Problem[] {
  const path = [name];
  const block = module.byAddress.get(`var.${name}`);
  if (!block) {
    const { attributes, open } = inputsSchemaOf(module);
    const detail = `This module has no variable "${name}".${didYouMean(nearest(name, attributes.keys()))}`;
    return open
      ? []
      : [
          {
            code: "variable/undeclared",
            summary: "Value for undeclared variable",
            detail,
            span: nameSpan(span.start, name),
            path,
          },
        ];
  }
  const { free, calls } = usesIn(value, NO_BOUND_NAMES);
  if (free.length + calls.length > 0) {
    const detail = `"${name}" must be written out; a variable file can't refer to anything or call a function.`;
    return [
      {
        code: "argument/not-constant",
        summary: "Variables not allowed",
        detail,
        span: value,
        path,
        malformed: true,
      },
    ];
  }
  const summary = `Invalid value for variable "${name}"`;
  const result = evaluate(value);
  if (result.fault)
    return [
      {
        code: "variable/invalid-value",
        summary,
        detail: result.fault.detail,
        span: value,
        path,
        malformed: true,
      },
    ];
  const accepted = acceptedValue(variableOf(module, block), result.value);
  if (accepted instanceof Mismatch) {
    const attribute = { kind: "attribute", name, value, ...span } as const;
    return [
      {
        code: "variable/invalid-value",
        summary,
        detail: describeMismatch(name, accepted),
        ...locationOfPart({ attribute, path }, accepted.path),
      },
    ];
  }
  const messages = failedValidations(module, block, { ...result, value: accepted }, others);
  return messages.map((detail) => ({
    code: "variable/failed-validation",
    summary,
    detail,
    span: value,
    path,
  }));
}

/**
 * `terraform validate` reads the automatic variable files, but makes no use of their values. So only
 * what keeps one of those from being read is an error.
 */
export function checkVariableFile(project: Project, module: Module, file: string): Diagnostic[] {
  const { assignments, errors } = variableFileOf(project, file);
  const automatic = automaticFilesOf(module);
  const isRead = automatic.includes(file);
  const assigned = assignedValues(project, isRead ? automatic : [...automatic, file]);
  const others = withVariables(module, assigned);
  const syntax = errors.map(({ summary, detail, start, end }): Diagnostic => {
    return {
      severity: isRead ? "error" : "warning",
      code: "file/syntax",
      summary,
      detail,
      file,
      span: { start, end },
    };
  });
  const values = assignments.flatMap((assignment) =>
    checkAssignment(assignment, module, others).map(({ malformed, ...problem }): Diagnostic => {
      const { start, end } = isJsonFile(file) ? assignment.span : problem.span;
      return { ...problem, severity: isRead && malformed ? "error" : "warning", file, span: { start, end } };
    }),
  );
  return [...syntax, ...values];
}

export const checkVariableFiles: ModuleCheck = ({ project, module, called }) =>
  called ? [] : module.variableFiles.flatMap((file) => checkVariableFile(project, module, file));
