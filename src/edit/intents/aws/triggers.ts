import { textAt } from "../../../cloud/architecture/model/paths";
import { valueAt } from "../../../hcl/path";
import { appendTo } from "../../../hcl/edit-collection";
import { keyOf as entryKey } from "../../../hcl/literal";
import { rewrite } from "../../operations/rewrite";
import { accountStatement, allow, policy, role } from "../../services/aws/iam";
import { CannotWrite, type Snippet } from "../../services/draft/draft";
import type { Part } from "../../services/draft/parts";
import { hcl, type Piece } from "../../services/draft/snippets";
import { add, type Intent, type Pair, partsAt } from "../model/intent";
import { ACCESS, arnsOf, keyOf, roleOf, rolePolicyFor, statementsFor } from "./roles";

export function permission({ to }: Pair, service: string, source: Piece): Snippet {
  return hcl`
    resource "aws_lambda_permission" "this" {
      function_name = ${to.part.get(to.part.gives("function_name") ? "function_name" : "arn")}
      action        = "lambda:InvokeFunction"
      principal     = "${service}.amazonaws.com"
      source_arn    = ${source}
    }`;
}

const RESOURCE_POLICIES: Readonly<
  Record<string, readonly [type: string, argument: string, attribute: string]>
> = {
  sqs_queue: ["sqs_queue_policy", "queue_url", "id"],
  sns_topic: ["sns_topic_policy", "arn", "arn"],
  s3_bucket: ["s3_bucket_policy", "bucket", "id"],
};

/** Adds to `jsonencode({ Statement = […] })`. */
function appendStatement({ draft }: Pair, holder: Part, statement: string): void {
  const value = holder.isLocal && holder.block ? valueAt(holder.block.body, ["policy"]) : undefined;
  const [document] = value?.kind === "call" && value.name === "jsonencode" ? value.args : [];
  const list =
    document?.kind === "object"
      ? document.items.find((each) => entryKey(each) === "Statement")?.value
      : undefined;
  if (list?.kind !== "tuple" || /\[(each\.key|count\.index)\]/.test(statement))
    throw new CannotWrite(
      `The policy in ${holder.address} isn't written as a list of statements here. Add the permission to it by hand.`,
    );
  if (holder.code("policy")?.replace(/\s/g, "").includes(statement.replace(/\s/g, ""))) return;
  draft.apply((context) =>
    rewrite(context, holder.address, "", ({ source }) => appendTo(source, list, statement)),
  );
}

/**
 * Lets a service of AWS act on the target for the source. A resource has only one policy, so the statement joins the
 * one that is there. Gives the address of what holds it.
 */
