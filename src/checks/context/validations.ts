import { attributeOf, blocksOf } from "../../hcl/path";
import { memoize } from "../../terraform/cache";
import { evaluate, UNKNOWN_RESULT } from "../../terraform/eval/evaluate";
import { resolverFor } from "../../terraform/eval/evaluator";
import type { Resolver, Result } from "../../terraform/eval/scope";
import { unsetResult } from "../../terraform/eval/variables";
import { variableOf } from "../../terraform/language/variables";
import type { Block, Module } from "../../terraform/types";
import { tryConvert } from "../../terraform/values/convert";
import { Mismatch } from "../../terraform/values/fault";

const withoutValues = memoize((module: Module) =>
  resolverFor(module, (block) =>
    block.kind === "variable" ? unsetResult(variableOf(module, block)) : UNKNOWN_RESULT,
  ),
);

/**
 * The messages of the `validation` blocks that a variable's value fails. `others` gives everything
 * else that they read; by default the other variables are unknown, as in `terraform validate`.
 */
export function failedValidations(
  module: Module,
  variable: Block,
  given: Result,
  others?: Resolver,
): string[] {
  // A condition that fails for an unknown value is reported on the variable's own block.
  if (given.value.kind === "unknown") return [];
  const own = {
    ...given,
    sensitive: given.sensitive || variableOf(module, variable).schema.sensitive === true,
  };
  const rest = others ?? withoutValues(module);
  const resolve: Resolver = (address) => (address === variable.address ? own : rest(address));
  return blocksOf(variable.body, "validation").flatMap(({ body }) => {
    const [condition, message] = ["condition", "error_message"].map((name) => {
      const expression = attributeOf(body, name)?.value;
      return expression && evaluate(expression, resolve);
    });
    const outcome = condition && tryConvert(condition.value, "bool");
    const failed = outcome && !(outcome instanceof Mismatch) && outcome.kind === "bool" && !outcome.value;
    if (!failed && !condition?.fault) return [];
    // `terraform validate` reports nothing while the message is unknown.
    if (!others && failed && message?.value.kind === "unknown" && !message.fault) return [];
    const text =
      message?.value.kind === "string" && !message.sensitive ? message.value.value.trim() : undefined;
    const reported = text ?? `"${variable.name}" doesn't meet its validation rule.`;
    return [
      failed || own.sensitive ? reported : `${reported} (Its condition fails: ${condition?.fault?.detail})`,
    ];
  });
}
