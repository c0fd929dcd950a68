import type { Path } from "../../hcl/ast";
import { CONTEXT_VALUES } from "../../terraform/eval/evaluator";
import { blockReferenceOf, type Use } from "../../terraform/language/traversals";
import { type Finding, onlyIn } from "../diagnostics/finding";
import type { FixSpec } from "../diagnostics/fixes";
import type { BlockContext } from "../context/block-context";
import { didYouMean, nearest, spellingFix } from "../diagnostics/spelling";
import type { BodyNode } from "../context/decode";
import type { DiagnosticCode } from "../diagnostics/codes";

const SELF_BLOCKS = ["provisioner", "connection", "postcondition", "action_trigger"];

/** `count.index`, `each.key`, `self`, `path.module` and their like, each where it means something. */
export function checkContextName(use: Use, path: Path, node: BodyNode, context: BlockContext): Finding[] {
  const { name, expression } = use;
  const error = (code: DiagnosticCode, summary: string, detail: string, fixes?: FixSpec[]): Finding[] => [
    { stage: "load", code, summary, detail, span: expression, path, fixes },
  ];
  if (name === "self") {
    if (node.within.some((type) => SELF_BLOCKS.includes(type))) return [];
    return error(
      "reference/out-of-scope",
      'Invalid "self" reference',
      "self is only for provisioner, connection and postcondition blocks.",
    );
  }
  const reference = blockReferenceOf(use);
  if (!reference || !CONTEXT_VALUES.has(reference.address)) {
    const valid = [...CONTEXT_VALUES.keys()].filter((address) => address.startsWith(`${name}.`));
    const meant = reference && nearest(reference.address, valid);
    const detail = `Use ${valid.join(" or ")}.${didYouMean(meant)}`;
    return error(
      "reference/invalid",
      `Invalid "${name}" attribute`,
      detail,
      spellingFix(reference?.span ?? expression, meant),
    );
  }
  if (name === "tofu")
    return onlyIn("opentofu", reference.address, context.dialect, { span: expression, path });
  if ((name !== "count" && name !== "each") || context.block.kind === "removed") return [];
  const needed = name === "count" ? "count" : "for_each";
  const summary = `Reference to "${name}" in context without ${needed}`;
  if (context.repetition !== needed)
    return error(
      "reference/out-of-scope",
      summary,
      `${reference.address} needs "${needed}" to be set on this block.`,
    );
  if (path[0] === needed)
    return error(
      "reference/out-of-scope",
      summary,
      `${reference.address} can't be used in "${needed}" itself.`,
    );
  return reference.address === "each.value" ? checkDestroyTime(use, path, node) : [];
}

/** By the time that a resource is destroyed, everything else may be gone. */
export function checkDestroyTime({ expression }: Use, path: Path, { destroyTime }: BodyNode): Finding[] {
  if (!destroyTime) return [];
  const detail =
    "A provisioner that runs on destruction may refer only to self, count.index, each.key, path and terraform.";
  return [
    {
      stage: "load",
      code: "reference/destroy-time",
      summary: "Invalid reference from destroy provisioner",
      detail,
      span: expression,
      path,
    },
  ];
}
