// Questions about where an expression stands in its block.
import { type Body, type Expression, isWithin, type Span } from "../../hcl/ast";
import { leadingComments } from "../../hcl/comments";
import { applyEdits, type TextEdit } from "../../hcl/edit";
import { extentOf } from "../../hcl/edit-body";
import { attributeOf, dottedName } from "../../hcl/path";
import {
  type BoundNames,
  endsInHeredoc,
  NO_BOUND_NAMES,
  type TraversalStep,
  traversalOf,
  type Visitor,
  walkExpression,
  withNames,
} from "../../hcl/walk";
import { iteratorOf } from "../../terraform/references";
import type { Block, Reference } from "../../terraform/types";
import { type Refusal, refuse } from "../operations/types";

export function walkBody(body: Body, visit: Visitor, scope = NO_BOUND_NAMES, outer = scope): void {
  for (const item of body.items) {
    // A dynamic block's collection is read before its iterator exists.
    if (item.kind === "attribute")
      walkExpression(item.value, visit, item.name === "for_each" ? outer : scope);
    else
      walkBody(item.body, visit, item.type === "dynamic" ? withNames(scope, iteratorOf(item)) : scope, scope);
  }
}

export interface Surroundings {
  /** The expressions that hold it, innermost first. */
  readonly ancestors: readonly Expression[];
  /** The names that `for` expressions and dynamic blocks bind there. */
  readonly bound: BoundNames;
}

export function surroundingsOf({ body }: Block, inner: Expression): Surroundings {
  const ancestors: Expression[] = [];
  let bound = NO_BOUND_NAMES;
  walkBody(body, (expression, scope) => {
    if (expression === inner) bound = scope;
    if (expression === inner || !isWithin(inner, expression)) return false;
    ancestors.unshift(expression);
    return true;
  });
  return { ancestors, bound };
}

/** Where a block reads a name that is no block's, such as `path.module` or `count.index`. */
export function readsOf({ body }: Block, name: string): Expression[] {
  const [root = ""] = name.split(".");
  const found: Expression[] = [];
  walkBody(body, (expression, bound) => {
    if (!bound.has(root) && dottedName(expression) === name) found.push(expression);
  });
  return found;
}

/** Refuses to write `code` in place of an expression, where a loop variable would take one of its names. */
export function whyShadowed(block: Block, place: Expression, code: string): Refusal | undefined {
  const taken = [...surroundingsOf(block, place).bound].find((name) =>
    new RegExp(String.raw`(?<![\w.-])${name}\.`).test(code),
  );
  return taken === undefined
    ? undefined
    : refuse(
        `${block.address} has a loop variable called ${taken}, which would hide ${code}. Rename it first.`,
      );
}

/** The steps of a reference that follow the block's address: `[0]` and `.id` in `aws_vpc.a[0].id`. */
export function stepsAfter({ expression, span }: Reference): TraversalStep[] {
  return traversalOf(expression).steps.filter((step) => step.end > span.end);
}

export function isDependency({ path }: Reference): boolean {
  return path.at(-2) === "depends_on" && (path.length === 2 || (path[0] === "data" && path.length === 4));
}

export function isTrigger({ path }: Reference): boolean {
  return path[0] === "lifecycle" && path[2] === "replace_triggered_by";
}

/** Part of a block's text, with those of the edits that fall inside it. */
export function textOf({ segment }: Block, span: Span, edits: readonly TextEdit[] = []): string {
  return applyEdits(
    segment.text.slice(span.start, span.end),
    edits
      .filter((edit) => isWithin(edit, span))
      .map(({ start, end, text }) => ({ start: start - span.start, end: end - span.start, text })),
  );
}

export function argumentText(block: Block, name: string): string | undefined {
  const value = attributeOf(block.body, name)?.value;
  return value && textOf(block, value);
}

/** Code that means the same with a step after it, or an operator beside it. */
export function asOperand(expression: Expression, code: string): string {
  const { kind } = expression;
  const isOpen = kind === "conditional" || kind === "binary" || kind === "unary" || kind === "splat";
  if (endsInHeredoc(expression)) return `(${code}\n)`;
  return isOpen ? `(${code})` : code;
}

/** The comments above a block that belong to it, each with a line end. */
export function commentsAbove(block: Block): string {
  const start = extentOf(block.segment, block.syntax)?.start ?? 0;
  return leadingComments(block.segment, block.syntax)
    .filter((comment) => comment.start >= start)
    .map((comment) => `${textOf(block, comment)}\n`)
    .join("");
}
