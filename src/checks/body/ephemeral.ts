import { unwrap } from "../../hcl/walk";
import { variableOf } from "../../terraform/language/variables";
import type { BlockContext, BodyCheck } from "../context/block-context";
import { type ArgumentNode, argumentNamed, type BodyNode, isTrue, placeOf } from "../context/decode";
import { isSurelyMarked } from "../context/marks";
import { isCalled } from "../context/queries";
import { atPlanInOpenTofu, type Finding } from "../diagnostics/finding";
import type { FixSpec } from "../diagnostics/fixes";

/** Why an argument's value must last from plan to apply, if it must. */
function whyKept({ name, schema }: ArgumentNode, node: BodyNode, context: BlockContext): string | undefined {
  const { block, calledModule, setElsewhere } = context;
  if (!schema) return undefined;
  if (block.kind === "output") {
    const isPlain = !isTrue(argumentNamed(node, "ephemeral")) && !setElsewhere.has("ephemeral");
    return name === "value" && isPlain
      ? "Only an output of a called module that has ephemeral = true can return it."
      : undefined;
  }
  if (block.kind !== "resource" && block.kind !== "data" && block.kind !== "module") return undefined;
  if (schema.meta) {
    const repeats = node.path.length === 0 && (name === "count" || name === "for_each");
    return repeats ? "The instances of a block must be the same in the plan and the apply." : undefined;
  }
  const input = node.path.length === 0 ? calledModule?.byAddress.get(`var.${name}`) : undefined;
  if (calledModule && input) {
    return variableOf(calledModule, input).ephemeral
      ? undefined
      : "The module's variable must have ephemeral = true to accept it.";
  }
  // A nested attribute may have write-only members.
  return node.provided && !schema.writeOnly && !schema.nested
    ? "Only a write-only argument can take it."
    : undefined;
}

/** An ephemeral value is never saved, so it can't go where Terraform would have to save it. */
export const checkEphemeralValues: BodyCheck = (node, context) =>
  node.arguments.flatMap((argument): Finding[] => {
    const { block, query, dialect } = context;
    const { name, attribute, schema } = argument;
    const reason = whyKept(argument, node, context);
    if (!reason || !isSurelyMarked(attribute.value, { mark: "ephemeral", query, inParts: !schema?.meta }))
      return [];
    const fixes: FixSpec[] =
      block.kind === "output" && query(isCalled)
        ? [{ kind: "set", title: "Mark it as ephemeral", path: ["ephemeral"], source: "true" }]
        : [];
    const finding: Finding = {
      stage: "evaluate",
      code: "ephemeral/not-allowed",
      summary: "Ephemeral value not allowed",
      detail: `"${name}" is given an ephemeral value, which Terraform never saves. ${reason}`,
      ...placeOf(argument),
      fixes,
    };
    // `tofu validate` loses the mark in templates, and doesn't look at `count`.
    const isDirect = unwrap(attribute.value).kind === "member" && name !== "count";
    return [isDirect ? finding : atPlanInOpenTofu(finding, dialect)];
  });
