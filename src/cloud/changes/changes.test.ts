import { expect, test } from "vitest";
import { forecast } from "../../../tests/support/changes";
import { packs } from "../../../tests/support/editing";
import { architectureChanges } from "./architecture";
import { DATA_HOLDING_TYPES, suggestsData } from "./data-holders";

const service = (queue: string, level: string, more = "") => `
resource "aws_sqs_queue" "${queue}" { name = "jobs" }
resource "aws_iam_role" "a" { assume_role_policy = "{}" }
resource "aws_iam_role_policy" "a" {
  role   = aws_iam_role.a.id
  policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "sqs:${level}", Resource = aws_sqs_queue.${queue}.arn }] })
}
resource "aws_lambda_function" "a" {
  function_name = "worker"
  role          = aws_iam_role.a.arn
}
${more}`;

async function changesOf(before: string, after: string) {
  const { marks, flows } = architectureChanges(await forecast(before, after));
  const nodes = [...marks].flatMap(([id, { status }]) => (id.includes("->") ? [] : `${id} ${status}`));
  return { nodes, sentences: flows.map(({ sentence }) => sentence) };
}

test("a flow keeps its identity through a move", async () => {
  const moved = "moved {\nfrom = aws_sqs_queue.a\nto = aws_sqs_queue.b\n}\n";
  expect(await changesOf(service("a", "SendMessage"), service("b", "SendMessage", moved))).toEqual({
    nodes: ["aws_sqs_queue.b move"],
    sentences: [],
  });
});

test("what is gone stays as a ghost, with its flows", async () => {
  const { nodes, sentences } = await changesOf(service("a", "GetQueueUrl"), service("b", "SendMessage"));
  expect(nodes).toEqual(expect.arrayContaining(["aws_sqs_queue.a delete", "aws_sqs_queue.b create"]));
  expect(sentences).toEqual([
    'The Lambda function "worker" now has access to the SQS queue "jobs" (write).',
    'The Lambda function "worker" no longer has access to the SQS queue "jobs" (read).',
  ]);
});

test("every type that holds data exists in some version of its provider", async () => {
  const catalog = await packs.catalog();
  const indexes = await Promise.all(
    catalog.flatMap(({ source, versions }) => versions.map((version) => packs.index({ source, version }))),
  );
  const isBundled = (type: string) => catalog.some(({ name }) => type.startsWith(`${name}_`));
  expect(
    DATA_HOLDING_TYPES.filter(
      (type) => isBundled(type) && !indexes.some(({ types }) => types.resource.has(type)),
    ),
  ).toEqual([]);
});

test("a module's source suggests data by its name, and not by where it is kept", () => {
  const holders = [
    "terraform-aws-modules/rds/aws",
    "GoogleCloudPlatform/sql-db/google//modules/mysql",
    "github.com/a/terraform-s3-bucket?ref=v1",
  ];
  const others = [
    "terraform-aws-modules/vpc/aws",
    "a/route53-records/aws",
    "s3::https://s3.amazonaws.com/a/vpc.zip",
  ];
  expect([...holders, ...others].filter(suggestsData)).toEqual(holders);
});
