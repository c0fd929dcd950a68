import type { Expression } from "../../hcl/ast";
import { childrenOf, traversalOf, unwrap } from "../../hcl/walk";
import { blockReferenceOf } from "../../terraform/language/traversals";
import { localExpression, referencedBlock } from "./queries";
import type { RunQuery } from "./query-cache";

const MAX_LOCALS = 50;

export interface SensitivitySearch {
  readonly query: RunQuery;
  /** A sensitive element of a list or object counts too. */
  readonly inParts?: boolean;
  /** So does a resource's sensitive attribute, which Terraform marks only when it makes a plan. */
  readonly inResources?: boolean;
}

/**
 * Whether Terraform marks this value as sensitive. The evaluator errs towards yes, which is right
 * for hiding a value; this errs towards no, which is right for reporting a fault.
 */
export function isSurelySensitive(
  expression: Expression,
  search: SensitivitySearch,
  followed = new Set<string>(),
): boolean {
  const bare = unwrap(expression);
  const inside = (part: Expression): boolean => isSurelySensitive(part, search, followed);
  if (bare.kind === "call") return bare.name === "sensitive";
  if (bare.kind === "template")
    return bare.parts.some((part) => part.kind === "interpolation" && inside(part.expression));
  if (bare.kind === "tuple" || bare.kind === "object")
    return search.inParts === true && childrenOf(bare).some(inside);
  const reference = blockReferenceOf(traversalOf(bare));
  if (!reference) return false;
  const { address, rest } = reference;
  const { kind, strict, versions } = search.query(referencedBlock, address);
  if (kind === "variable") return strict.sensitive && rest.every((step) => step.kind === "member");
  if (kind === "local") {
    if (rest.length > 0 || followed.has(address) || followed.size > MAX_LOCALS) return false;
    followed.add(address);
    const definition = search.query(localExpression, address);
    return definition !== undefined && inside(definition);
  }
  const step = rest.find((each) => each.kind === "member");
  return (
    search.inResources === true && versions?.chosen.block.attributes.get(step?.name ?? "")?.sensitive === true
  );
}
