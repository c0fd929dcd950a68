import type { Expression } from "../../hcl/ast";
import { memoize } from "../cache";
import type { TypeConstraint } from "../language/type-constraint";
import { type Variable, variableOf } from "../language/variables";
import type { Block, Module } from "../types";
import { tryConvert } from "../values/convert";
import { Mismatch, withinBudget } from "../values/fault";
import { sameAs } from "../values/marks";
import { isMapping, isSequence, object, tuple, unknown, type Value } from "../values/value";
import { evaluate, resultOf, UNKNOWN_RESULT } from "./evaluate";
import { resolverFor } from "./evaluator";
import type { Resolver, Result } from "./scope";

const constantValue = memoize((expression: Expression) => evaluate(expression).value);

/** Fills in the defaults of `optional(…)` members, at any depth, where they are missing or null. */
function withDefaults(value: Value, constraint: TypeConstraint): Value {
  return sameAs(fillDefaults(value, constraint), value);
}

function fillDefaults(value: Value, { element, items, members }: TypeConstraint): Value {
  if (isSequence(value) && (items || (element && typeof element.type !== "string"))) {
    return tuple(
      value.items.map((item, i) => {
        const constraint = element ?? items?.[i];
        return constraint ? withDefaults(item, constraint) : item;
      }),
    );
  }
  if (!isMapping(value)) return value;
  if (element && typeof element.type !== "string") {
    return object([...value.entries].map(([key, item]) => [key, withDefaults(item, element)]));
  }
  if (!members) return value;
  const entries = new Map(value.entries);
  for (const [name, { constraint, fallback }] of members) {
    const given = entries.get(name);
    const member = fallback && (!given || given.kind === "null") ? constantValue(fallback) : given;
    if (member) entries.set(name, withDefaults(member, constraint));
  }
  return object(entries);
}

export function conform(value: Value, constraint: TypeConstraint): Value | Mismatch {
  return (
    withinBudget(() => tryConvert(withDefaults(value, constraint), constraint.type)) ??
    sameAs(unknown(constraint.type), value)
  );
}

/** The value that a variable takes, given this one or none. */
export function acceptedValue(variable: Variable, given: Value | undefined): Value | Mismatch {
  const fallback = variable.schema.fallback?.expression;
  const refused = given?.kind === "null" && !variable.nullable;
  if (given && !refused) return conform(given, variable.constraint);
  if (fallback) return conform(constantValue(fallback), variable.constraint);
  return refused ? new Mismatch("must not be null") : unknown(variable.constraint.type);
}

/** A variable as `terraform validate` sees it: of its type, and otherwise unknown. */
export const unsetResult = memoize((variable: Variable) =>
  resultOf(unknown(variable.constraint.type), variable.schema.sensitive),
);

export function variableResult(variable: Variable, given: Value | undefined): Result {
  const value = acceptedValue(variable, given);
  if (value instanceof Mismatch || value.kind === "unknown") return unsetResult(variable);
  return resultOf(value, variable.schema.sensitive);
}

const assignedResults = memoize((variable: Variable) =>
  memoize((expression: Expression) => variableResult(variable, constantValue(expression))),
);

/** A variable with the value that a variable file gives it, or else with its default. */
export function assignedResult(
  module: Module,
  block: Block,
  assigned: ReadonlyMap<string, Expression>,
): Result {
  const variable = variableOf(module, block);
  const expression = assigned.get(block.name) ?? variable.schema.fallback?.expression;
  return expression ? assignedResults(variable)(expression) : unsetResult(variable);
}

/** A module's values with each variable as assigned or at its default, as its `validation` blocks read them. */
export function withVariables(module: Module, assigned: ReadonlyMap<string, Expression>): Resolver {
  return resolverFor(module, (block) =>
    block.kind === "variable" ? assignedResult(module, block, assigned) : UNKNOWN_RESULT,
  );
}
