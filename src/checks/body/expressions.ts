import { type Expression, type ExpressionOf, isWithin, type Path } from "../../hcl/ast";
import { childrenOf, NO_BOUND_NAMES } from "../../hcl/walk";
import { SUCCESSORS, unknownFunction } from "../../terraform/eval/call";
import { FUNCTION_NAMES } from "../../terraform/functions/names";
import { functionName, usesIn } from "../../terraform/language/traversals";
import { type Finding, onlyIn } from "../diagnostics/finding";
import { isRequiredProvider } from "../context/provider-configurations";
import type { BodyCheck, BlockContext } from "../context/block-context";
import { didYouMean, nameSpan, nearest, spellingFix } from "../diagnostics/spelling";
import type { ArgumentNode, BodyNode } from "../context/decode";
import { checkReference } from "../references/reference";
import { writtenParts } from "./value-findings";
import { isAction } from "../../terraform/language/actions";
import type { Module } from "../../terraform/types";

/** The references and function names in every expression, whether or not it is ever evaluated. */
export const checkExpressions: BodyCheck = (node, context) => {
  if (
    (context.block.kind === "unknown" && !isAction(context.block)) ||
    (context.block.kind === "terraform" && node.path.length > 0)
  )
    return [];
  return node.arguments.flatMap((argument) => {
    const { schema, attribute, path } = argument;
    if (schema?.syntax === "constant") return checkConstant(argument, context);
    // An argument that doesn't belong is never read, and a `dynamic` block's labels may use its iterator.
    if (schema ? schema.syntax || (schema.meta && argument.name === "labels") : !node.schema.open) return [];
    return writtenParts(attribute.value, path).flatMap(([part, at]) =>
      checkExpression(part, at, node, context),
    );
  });
};

export function checkExpression(
  expression: Expression,
  path: Path,
  node: BodyNode,
  context: BlockContext,
): Finding[] {
  const { free, calls } = usesIn(expression, node.names);
  return [
    ...free.flatMap((use) => checkReference(use, path, node, context)),
    ...calls.flatMap((call) => checkCall(call, expression, path, context)),
  ];
}

const FUNCTIONS_OF_ONE_TOOL = new Map<string, Module["dialect"]>([
  ["convert", "terraform"],
  ["base64gunzip", "opentofu"],
  ["cidrcontains", "opentofu"],
  ["urldecode", "opentofu"],
]);

/** No condition, loop, `try` or `can` on the way to the call could keep it from being evaluated. */
function isAlwaysEvaluated(call: Expression, within: Expression): boolean {
  if (within === call) return true;
  const maySkip =
    within.kind === "conditional" ||
    within.kind === "for" ||
    within.kind === "splat" ||
    (within.kind === "binary" && (within.operator === "&&" || within.operator === "||")) ||
    (within.kind === "call" && ["try", "can"].includes(functionName(within))) ||
    (within.kind === "template" && within.parts.some(({ kind }) => kind === "if" || kind === "for"));
  return (
    !maySkip && childrenOf(within).some((child) => isWithin(call, child) && isAlwaysEvaluated(call, child))
  );
}

/** Terraform rejects a call to an unknown function only if it evaluates the call. */
function checkCall(
  call: ExpressionOf<"call">,
  top: Expression,
  path: Path,
  { query, dialect }: BlockContext,
): Finding[] {
  const span = nameSpan(call.start, call.name);
  const ifEvaluated = (finding: Pick<Finding, "code" | "summary" | "detail">): Finding[] => [
    { ...finding, stage: isAlwaysEvaluated(call, top) ? "evaluate" : "warning", span, path },
  ];
  const [namespace, provider = ""] = call.name.split("::");
  if (namespace === "provider") {
    if (query(isRequiredProvider, provider)) return [];
    const detail = `To call its functions, declare the provider "${provider}" in required_providers.`;
    return ifEvaluated({ code: "provider/undeclared", summary: "Unknown provider function", detail });
  }
  const name = functionName(call);
  const tool = FUNCTIONS_OF_ONE_TOOL.get(name);
  if (tool && tool !== dialect) return onlyIn(tool, name, dialect, { span, path });
  if (FUNCTION_NAMES.has(name)) return [];
  const { code, summary, detail } = unknownFunction(call);
  if (name.includes("::")) return ifEvaluated({ code, summary, detail });
  const meant = SUCCESSORS.has(name) ? undefined : nearest(name, FUNCTION_NAMES);
  return [
    {
      stage: "warning",
      code,
      summary,
      detail: detail + didYouMean(meant),
      span,
      path,
      fixes: spellingFix(span, meant),
    },
  ];
}

function checkConstant({ name, attribute, path }: ArgumentNode, { block }: BlockContext): Finding[] {
  // A module's source may be computed, within the limits that `checkModuleCall` knows.
  if (block.kind === "module") return [];
  const { free, calls } = usesIn(attribute.value, NO_BOUND_NAMES);
  const span = free[0]?.expression ?? calls[0];
  if (!span) return [];
  const [summary, what] = free[0]
    ? ["Variables not allowed", "refer to anything"]
    : ["Function calls not allowed", "call a function"];
  return [
    {
      stage: "load",
      code: "argument/not-constant",
      summary,
      detail: `"${name}" must be written out; it can't ${what}.`,
      span,
      path,
    },
  ];
}
