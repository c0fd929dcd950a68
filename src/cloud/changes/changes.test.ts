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
  const nodes = [...marks].flatMap(([id, { status, uncertain }]) =>
    id.includes("->") ? [] : `${id} ${uncertain ? "may " : ""}${status}`,
  );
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

test("what only may happen is marked so, and a sure change beside it makes it no surer", async () => {
  const queues = (first: string, second: string, delay: number) => `
variable "suffix" {}
resource "aws_sqs_queue" "a" {
  count         = 2
  name          = count.index == 0 ? ${first} : ${second}
  delay_seconds = ${delay}
}`;
  const before = queues('"x"', '"y"', 1);
  const nodesAfter = async (after: string) => (await changesOf(before, after)).nodes;
  expect(await nodesAfter(queues("var.suffix", '"y"', 2))).toEqual(["aws_sqs_queue.a may replace"]);
  expect(await nodesAfter(queues("var.suffix", '"z"', 1))).toEqual(["aws_sqs_queue.a replace"]);
  expect(await nodesAfter(queues('"x"', '"y"', 2))).toEqual(["aws_sqs_queue.a update"]);
});

test("a flow may stay if what it ends with may not be destroyed", async () => {
  const types = ["sqs_queue", "iam_role", "iam_role_policy", "lambda_function"];
  const removed = types.map((type) => `removed { from = aws_${type}.a }\n`).join("");
  const { nodes, sentences } = await changesOf(service("a", "SendMessage"), removed);
  expect(nodes).toContain("aws_sqs_queue.a may delete");
  expect(sentences).toEqual([
    'The Lambda function "worker" may no longer have access to the SQS queue "jobs" (write).',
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
