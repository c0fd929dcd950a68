/** Takes one reference out of a block, together with whatever means nothing without it. */
import {
  type Attribute,
  type BlockSyntax,
  type Body,
  type Expression,
  isWithin,
  type Span,
} from "../../../hcl/ast";
import { replace, type TextEdit } from "../../../hcl/edit";
import { removeItem, type Source } from "../../../hcl/edit-body";
import { removeFrom } from "../../../hcl/edit-collection";
import { keyOf, stringValue } from "../../../hcl/literal";
import { attributeOf, blocksOf, pathNameOf } from "../../../hcl/path";
import { childrenOf } from "../../../hcl/walk";
import { edgesTo } from "../../../terraform/graph/edges";
import { callersOf } from "../../../terraform/module-tree";
import type { Block } from "../../../terraform/types";
import { after } from "../../operations/apply";
import { deleteBlocks } from "../../operations/delete-blocks";
import { schemaAtPath } from "../../operations/nested-blocks";
import { rewrite } from "../../operations/rewrite";
import type { EditContext, Operation } from "../../operations/types";

/** Types that only join other resources, and so go when they lose one of them. */
const CONNECTOR =
  /_(rule|attachment|association|permission|policy|policy_document|mapping|subscription|notification|target|integration|route|record|record_set|iam_member|iam_binding|assignment|firewall|function_url|origin|management_api|api_operation|diagnostic_setting|instance_profile|instance_group|endpoint_group|deployment|stage|method)$/;
const SERVICES_LIKE_CONNECTORS = /(event|forwarding)_rule$|^azurerm_firewall$/;

export function isConnector({ type, kind }: Block): boolean {
  return kind === "output" || (CONNECTOR.test(type) && !SERVICES_LIKE_CONNECTORS.test(type));
}

/** Nested blocks that each state one rule. */
export const RULES: ReadonlySet<string> = new Set([
  "ingress",
  "egress",
  "security_rule",
  "statement",
  "inline_policy",
]);
/** Nested blocks that each state one link. */
const LINKS: ReadonlySet<string> = new Set([
  ...RULES,
  ...`principals binding lambda_function queue topic load_balancer backend path_rule origin ordered_cache_behavior event_trigger
  vpc_access identity iam_instance_profile dead_letter_config access_policy`.split(/\s+/),
]);
/** The arguments of a rule that each name some of its peers. */
const PEERS = ["cidr_blocks", "ipv6_cidr_blocks", "security_groups", "prefix_list_ids", "self"];
/** What a connector may have several of, and is of use with any one of. */
const ALTERNATIVES: Readonly<Record<string, readonly string[]>> = {
  aws_iam_policy_document: ["statement", "source_policy_documents", "override_policy_documents"],
  aws_s3_bucket_notification: ["lambda_function", "queue", "topic", "eventbridge"],
  azurerm_monitor_diagnostic_setting: [
    "log_analytics_workspace_id",
    "storage_account_id",
    "eventhub_authorization_rule_id",
  ],
};

interface Level {
  readonly parent: Body;
  readonly item: Attribute | BlockSyntax;
}

/** From the block's own body down to the argument that holds a span. */
function levelsTo(parent: Body, span: Span): Level[] {
  const item = parent.items.find((each) => isWithin(span, each));
  if (!item) return [];
  return [{ parent, item }, ...(item.kind === "block" ? levelsTo(item.body, span) : [])];
}

/** Outermost first. */
function expressionsTo(expression: Expression, span: Span): Expression[] {
  const inner = childrenOf(expression).find((child) => isWithin(span, child));
  return [expression, ...(inner ? expressionsTo(inner, span) : [])];
}

const isDeny = (value: Expression | undefined): boolean => stringValue(value)?.toLowerCase() === "deny";

/** Whether a block is a rule or a statement that denies. */
export function denies(body: Body): boolean {
  return (
    blocksOf(body, "deny").length > 0 ||
    ["effect", "access", "action", "rule_action"].some((name) => isDeny(attributeOf(body, name)?.value))
  );
}

function isDenyStatement(value: Expression): boolean {
  return (
    value.kind === "object" && value.items.some((item) => keyOf(item) === "Effect" && isDeny(item.value))
  );
}

/** Taking anything out of what denies could let others in. */
function isInDenial(levels: readonly Level[], span: Span): boolean {
  return levels.some(
    ({ parent, item }) =>
      denies(parent) ||
      (item.kind === "block" ? denies(item.body) : expressionsTo(item.value, span).some(isDenyStatement)),
  );
}

/** A role's statement that is there only for another's sake: the use of a key, or signing in to a registry. */
function isAuxiliary(text: string): boolean {
  if (text.includes("Principal")) return false;
  const actions = text.match(/"[\w-]+:[\w*]+"/g) ?? [];
  return (
    actions.length > 0 &&
    actions.every((action) => /^"(kms:(Decrypt|GenerateDataKey)|ecr:GetAuthorizationToken)"$/.test(action))
  );
}

type Cut = readonly TextEdit[] | "whole" | undefined;

