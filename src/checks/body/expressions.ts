import type { Expression, ExpressionOf, Path } from "../../hcl/ast";
import { NO_BOUND_NAMES } from "../../hcl/walk";
import { SUCCESSORS, unknownFunction } from "../../terraform/eval/call";
import { FUNCTION_NAMES } from "../../terraform/functions/names";
import { functionName, usesIn } from "../../terraform/language/traversals";
import type { Finding } from "../diagnostics/finding";
import { isRequiredProvider } from "../context/provider-configurations";
import type { BodyCheck, BlockContext } from "../context/block-context";
import { didYouMean, nameSpan, nearest, spellingFix } from "../diagnostics/spelling";
import type { ArgumentNode, BodyNode } from "../context/decode";
import { checkReference } from "../references/reference";
import { writtenParts } from "./value-findings";

/** The references and function names in every expression, whether or not it is ever evaluated. */
export const checkExpressions: BodyCheck = (node, context) => {
  if (context.block.kind === "unknown" || (context.block.kind === "terraform" && node.path.length > 0))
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

function checkExpression(
  expression: Expression,
  path: Path,
  node: BodyNode,
  context: BlockContext,
): Finding[] {
  const { free, calls } = usesIn(expression, node.names);
  return [
    ...free.flatMap((use) => checkReference(use, path, node, context)),
    ...calls.flatMap((call) => checkFunctionName(call, path, context)),
  ];
}

/** Terraform rejects an unknown function only if it evaluates the call. */
function checkFunctionName(call: ExpressionOf<"call">, path: Path, { query }: BlockContext): Finding[] {
  const span = nameSpan(call.start, call.name);
  const [namespace, provider = ""] = call.name.split("::");
  if (namespace === "provider") {
    if (provider === "terraform" || query(isRequiredProvider, provider)) return [];
    const detail = `To call its functions, declare the provider "${provider}" in required_providers.`;
    return [
      {
        stage: "warning",
        code: "provider/undeclared",
        summary: "Unknown provider function",
        detail,
        span,
        path,
      },
    ];
  }
  const name = functionName(call);
  if (FUNCTION_NAMES.has(name)) return [];
  const { code, summary, detail } = unknownFunction(call);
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
  // Both tools let a module's source come from variables that are known at `init`.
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
