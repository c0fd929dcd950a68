import type { Expression } from "../../hcl/ast";
import type { Run } from "../values/budget";
import type { Value } from "../values/value";

/** A value that has been worked out. */
export interface Result {
  readonly value: Value;
  /** Something sensitive went into it. */
  readonly sensitive: boolean;
  /** The steps that it took, counted along its longest chain of locals. */
  readonly cost: number;
}

/** Names that a `for`, a `dynamic` block or a splat has bound, innermost first. */
export interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly outer: Binding | undefined;
}

/** Gives the value of `var.a`, `aws_vpc.b`, `data.c.d`, `each.key` and their like. */
export type Resolver = (address: string) => Result;

export interface Scope {
  readonly resolve: Resolver;
  readonly bindings: Binding | undefined;
  readonly run: Run;
  /** Passed along so that the parts of the evaluator need not import each other. */
  readonly evaluate: (expression: Expression, scope: Scope) => Value;
}

export function bind(scope: Scope, name: string | undefined, value: Value): Scope {
  return name === undefined ? scope : { ...scope, bindings: { name, value, outer: scope.bindings } };
}

export function boundValue(bindings: Binding | undefined, name: string): Value | undefined {
  let binding = bindings;
  while (binding && binding.name !== name) binding = binding.outer;
  return binding?.value;
}
