/** Lets a service of AWS use a queue, a topic or a bucket, and the key that encrypts it. */
import type { Item } from "../../../cloud/architecture/model/items";
import { follow, read, textOf } from "../../../cloud/architecture/model/paths";
import type { ExpressionOf } from "../../../hcl/ast";
import { appendTo } from "../../../hcl/edit-collection";
import { keyOf as entryKey } from "../../../hcl/literal";
import { valueAt } from "../../../hcl/path";
import { rewrite } from "../../operations/rewrite";
import { accountStatement, policy } from "../../services/aws/iam";
import { CannotWrite } from "../../services/draft/draft";
import type { Part } from "../../services/draft/parts";
import { hcl } from "../../services/draft/snippets";
import { cut } from "../model/cuts";
import { type Pair, partsAt } from "../model/intent";
import { ACCESS, arnsOf, keyOf } from "./roles";

const RESOURCE_POLICIES: Readonly<
  Record<string, readonly [type: string, argument: string, attribute: string]>
> = {
  sqs_queue: ["sqs_queue_policy", "queue_url", "id"],
  sns_topic: ["sns_topic_policy", "arn", "arn"],
  s3_bucket: ["s3_bucket_policy", "bucket", "id"],
};

/** The list in `jsonencode({ Statement = […] })`. */
function statementsIn(holder: Part): ExpressionOf<"tuple"> | undefined {
  const value = holder.isLocal && holder.block ? valueAt(holder.block.body, ["policy"]) : undefined;
  const [document] = value?.kind === "call" && value.name === "jsonencode" ? value.args : [];
  const list =
    document?.kind === "object"
      ? document.items.find((each) => entryKey(each) === "Statement")?.value
      : undefined;
  return list?.kind === "tuple" ? list : undefined;
}

function appendStatement({ draft }: Pair, holder: Part, statement: string): void {
  const list = statementsIn(holder);
  if (!list || /\[(each\.key|count\.index)\]/.test(statement))
    throw new CannotWrite(
      `The policy in ${holder.address} isn't written as a list of statements here. Add the permission to it by hand.`,
    );
  if (holder.code("policy")?.replace(/\s/g, "").includes(statement.replace(/\s/g, ""))) return;
  draft.apply((context) =>
    rewrite(context, holder.address, "", ({ source }) => appendTo(source, list, statement)),
  );
}

const KEY_POLICY = "<kms_key_policy:key_id";

/** A service that reads or delivers must also be named in the policy of the target's key. */
function letUseKey(pair: Pair, service: string, onlyReads: boolean): void {
  const { draft, from, to } = pair;
  const [principal, key] = [`${service}.amazonaws.com`, keyOf(draft, to)];
  const alias = read(to.item, ACCESS[to.item.type]?.key).map(({ value }) => textOf(value))[0];
  if (alias?.startsWith("alias/aws/"))
    throw new CannotWrite(
      `${to.part.address} is encrypted with ${alias}, which ${principal} may not use. Give it a key of its own first.`,
    );
  if (!key?.block || key.block.segment.text.includes(principal)) return;
  const statement = hcl`{
    Effect    = "Allow"
    Action    = ${onlyReads ? '"kms:Decrypt"' : '["kms:Decrypt", "kms:GenerateDataKey*"]'}
    Principal = { Service = "${principal}" }
    Resource  = "*"
    Condition = { ArnEquals = { "aws:SourceArn" = ${arnsOf(from.part)} } }
  }`;
  const [existing] = partsAt(draft, key, KEY_POLICY);
  if (existing && statementsIn(existing)) appendStatement(pair, existing, statement(draft));
  else if (existing || !key.isLocal || !key.isSingle || key.has("policy") || key.block.kind === "data")
    draft.note(`The policy of ${key.address} must also let ${principal} use it.`);
  else
    draft.add(
      to.label,
      hcl`
        resource "aws_kms_key_policy" "this" {
          key_id = ${key.get("id")}

          policy = ${policy(accountStatement, statement)}
        }`,
    );
}

/** Takes the source's statement out of the key's policy, unless it sends to something else that the key encrypts. */
export function releaseKey({ draft, from, to }: Pair): void {
  const key = keyOf(draft, to);
  const [holder] = key ? partsAt(draft, key, KEY_POLICY) : [];
  const { nodes, flows } = draft.site.architecture;
  const itemsAt = (id: string): Item[] =>
    draft.site.itemsAt(nodes.find((node) => node.id === id)?.instances ?? []);
  const isNeeded = flows
    .filter((flow) => itemsAt(flow.from).includes(from.item))
    .flatMap((flow) => itemsAt(flow.to))
    .some(
      (item) =>
        item.block !== to.item.block &&
        follow(item, ACCESS[item.type]?.key).some((found) => key?.items.includes(found.item)),
    );
  const block = holder?.isLocal && !isNeeded ? holder.block : undefined;
  const named = block?.references.find(({ address }) => address === from.part.address);
  if (!holder || !block || !named) return;
  draft.context = cut(draft.context, block, named.span) ?? draft.context;
  // What is left may be only the statement that a key has without any policy.
  if (statementsIn(holder)?.items.length !== 1 || !/"kms:\*"[^]*:root"/.test(holder.code("policy") ?? ""))
    return;
  draft.removeIfUnused(holder.address);
  for (const { address } of block.references) if (address.startsWith("data.")) draft.removeIfUnused(address);
}

/**
 * Lets a service of AWS act on the target for the source. A resource has only one policy, so the statement joins the
 * one that is there. Gives the address of what holds it.
 */
export function letService(pair: Pair, service: string, action: string, inside = ""): string {
  const { draft, from, to } = pair;
  const [type = "", argument, attribute = ""] = RESOURCE_POLICIES[to.item.type] ?? [];
  const resource = inside ? `"\${${to.part.get("arn")}}${inside}"` : to.part.get("arn");
  // SNS refuses a policy in which two statements have no id.
  const id =
    to.item.type === "sns_topic" &&
    `"${pair.label.replace(/(?:^|_+)(.?)/g, (_, letter: string) => letter.toUpperCase())}"`;
  const statement = hcl`{
    ${id && `Sid = ${id}`}
    Effect    = "Allow"
    Action    = "${action}"
    Principal = { Service = "${service}.amazonaws.com" }
    Resource  = ${resource}
    Condition = { ArnEquals = { "aws:SourceArn" = ${arnsOf(from.part)} } }
  }`;
  letUseKey(pair, service, action === "s3:GetObject");
  const [separate] = partsAt(draft, to.part, `<${type}:${argument}`);
  const existing = separate ?? (to.part.has("policy") ? to.part : undefined);
  if (existing) {
    const [document] = partsAt(draft, existing, "policy").filter(
      ({ block }) => block?.type === "aws_iam_policy_document",
    );
    if (!document) appendStatement(pair, existing, statement(draft));
    else
      document.nest(hcl`
        statement {
          ${id && `sid = ${id}`}
          actions   = ["${action}"]
          resources = [${resource}]

          principals {
            type        = "Service"
            identifiers = ["${service}.amazonaws.com"]
          }

          condition {
            test     = "ArnEquals"
            variable = "aws:SourceArn"
            values   = ${from.part.all("arn")}
          }
        }`);
    return existing.address;
  }
  return `aws_${type}.${draft.add(
    to.label,
    hcl`
      resource "aws_${type}" "this" {
        ${argument} = ${to.part.get(attribute)}

        policy = ${policy(statement)}
      }`,
  )}`;
}
