import type { Expression } from "../../hcl/ast";
import { NO_BOUND_NAMES } from "../../hcl/walk";
import { memoize } from "../cache";
import { usesIn } from "../language/traversals";
import { SPLAT_ITEM } from "./iteration";
import { boundValue, type Scope } from "./scope";

const COSTLY_KINDS = new Set<Expression["kind"]>(["call", "splat", "for", "conditional", "object"]);

const freeNamesOf = memoize((expression: Expression) => [
  ...new Set(usesIn(expression, NO_BOUND_NAMES).free.map(({ name }) => name)),
]);

/**
 * Whether an expression is worth evaluating once for all the instances of its block. Without that,
 * `element(aws_subnet.a[*].id, count.index)` would take quadratic time.
 */
export function isInvariant(expression: Expression, { bindings }: Scope): boolean {
  return (
    COSTLY_KINDS.has(expression.kind) &&
    !boundValue(bindings, SPLAT_ITEM) &&
    freeNamesOf(expression).every(
      (name) => name !== "count" && name !== "each" && !boundValue(bindings, name),
    )
  );
}
