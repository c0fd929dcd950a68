import type { Expression } from "../../hcl/ast";
import { keyOf } from "../../hcl/literal";
import { childrenOf, type TraversalStep, traversalOf, unwrap } from "../../hcl/walk";
import { blockReferenceOf, functionName, isStatic } from "../../terraform/language/traversals";
import { localExpression, referencedBlock, variableAt } from "./queries";
import type { RunQuery } from "./query-cache";

const MAX_LOCALS = 50;

/** Their result has the marks of everything in their arguments, even while those are unknown. */
const MARKING_FUNCTIONS = new Set(
  "base64encode chomp format join jsondecode jsonencode lower md5 replace sha256 split trimspace upper yamlencode".split(
    " ",
  ),
);

export interface MarkSearch {
  readonly mark: "sensitive" | "ephemeral";
  readonly query: RunQuery;
  /** A marked element of a list or object counts too. */
  readonly inParts?: boolean;
  /** So does a resource's sensitive attribute, which Terraform marks only when it makes a plan. */
  readonly inResources?: boolean;
}

/**
 * Whether `terraform validate` marks this value as sensitive, or as ephemeral. The evaluator errs
 * towards yes, which is right for hiding a value; this errs towards no, which is right for reporting a fault.
 */
export function isSurelyMarked(
  expression: Expression,
  search: MarkSearch,
  followed = new Set<string>(),
): boolean {
  const bare = unwrap(expression);
  const marked = (part: Expression): boolean => isSurelyMarked(part, search, followed);
  switch (bare.kind) {
    case "call":
      if (functionName(bare) === "sensitive") return search.mark === "sensitive";
      return (
        MARKING_FUNCTIONS.has(functionName(bare)) &&
        !bare.expand &&
        bare.args.some((arg) => isSurelyMarked(arg, { ...search, inParts: true }, followed))
      );
    case "template":
      return bare.parts.some((part) => part.kind === "interpolation" && marked(part.expression));
    case "tuple":
    case "object":
      return search.inParts === true && childrenOf(bare).some(marked);
    case "conditional":
      return childrenOf(bare).some((part) => isSurelyMarked(part, { ...search, inParts: false }, followed));
    case "binary":
      return bare.operator !== "&&" && bare.operator !== "||" && childrenOf(bare).some(marked);
    default:
      return refersToMarked(bare, search, followed);
  }
}

function refersToMarked(expression: Expression, search: MarkSearch, followed: Set<string>): boolean {
  const reference = blockReferenceOf(traversalOf(expression));
  if (!reference) return false;
  const { address, rest } = reference;
  const { mark, query } = search;
  if (address === "terraform.applying") return mark === "ephemeral";
  const { kind, strict, versions } = query(referencedBlock, address);
  if (kind === "variable") {
    const declared = mark === "sensitive" ? strict.sensitive : query(variableAt, address)?.ephemeral === true;
    return declared && rest.every((step) => step.kind === "member");
  }
  if (kind === "local") {
    const key = [address, ...rest.map((step) => (step.kind === "member" ? step.name : ""))].join(".");
    if (followed.has(key) || followed.size > MAX_LOCALS) return false;
    followed.add(key);
    const part = partAt(query(localExpression, address), rest);
    return part !== undefined && isSurelyMarked(part, search, followed);
  }
  if (mark === "ephemeral") return kind === "ephemeral" && rest.every(isStatic);
  const step = rest.find((each) => each.kind === "member");
  return (
    search.inResources === true && versions?.chosen.block.attributes.get(step?.name ?? "")?.sensitive === true
  );
}

/** Follows attribute names into objects that are written out. */
function partAt(
  expression: Expression | undefined,
  [step, ...rest]: readonly TraversalStep[],
): Expression | undefined {
  if (!step) return expression;
  if (expression?.kind !== "object" || step.kind !== "member") return undefined;
  return partAt(expression.items.findLast((item) => keyOf(item) === step.name)?.value, rest);
}
