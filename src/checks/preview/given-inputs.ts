import { resultOf } from "../../terraform/eval/evaluate";
import { locatePath } from "../../terraform/locate";
import type { Preview } from "../../terraform/preview/preview";
import { hasSensitive } from "../../terraform/values/marks";
import { describeMismatch } from "../body/value-findings";
import { failedValidations } from "../context/validations";
import type { Diagnostic } from "../diagnostics/diagnostic";
import { checkVariableFile } from "../module/variable-files";

/** Checks the inputs that the checks of the root's own folder don't see: variable files from elsewhere, `--var` and `TF_VAR_`. */
export function checkGivenInputs({ inputs, root: instance }: Preview): Diagnostic[] {
  const { project, dir, variables = [] } = inputs;
  const root = project.module(dir);
  const named = new Set(variables.flatMap((given) => (given.kind === "text" ? given.name : [])));
  const fromEnvironment = [...(inputs.environmentVariables ?? [])].flatMap(([name, text]) =>
    named.has(name) ? [] : ({ kind: "text", name, text } as const),
  );
  return [...fromEnvironment, ...variables].flatMap((given): Diagnostic[] => {
    if (given.kind === "file")
      return root.variableFiles.includes(given.path) ? [] : checkVariableFile(project, root, given.path);
    const block = root.byAddress.get(`var.${given.name}`);
    if (!block || instance.context.rootVariable(given.name)?.kind !== "text") return [];
    const { value, problem } = instance.valueOf(block.address);
    const details =
      problem?.kind === "mismatch"
        ? [describeMismatch(given.name, problem.mismatch)]
        : failedValidations(root, block, resultOf(value, hasSensitive(value)));
    return details.map((detail) => ({
      severity: "warning",
      code: problem ? "variable/invalid-value" : "variable/failed-validation",
      summary: `Invalid value for variable "${given.name}"`,
      detail: `${detail} The value was given with ${named.has(given.name) ? "--var" : `TF_VAR_${given.name}`}.`,
      ...locatePath(root, block, []),
      blockId: block.id,
      path: [],
    }));
  });
}
