import type { Expression, TemplatePart } from "./ast";

/** The expressions directly inside one, in source order. */
export function childrenOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "null":
    case "bool":
    case "number":
    case "variable":
    case "splat-item":
      return [];
    case "template":
      return expression.parts.flatMap(expressionsIn);
    case "member":
      return [expression.target];
    case "index":
      return [expression.target, expression.key];
    case "splat":
      return [expression.target, expression.each];
    case "call":
      return expression.args;
    case "tuple":
      return expression.items;
    case "object":
      return expression.items.flatMap((item) => [item.key, item.value]);
    case "for":
      return [expression.collection, expression.key, expression.value, expression.condition].filter(
        (part) => part !== undefined,
      );
    case "conditional":
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case "binary":
      return [expression.left, expression.right];
    case "unary":
      return [expression.operand];
    case "parens":
      return [expression.inner];
  }
}

function expressionsIn(part: TemplatePart): Expression[] {
  switch (part.kind) {
    case "text":
      return [];
    case "interpolation":
      return [part.expression];
    case "if":
      return [
        part.condition,
        ...part.whenTrue.flatMap(expressionsIn),
        ...part.whenFalse.flatMap(expressionsIn),
      ];
    case "for":
      return [part.collection, ...part.body.flatMap(expressionsIn)];
  }
}

/** Names bound by `for` expressions and directives, or by the caller. */
export type BoundNames = ReadonlySet<string>;

/** Returns `false` to skip what is inside the expression. */
export type Visitor = (expression: Expression, scope: BoundNames) => boolean | void;

export const NO_BOUND_NAMES: BoundNames = new Set();

export function withNames(scope: BoundNames, ...names: readonly (string | undefined)[]): BoundNames {
  return new Set([...scope, ...names.filter((name) => name !== undefined)]);
}

/** Visits an expression and everything in it, parents first, with the names bound at each point. */
export function walkExpression(
  expression: Expression,
  visit: Visitor,
  scope: BoundNames = NO_BOUND_NAMES,
): void {
  if (visit(expression, scope) === false) return;
  if (expression.kind === "template") return walkParts(expression.parts, visit, scope);
  const inner =
    expression.kind === "for" ? withNames(scope, expression.keyName, expression.valueName) : scope;
  for (const child of childrenOf(expression)) {
    walkExpression(
      child,
      visit,
      expression.kind === "for" && child === expression.collection ? scope : inner,
    );
  }
}

function walkParts(parts: readonly TemplatePart[], visit: Visitor, scope: BoundNames): void {
  for (const part of parts) {
    if (part.kind === "interpolation") walkExpression(part.expression, visit, scope);
    else if (part.kind === "if") {
      walkExpression(part.condition, visit, scope);
      walkParts(part.whenTrue, visit, scope);
      walkParts(part.whenFalse, visit, scope);
    } else if (part.kind === "for") {
      walkExpression(part.collection, visit, scope);
      walkParts(part.body, visit, withNames(scope, part.keyName, part.valueName));
    }
  }
}

export type TraversalStep = Extract<Expression, { kind: "member" | "index" | "splat" }>;

export interface Traversal {
  readonly root: Expression;
  /** In reading order. The steps that a splat maps follow it. */
  readonly steps: readonly TraversalStep[];
}

/** Splits `a.b[0].c` into what it starts from and its steps. Any other expression has no steps. */
export function traversalOf(expression: Expression): Traversal {
  const steps: TraversalStep[] = [];
  let root = expression;
  while (root.kind === "member" || root.kind === "index" || root.kind === "splat") {
    if (root.kind === "splat") steps.push(...traversalOf(root.each).steps.toReversed());
    steps.push(root);
    root = root.target;
  }
  return { root, steps: steps.reverse() };
}

/** Looks through parentheses and `"${…}"`, which change nothing. */
export function unwrap(expression: Expression): Expression {
  if (expression.kind === "parens") return unwrap(expression.inner);
  if (expression.kind !== "template" || expression.parts.length !== 1) return expression;
  const [part] = expression.parts;
  return part?.kind === "interpolation" ? unwrap(part.expression) : expression;
}

export function isHeredoc(expression: Expression): boolean {
  return expression.kind === "template" && expression.heredoc;
}

/** Nothing may follow such an expression on its last line, or the heredoc's marker would become text. */
export function endsInHeredoc(expression: Expression): boolean {
  if (isHeredoc(expression)) return true;
  const last = childrenOf(expression).at(-1);
  return last?.end === expression.end && endsInHeredoc(last);
}