/** Removes the item of the nearest list that has others. Without one it gives `whole`, for the whole value. */
function cutInValue(source: Source, value: Expression, span: Span): Cut {
  const textOf = ({ start, end }: Span): string => source.text.slice(start, end);
  const chain = expressionsTo(value, span);
  for (const [depth, outer] of [...chain.entries()].reverse()) {
    const inner = chain[depth + 1];
    if (!inner) continue;
    const stays = (item: Expression): boolean =>
      item !== inner && (isDenyStatement(item) || !isAuxiliary(textOf(item)));
    if (outer.kind === "tuple" && outer.items.some(stays)) return removeFrom(source, outer, inner);
    if (outer.kind === "call" && outer.name === "concat" && outer.args.length > 1) {
      const rest = outer.args.filter((argument) => argument !== inner).map(textOf);
      return [replace(outer, rest.length === 1 ? rest.join() : `concat(${rest.join(", ")})`)];
    }
    // A document as text may say much else.
    const isText =
      outer.kind === "template" ? outer.heredoc : outer.kind === "call" && outer.name === "templatefile";
    if (isText && (textOf(outer).split('"Effect"').length !== 2 || textOf(outer).includes('"Deny"')))
      return undefined;
  }
  return "whole";
}

function hasAlternative({ type, body }: Block, item: Level["item"]): boolean {
  const isOne = (each: Level["item"]): boolean =>
    ALTERNATIVES[type]?.includes(each.kind === "block" ? pathNameOf(each) : each.name) ?? false;
  return isOne(item) && body.items.some((each) => each !== item && isOne(each));
}

function cutAt(context: EditContext, block: Block, source: Source, span: Span): Cut {
  const levels = levelsTo(block.body, span);
  const last = levels.at(-1);
  // A called module's output may be read by its callers.
  const isInterface = block.kind === "output" && callersOf(context.project, context.module).length > 0;
  if (!last || block.kind === "local" || isInterface || isInDenial(levels, span)) return undefined;
  const { item, parent } = last;
  if (item.kind === "attribute") {
    const inValue = cutInValue(source, item.value, span);
    if (inValue !== "whole") return inValue;
    const hasOtherPeers =
      PEERS.includes(item.name) && PEERS.some((name) => name !== item.name && attributeOf(parent, name));
    if (hasOtherPeers || (item.name === "depends_on" && block.type !== "aws_api_gateway_deployment"))
      return removeItem(source, parent, item);
  }
  for (const level of levels.toReversed()) {
    if (level.item.kind !== "block" || !LINKS.has(pathNameOf(level.item))) continue;
    const type = pathNameOf(level.item);
    const others = level.parent.items.filter(
      (each) => each !== level.item && each.kind === "block" && LINKS.has(pathNameOf(each)),
    );
    const isNeeded = isConnector(block) || type === "principals" || type === "origin";
    if (others.length > 0 || !isNeeded) return removeItem(source, level.parent, level.item);
    if (type === "origin") return undefined;
  }
  const [top = last] = levels;
  if (hasAlternative(block, top.item)) return removeItem(source, top.parent, top.item);
  if (isConnector(block)) return "whole";
  if (item.kind !== "attribute") return undefined;
  const path = levels.flatMap((level) =>
    level.item.kind === "block" ? [pathNameOf(level.item), 0] : [level.item.name],
  );
  const schema = schemaAtPath(context, block, path);
  const isDocument =
    !item.name.endsWith("policy") && expressionsTo(item.value, span).some(({ kind }) => kind === "object");
  const isRequired = schema?.kind === "value" && schema.argument.required;
  return isDocument || isRequired || isOneOfRequired(context, block, item.name)
    ? undefined
    : removeItem(source, parent, item);
}

/** An argument that is optional only because another may stand in for it, such as a function's image. */
function isOneOfRequired(context: EditContext, block: Block, name: string): boolean {
  const schema = schemaAtPath(context, block, []);
  const relations = (schema?.kind === "body" && schema.body.relations) || [];
  return (
    // The schemas lack the rule that an app needs a key or an identity for its own storage.
    name.endsWith("access_key") ||
    relations.some(
      (relation) =>
        "members" in relation &&
        relation.members.includes(name) &&
        relation.members.every((member) => member === name || !attributeOf(block.body, member)),
    )
  );
}

function perform(context: EditContext, operation: Operation): EditContext | undefined {
  const outcome = operation(context);
  return outcome.kind === "refusal" ? undefined : after(context, outcome);
}

/** Undefined if the block can't do without what stands at the span. */
export function cut(context: EditContext, block: Block, span: Span): EditContext | undefined {
  let found: Cut;
  const edited = perform(context, (start) =>
    rewrite(start, block.id, "", ({ source }) => {
      found = cutAt(context, block, source, span);
      return typeof found === "object" ? found : [];
    }),
  );
  return found === undefined ? undefined : found === "whole" ? removeBlock(context, block.address) : edited;
}

/** Removes a block, and every reference to it. */
export function removeBlock(start: EditContext, address: string): EditContext | undefined {
  let context: EditContext | undefined = start;
  while (context) {
    const [edge] = edgesTo(context.module, address);
    if (!edge) return perform(context, deleteBlocks([address]));
    context = cut(context, edge.holder, edge.reference.span);
  }
  return undefined;
}

/** Whether a span lies in a nested block of one of these types. */
export function isInside(block: Block, span: Span, types: ReadonlySet<string>): boolean {
  return levelsTo(block.body, span).some(({ item }) => item.kind === "block" && types.has(pathNameOf(item)));
}
