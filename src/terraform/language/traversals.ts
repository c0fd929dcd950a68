import type { Expression, ExpressionOf, Span } from "../../hcl/ast";
import { literalValue, stringValue } from "../../hcl/literal";
import {
  type BoundNames,
  type Traversal,
  type TraversalStep,
  traversalOf,
  walkExpression,
} from "../../hcl/walk";
import { TYPED_PREFIXES } from "../references";

/** A traversal split into the block or context value that it names, and the steps after that. */
export interface BlockReference {
  readonly address: string;
  readonly span: Span;
  readonly rest: readonly TraversalStep[];
}

export function blockReferenceOf({ root, steps }: Traversal): BlockReference | undefined {
  if (root.kind !== "variable") return undefined;
  const length = TYPED_PREFIXES.has(root.name) ? 2 : 1;
  const names = steps.slice(0, length).flatMap((step) => (step.kind === "member" ? [step.name] : []));
  if (names.length < length) return undefined;
  const address = [...(root.name === "resource" ? [] : [root.name]), ...names].join(".");
  return {
    address,
    span: { start: root.start, end: steps[length - 1]?.end ?? root.end },
    rest: steps.slice(length),
  };
}

/** Terraform checks such steps from the text alone, wherever they stand. */
export function isStatic(step: TraversalStep): boolean {
  return step.kind === "member" || (step.kind === "index" && literalValue(step.key) !== undefined);
}

/** A bare word, which Terraform still accepts in quotes. */
export function keywordOf(expression: Expression | undefined): string | undefined {
  return expression?.kind === "variable" ? expression.name : stringValue(expression);
}

export interface Use extends Traversal {
  readonly name: string;
  readonly expression: Expression;
  /** It stands inside `try` or `can`. */
  readonly guarded: boolean;
}

export interface Uses {
  /** The traversals that start from a name which nothing around them binds. */
  readonly free: Use[];
  readonly calls: Extract<Expression, { kind: "call" }>[];
}

export function usesIn(
  top: Expression,
  names: BoundNames,
  uses: Uses = { free: [], calls: [] },
  guarded = false,
): Uses {
  walkExpression(
    top,
    (expression, scope) => {
      if (expression.kind === "call") {
        uses.calls.push(expression);
        const name = functionName(expression);
        const guards = name === "try" || name === "can";
        // The second argument of `convert` is a type.
        const args = name === "convert" ? expression.args.slice(0, 1) : expression.args;
        for (const arg of args) usesIn(arg, scope, uses, guarded || guards);
        return false;
      }
      const { root, steps } = traversalOf(expression);
      if (root.kind !== "variable" && steps.length === 0) return true;
      if (root.kind !== "variable") usesIn(root, scope, uses, guarded);
      else if (!scope.has(root.name)) uses.free.push({ root, steps, name: root.name, expression, guarded });
      for (const step of steps) if (step.kind === "index") usesIn(step.key, scope, uses, guarded);
      return false;
    },
    names,
  );
  return uses;
}

/** `core::` names the built-in functions too. */
export function functionName(call: ExpressionOf<"call">): string {
  return call.name.replace(/^core::/, "");
}
