import { hcl, inString, name, type Recipe, recipe, since, variable } from "../draft/snippets";
import { allow, key, role, rolePolicy } from "./iam";
import { bucket } from "./storage";

const queue = hcl`
  resource "aws_sqs_queue" "this" {
    name                    = ${name}
    sqs_managed_sse_enabled = true
  }`;

export const RECEIVE = ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"];

const pipeSource = variable("this_source_arn", "ARN of the SQS queue that the pipe reads.");
const pipeTarget = variable("this_target_arn", "ARN of the event bus that the pipe writes to.");

export const EVENTS: Record<string, Recipe> = {
  aws_sqs_queue: recipe("jobs", queue),

  aws_sns_topic: recipe(
    "notifications",
    hcl`
      ${key("events", "s3")}

      resource "aws_sns_topic" "this" {
        name              = ${name}
        kms_master_key_id = aws_kms_key.this.arn
      }`,
  ),

  aws_kinesis_stream: recipe(
    "stream",
    hcl`
      resource "aws_kinesis_stream" "this" {
        name            = ${name}
        shard_count     = 1
        encryption_type = "KMS"
        kms_key_id      = "alias/aws/kinesis"
      }`,
  ),

  aws_kinesis_firehose_delivery_stream: recipe(
    "archive",
    hcl`
      ${bucket}

      ${role("firehose")}

      ${rolePolicy(
        allow(
          ["s3:AbortMultipartUpload", "s3:GetBucketLocation", "s3:ListBucket", "s3:PutObject"],
          hcl`[aws_s3_bucket.this.arn, "${inString(hcl`aws_s3_bucket.this.arn`)}/*"]`,
        ),
        allow(["kms:Decrypt", "kms:GenerateDataKey"], hcl`aws_kms_key.this.arn`),
      )}

      resource "aws_kinesis_firehose_delivery_stream" "this" {
        name        = ${name}
        destination = "extended_s3"

        server_side_encryption {
          enabled = true
        }

        extended_s3_configuration {
          role_arn           = aws_iam_role.this.arn
          bucket_arn         = aws_s3_bucket.this.arn
          compression_format = "GZIP"
        }
      }`,
  ),

  aws_cloudwatch_event_bus: recipe(
    "events",
    hcl`
      resource "aws_cloudwatch_event_bus" "this" {
        name = ${name}
      }`,
  ),

  aws_cloudwatch_event_rule: recipe(
    "hourly",
    hcl`
      resource "aws_cloudwatch_event_rule" "this" {
        name                = ${name}
        schedule_expression = "rate(1 hour)"
      }`,
  ),

  aws_scheduler_schedule: recipe(
    "daily",
    hcl`
      ${queue}

      ${role("scheduler")}

      ${rolePolicy(allow(["sqs:SendMessage"], hcl`aws_sqs_queue.this.arn`))}

      resource "aws_scheduler_schedule" "this" {
        name                = ${name}
        schedule_expression = "rate(1 day)"

        flexible_time_window {
          mode = "OFF"
        }

        target {
          arn      = aws_sqs_queue.this.arn
          role_arn = aws_iam_role.this.arn
        }
      }`,
    "A schedule needs a target, so it came with a queue. Connect that to what should run.",
  ),

  aws_pipes_pipe: recipe(
    "pipe",
    hcl`
      ${role("pipes")}

      ${rolePolicy(allow(RECEIVE, pipeSource), allow(["events:PutEvents"], pipeTarget))}

      resource "aws_pipes_pipe" "this" {
        name     = ${name}
        role_arn = aws_iam_role.this.arn
        source   = ${pipeSource}
        target   = ${pipeTarget}

        ${since(5, "", "source_parameters {}\ntarget_parameters {}")}

        depends_on = [aws_iam_role_policy.this]
      }`,
  ),
};
