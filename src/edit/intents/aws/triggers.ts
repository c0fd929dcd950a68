import { read, textAt } from "../../../cloud/architecture/model/paths";
import { allow, policy, role } from "../../services/aws/iam";
import { CannotWrite, type Snippet } from "../../services/draft/draft";
import { hcl, type Piece, slug } from "../../services/draft/snippets";
import { add, type End, type Intent, type Pair, partsAt, requireSingle } from "../model/intent";
import { letService, releaseKey } from "./resource-policies";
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

const isFifo = ({ item }: End): boolean =>
  ["fifo_queue", "fifo_topic"].some((each) => textAt(item, each) === "true");

/** Lets the source deliver to a function, a queue or a topic, and gives the address of what does. */
function letDeliver(pair: Pair, service: string): string {
  const { from, to } = pair;
  if (isFifo(from) && to.item.type === "lambda_function")
    throw new CannotWrite(`${from.part.address} is a FIFO topic, which delivers only to queues.`);
  if (isFifo(to) && !isFifo(from) && service !== "events")
    throw new CannotWrite(`${to.part.address} is FIFO, and ${from.part.address} can't deliver to that.`);
  if (pair.to.item.type !== "lambda_function")
    return letService(pair, service, pair.to.item.type === "sqs_queue" ? "sqs:SendMessage" : "sns:Publish");
  return `aws_lambda_permission.${add(pair, permission(pair, service, pair.from.part.get("arn")))}`;
}

/** Lambda refuses a queue that hides a message for less time than the function may run. AWS advises six times that. */
function outlastFunction({ draft, from, to }: Pair): void {
  const secondsAt = ({ item }: End, argument: string, usual: number): number =>
    read(item, argument).length === 0 ? usual : Number(textAt(item, argument));
  const [argument, timeout] = ["visibility_timeout_seconds", secondsAt(to, "timeout", 3)];
  if (!(secondsAt(from, argument, 30) < timeout) || from.part.block?.kind !== "resource") return;
  from.part.set(argument, 6 * timeout);
  draft.note(
    `${from.part.address} now hides a message for ${6 * timeout} seconds, which is longer than the function runs.`,
  );
}

function poll(pair: Pair): void {
  const { draft, from, to } = pair;
  if (from.item.type === "sqs_queue") outlastFunction(pair);
  const isTable = from.item.type === "dynamodb_table";
  if (isTable && textAt(from.item, "stream_enabled") !== "true") {
    from.part.set("stream_enabled", "true");
    from.part.set("stream_view_type", '"NEW_AND_OLD_IMAGES"');
  }
  const stream = ["DescribeStream", "GetRecords", "GetShardIterator", "ListStreams"].map(
    (verb) => `dynamodb:${verb}`,
  );
  const key = keyOf(draft, from);
  const statements = isTable
    ? policy(
        allow(stream, from.part.isSingle ? from.part.get("stream_arn") : from.part.all("stream_arn")),
        key?.gives("arn") && allow(["kms:Decrypt"], arnsOf(key)),
      )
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
  requireSingle(to, "A bucket sends an event to only one target.");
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

      ${to.item.type === "sqs_queue" && isFifo(to) && hcl`sqs_target {\nmessage_group_id = "${slug}"\n}`}
    }`;
}

function startThroughRole(pair: Pair): void {
  const { draft, to } = pair;
  if (isFifo(to))
    throw new CannotWrite(`${to.part.address} is FIFO, and a rule can't deliver to such a topic.`);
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

function sendDeadLetters(pair: Pair): void {
  const { from, to } = pair;
  requireSingle(to, "A queue has only one dead-letter queue.");
  if (isFifo(from) !== isFifo(to))
    throw new CannotWrite("A queue and its dead-letter queue must both be FIFO, or neither.");
  add(
    pair,
    hcl`
      resource "aws_sqs_queue_redrive_policy" "this" {
        queue_url = ${from.part.get("id")}

        redrive_policy = jsonencode({
          deadLetterTargetArn = ${to.part.get("arn")}
          maxReceiveCount     = 5
        })
      }`,
  );
}

const RECEIVERS = ["lambda_function", "sqs_queue"];

export const TRIGGERS: Intent[] = [
  {
    action: "trigger",
    from: ["sqs_queue", "kinesis_stream", "dynamodb_table"],
    to: ["lambda_function"],
    grants: "back",
    write: poll,
  },
  { action: "trigger", from: ["sns_topic"], to: RECEIVERS, write: subscribe, undo: releaseKey },
  {
    action: "trigger",
    from: ["s3_bucket"],
    to: [...RECEIVERS, "sns_topic"],
    write: notify,
    undo: releaseKey,
  },
  {
    action: "trigger",
    from: ["cloudwatch_event_rule"],
    to: RECEIVERS,
    write: (pair) => {
      letDeliver(pair, "events");
      add(pair, ruleTarget(pair));
    },
    undo: releaseKey,
  },
  {
    action: "trigger",
    from: ["cloudwatch_event_rule"],
    // For a topic and its key, a policy can't be limited to one rule, but a role can.
    to: ["sns_topic", "sfn_state_machine", "kinesis_stream", "kinesis_firehose_delivery_stream"],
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
    write: sendDeadLetters,
  },
];