export function letService(pair: Pair, service: string, action: string, inside = ""): string {
  const { draft, from, to } = pair;
  const [type = "", argument, attribute = ""] = RESOURCE_POLICIES[to.item.type] ?? [];
  const resource = inside ? `"\${${to.part.get("arn")}}${inside}"` : to.part.get("arn");
  const statement = hcl`{
    Effect    = "Allow"
    Action    = "${action}"
    Principal = { Service = "${service}.amazonaws.com" }
    Resource  = ${resource}
    Condition = { ArnEquals = { "aws:SourceArn" = ${arnsOf(from.part)} } }
  }`;
  const key = keyOf(draft, to);
  if (key?.block && !key.block.segment.text.includes(`${service}.amazonaws.com`)) {
    const use = hcl`{
      Effect    = "Allow"
      Action    = ${action === "s3:GetObject" ? '"kms:Decrypt"' : '["kms:Decrypt", "kms:GenerateDataKey*"]'}
      Principal = { Service = "${service}.amazonaws.com" }
      Resource  = "*"
      Condition = { ArnEquals = { "aws:SourceArn" = ${arnsOf(from.part)} } }
    }`;
    if (key.isLocal && key.isSingle && !key.has("policy") && !key.items[0]?.referrers.has("kms_key_policy"))
      add(
        pair,
        hcl`
          resource "aws_kms_key_policy" "this" {
            key_id = ${key.get("id")}

            policy = ${policy(accountStatement, use)}
          }`,
      );
    else draft.note(`The policy of ${key.address} must also let ${service}.amazonaws.com use it.`);
  }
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

/** Lets the source deliver to a function, a queue or a topic, and gives the address of what does. */
function letDeliver(pair: Pair, service: string): string {
  if (pair.to.item.type !== "lambda_function")
    return letService(pair, service, pair.to.item.type === "sqs_queue" ? "sqs:SendMessage" : "sns:Publish");
  return `aws_lambda_permission.${add(pair, permission(pair, service, pair.from.part.get("arn")))}`;
}

function poll(pair: Pair): void {
  const { draft, from, to } = pair;
  const isTable = from.item.type === "dynamodb_table";
  if (isTable && textAt(from.item, "stream_enabled") !== "true") {
    from.part.set("stream_enabled", "true");
    from.part.set("stream_view_type", '"NEW_AND_OLD_IMAGES"');
  }
  const stream = ["DescribeStream", "GetRecords", "GetShardIterator", "ListStreams"].map(
    (verb) => `dynamodb:${verb}`,
  );
  const statements = isTable
    ? policy(allow(stream, from.part.isSingle ? from.part.get("stream_arn") : from.part.all("stream_arn")))
    : statementsFor(draft, from, "read");
  add(
    pair,
    hcl`
      ${rolePolicyFor(roleOf(draft, to), statements)}

      resource "aws_lambda_event_source_mapping" "this" {
        event_source_arn = ${from.part.get(isTable ? "stream_arn" : "arn")}
        function_name    = ${to.part.get("arn")}
        ${from.item.type !== "sqs_queue" && 'starting_position = "LATEST"'}

        depends_on = [aws_iam_role_policy.this]
      }`,
  );
}

function subscribe(pair: Pair): void {
  const { from, to } = pair;
  letDeliver(pair, "sns");
  add(
    pair,
    hcl`
      resource "aws_sns_topic_subscription" "this" {
        topic_arn = ${from.part.get("arn")}
        protocol  = "${to.item.type === "sqs_queue" ? "sqs" : "lambda"}"
        endpoint  = ${to.part.get("arn")}
      }`,
  );
}

/** A bucket has only one set of notifications, so a second target joins the first. */
function notify(pair: Pair): void {
  const { draft, from, to } = pair;
  const kind = to.item.type.replace(/^s[qn]s_/, "");
  const allowed = letDeliver(pair, "s3");
  const target = hcl`
    ${kind} {
      ${kind}_arn = ${to.part.get("arn")}
      events = ["s3:ObjectCreated:*"]
    }`;
  const [existing] = partsAt(draft, from.part, "<s3_bucket_notification:bucket");
  if (existing) {
    existing.nest(target);
    existing.append("depends_on", allowed);
    return draft.note(
      "S3 refuses two notifications for the same event and keys. Give each a filter_prefix, or fan out through a topic.",
    );
  }
  draft.add(
    from.label,
    hcl`
      resource "aws_s3_bucket_notification" "this" {
        bucket = ${from.part.get("id")}

        ${target}

        depends_on = [${allowed}]
      }`,
  );
}

function ruleTarget(pair: Pair, roleArn?: Piece): Snippet {
  const { from, to } = pair;
  return hcl`
    resource "aws_cloudwatch_event_target" "this" {
      rule = ${from.part.get("name")}
      ${from.part.has("event_bus_name") && `event_bus_name = ${from.part.get("event_bus_name")}`}
      arn  = ${to.part.get("arn")}
      ${roleArn && hcl`role_arn = ${roleArn}`}
    }`;
}

function startThroughRole(pair: Pair): void {
  const { draft, to } = pair;
  add(
    pair,
    hcl`
      ${role("events")}

      resource "aws_iam_role_policy" "this" {
        role = aws_iam_role.this.name

        policy = ${statementsFor(draft, to, "write", ACCESS[to.item.type]?.write)}
      }

      ${ruleTarget(pair, hcl`aws_iam_role.this.arn`)}`,
  );
}

const RECEIVERS = ["lambda_function", "sqs_queue", "sns_topic"];

export const TRIGGERS: Intent[] = [
  {
    action: "trigger",
    from: ["sqs_queue", "kinesis_stream", "dynamodb_table"],
    to: ["lambda_function"],
    grants: "back",
    write: poll,
  },
  { action: "trigger", from: ["sns_topic"], to: ["lambda_function", "sqs_queue"], write: subscribe },
  { action: "trigger", from: ["s3_bucket"], to: RECEIVERS, write: notify },
  {
    action: "trigger",
    from: ["cloudwatch_event_rule"],
    to: RECEIVERS,
    write: (pair) => {
      letDeliver(pair, "events");
      add(pair, ruleTarget(pair));
    },
  },
  {
    action: "trigger",
    from: ["cloudwatch_event_rule"],
    to: ["sfn_state_machine", "kinesis_stream", "kinesis_firehose_delivery_stream"],
    grants: "forward",
    write: startThroughRole,
  },
  {
    action: "trigger",
    from: ["sqs_queue"],
    to: ["sqs_queue"],
    verb: "send its dead letters to",
    applies: (source) =>
      !source.values.entries.has("redrive_policy") && !source.referrers.has("sqs_queue_redrive_policy"),
    write: ({ from, to }) =>
      from.part.set(
        "redrive_policy",
        `jsonencode({\ndeadLetterTargetArn = ${to.part.get("arn")}\nmaxReceiveCount = 5\n})`,
      ),
  },
];
