import type { Expression } from "../../hcl/ast";
import { sizeOfExpansion } from "../../terraform/preview/expansion";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { Block, Reference } from "../../terraform/types";
import { counted, listed } from "../../terraform/wording";
import type { Finding } from "../diagnostics/finding";

/** The `aws_subnet.a[2]` of `aws_subnet.a[2].id`. */
function indexedPart({ expression, span }: Reference): Expression | undefined {
  for (let at = expression; "target" in at; at = at.target) {
    if (at.kind === "index" && at.target.end === span.end) return at;
  }
  return undefined;
}

/** Says so when an invalid index is the key of an instance that `count` or `for_each` doesn't make. */
export function asMissingInstance(module: ModuleInstance, block: Block, finding: Finding): Finding {
  if (finding.code !== "expression/invalid-index") return finding;
  const { start, end } = finding.span;
  const reference = block.references.find(
    (each) => each.span.start === start && indexedPart(each)?.end === end,
  );
  const expansion = reference && module.expansionOf(reference.address);
  if (!reference || (expansion?.kind !== "count" && expansion?.kind !== "for_each")) return finding;
  const size = sizeOfExpansion(expansion);
  const has =
    size === 0
      ? "no instances"
      : expansion.kind === "count"
        ? `${counted(size, "instance")}, numbered from 0`
        : `only ${listed([...expansion.elements.keys()].map((key) => JSON.stringify(key)))}`;
  return {
    ...finding,
    code: "reference/missing-instance",
    summary: "Reference to an instance that does not exist",
    detail: `${block.segment.text.slice(start, end)} does not exist, since ${reference.address} has ${has}. The plan will fail.`,
    value: undefined,
  };
}
