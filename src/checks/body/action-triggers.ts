import type { Expression, Path } from "../../hcl/ast";
import { traversalOf } from "../../hcl/walk";
import { ACTION_EVENTS } from "../../terraform/language/actions";
import { blockReferenceOf } from "../../terraform/language/traversals";
import { listOf } from "../../schema/list-of";
import type { BlockContext, BodyCheck } from "../context/block-context";
import { type ArgumentNode, argumentNamed, placeOf } from "../context/decode";
import { referencedBlock } from "../context/queries";
import { type Finding, loadError } from "../diagnostics/finding";
import { didYouMean, nearest, spellingFix } from "../diagnostics/spelling";
import { undeclared } from "../references/reference";

/** The `events` and `actions` of an `action_trigger` block, which Terraform reads without evaluating them. */
export const checkActionTriggers: BodyCheck = (node, context) => {
  if (node.within.join() !== "lifecycle,action_trigger" || context.block.kind !== "resource") return [];
  const seen = new Set<string>();
  return [
    ...eachItem(argumentNamed(node, "events"), (item, path) => checkEvent(item, path, seen)),
    ...eachItem(argumentNamed(node, "actions"), (item, path) => checkAction(item, path, context)),
  ];
};

function invalid(detail: string, place: Pick<Finding, "span" | "path">): Finding {
  return loadError("action/invalid-trigger", "Invalid action trigger", detail, place);
}

function eachItem(
  argument: ArgumentNode | undefined,
  check: (item: Expression, path: Path) => Finding[],
): Finding[] {
  if (!argument) return [];
  const { value } = argument.attribute;
  if (value.kind === "tuple" && value.items.length > 0)
    return value.items.flatMap((item, i) => check(item, [...argument.path, i]));
  return [
    invalid(
      `"${argument.name}" must be a list that is written out, with at least one item.`,
      placeOf(argument),
    ),
  ];
}

function checkEvent(span: Expression, path: Path, seen: Set<string>): Finding[] {
  const name = span.kind === "variable" ? span.name : "";
  if (!ACTION_EVENTS.includes(name)) {
    const meant = nearest(name, ACTION_EVENTS);
    const detail = `An event is ${listOf(ACTION_EVENTS, "or", ACTION_EVENTS.length)}, without quotes.${didYouMean(meant)}`;
    return [{ ...invalid(detail, { span, path }), fixes: spellingFix(span, meant) }];
  }
  if (seen.has(name)) return [invalid(`${name} is listed twice.`, { span, path })];
  seen.add(name);
  return [];
}

function checkAction(span: Expression, path: Path, context: BlockContext): Finding[] {
  const reference = blockReferenceOf(traversalOf(span));
  if (!reference?.address.startsWith("action."))
    return [
      invalid("Each item must be an action of this module, such as action.local_command.notify.", {
        span,
        path,
      }),
    ];
  return context.query(referencedBlock, reference.address).kind ? [] : undeclared(reference, path, context);
}
