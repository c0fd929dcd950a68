import type { Expression, ExpressionOf, Path } from "../../hcl/ast";
import { NO_BOUND_NAMES } from "../../hcl/walk";
import { SUCCESSORS, unknownFunction } from "../../terraform/eval/call";
import { FUNCTION_NAMES } from "../../terraform/functions/names";
import { functionName, usesIn } from "../../terraform/language/traversals";
import type { Finding } from "../diagnostics/finding";
import { isRequiredProvider } from "../context/provider-configurations";
import type { BodyCheck, Site } from "../context/block-context";
import { didYouMean, nameSpan, nearest, respelling } from "../diagnostics/spelling";
import type { ArgumentNode, BodyNode } from "../context/decode";
import { checkReference } from "../references/reference";
import { writtenParts } from "./value-findings";

/** The references and function names in every expression, whether or not it is ever evaluated. */
export const checkExpressions: BodyCheck = (node, site) => {
  if (site.block.kind === "unknown" || (site.block.kind === "terraform" && node.path.length > 0)) return [];
  return node.arguments.flatMap((argument) => {
    const { schema, attribute, path } = argument;
    if (schema?.syntax === "constant") return checkConstant(argument, site);
    // An argument that doesn't belong is never read, and a `dynamic` block's labels may use its iterator.
    if (schema ? schema.syntax || (schema.meta && argument.name === "labels") : !node.schema.open) return [];
    return writtenParts(attribute.value, path).flatMap(([part, at]) => checkExpression(part, at, node, site));
  });
};

function checkExpression(expression: Expression, path: Path, node: BodyNode, site: Site): Finding[] {
  const { free, calls } = usesIn(expression, node.names);
  return [
    ...free.flatMap((use) => checkReference(use, path, node, site)),
    ...calls.flatMap((call) => checkFunctionName(call, path, site)),
  ];
}

/** Terraform minds an unknown function only where it gets to call it. */
function checkFunctionName(call: ExpressionOf<"call">, path: Path, { ask }: Site): Finding[] {
  const span = nameSpan(call.start, call.name);
  const [namespace, provider = ""] = call.name.split("::");
  if (namespace === "provider") {
    if (provider === "terraform" || ask(isRequiredProvider, provider)) return [];
    const detail = `To call its functions, declare the provider "${provider}" in required_providers.`;
    return [{ stage: "advice", summary: "Unknown provider function", detail, span, path }];
  }
  const name = functionName(call);
  if (FUNCTION_NAMES.has(name)) return [];
  const { summary, detail } = unknownFunction(call);
  const meant = SUCCESSORS.has(name) ? undefined : nearest(name, FUNCTION_NAMES);
  return [
    {
      stage: "advice",
      summary,
      detail: detail + didYouMean(meant),
      span,
      path,
      remedies: respelling(span, meant),
    },
  ];
}

function checkConstant({ name, attribute, path }: ArgumentNode, { block }: Site): Finding[] {
  // Both tools let a module's source come from variables that are known at `init`.
  if (block.kind === "module") return [];
  const { free, calls } = usesIn(attribute.value, NO_BOUND_NAMES);
  const span = free[0]?.expression ?? calls[0];
  if (!span) return [];
  const [summary, what] = free[0]
    ? ["Variables not allowed", "refer to anything"]
    : ["Function calls not allowed", "call a function"];
  return [{ stage: "load", summary, detail: `"${name}" must be written out; it can't ${what}.`, span, path }];
}
