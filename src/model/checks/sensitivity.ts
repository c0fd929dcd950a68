import type { Expression } from "../../hcl/ast";
import { childrenOf, traversalOf, unwrap } from "../../hcl/walk";
import { localExpression, targetAt } from "./facts";
import type { Ask } from "./questions";
import { blockReferenceOf } from "./traversals";

const MAX_LOCALS = 50;

/**
 * Whether Terraform marks some of this value as sensitive. The evaluator errs towards yes, which is
 * right for hiding a value; this errs towards no, which is right for reporting an error.
 */
export function isSurelySensitive(
  expression: Expression,
  ask: Ask,
  depth: "whole" | "any part" = "whole",
  followed = new Set<string>(),
): boolean {
  const bare = unwrap(expression);
  const inside = (part: Expression): boolean => isSurelySensitive(part, ask, depth, followed);
  if (bare.kind === "call") return bare.name === "sensitive";
  if (bare.kind === "template")
    return bare.parts.some((part) => part.kind === "interpolation" && inside(part.expression));
  if (bare.kind === "tuple" || bare.kind === "object")
    return depth === "any part" && childrenOf(bare).some(inside);
  const reference = blockReferenceOf(traversalOf(bare));
  if (!reference) return false;
  const { address, rest } = reference;
  const { kind, strict, versions, repetition } = ask(targetAt, address);
  if (kind === "variable") return strict.sensitive && rest.every((step) => step.kind === "member");
  if (kind === "local") {
    if (rest.length > 0 || followed.has(address) || followed.size > MAX_LOCALS) return false;
    followed.add(address);
    const definition = ask(localExpression, address);
    return definition !== undefined && inside(definition);
  }
  const [step] = rest;
  if (!versions || repetition || step?.kind !== "member") return false;
  return [versions.chosen, ...versions.others].every(
    ({ block }) => block.attributes.get(step.name)?.sensitive,
  );
}
