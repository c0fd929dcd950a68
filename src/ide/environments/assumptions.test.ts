import { expect, test } from "vitest";
import { previewOf } from "../../../tests/support/preview";
import type { CtyType } from "../../schema/types";
import { followCalls, valuesAt } from "../../terraform/preview/read";
import { hoverAt } from "../editor/hover";
import { sourceOf } from "../form/value-source";
import { assumptionText, parseAssumption } from "./assumption-text";
import { unknownInputsOf } from "./unknown-inputs";

const MAIN = `
  variable "few" { type = number }
  variable "many" { type = set(string) }
  variable "name" { type = string }
  variable "pass" { type = string }
  variable "key" {
    type      = string
    sensitive = true
  }
  data "aws_region" "here" {}
  data "aws_ssm_parameter" "p" { name = "p" }
  resource "aws_sqs_queue" "q" {
    count = var.few
    name  = "\${var.name}-\${data.aws_region.here.name}"
  }
  resource "aws_db_instance" "db" {
    password = var.pass
    username = data.aws_ssm_parameter.p.value
  }
  module "m" {
    source   = "./m"
    for_each = var.many
    cidr     = "10.0.0.0/16"
  }`;

const CHILD = `
  variable "cidr" {}
  resource "aws_vpc" "a" { cidr_block = var.cidr }
  resource "aws_subnet" "b" { vpc_id = aws_vpc.a.id }`;

async function previewWith(assumed: Record<string, string>) {
  const assumptions = new Map(Object.entries(assumed));
  const { root, inputs } = await previewOf({ "main.tf": MAIN, "m/main.tf": CHILD }, { assumptions });
  const listed = unknownInputsOf(root, inputs.project.module(""), new Set(assumptions.keys()));
  return { ...inputs, root, listed };
}

test("inputs that hold back the most instances come first, and secrets are told apart", async () => {
  const { listed } = await previewWith({});
  expect(listed.map((each) => [each.name, each.status, each.resources, each.isSensitive])).toEqual([
    ["var.many", "blocking", 2, false],
    ["var.few", "blocking", 1, false],
    ["data.aws_ssm_parameter.p.value", "unknown", 0, true],
    ["var.name", "unknown", 0, false],
    ["var.pass", "unknown", 0, true],
    ["var.key", "unknown", 0, true],
    ["data.aws_region.here.name", "stand-in", 0, false],
  ]);
  expect(listed.at(-1)!.standIn).toMatchObject({ value: "us-east-1" });
});

test("an assumption is listed with what rests on it, or as unused", async () => {
  const { listed } = await previewWith({ "var.many": '["a", "b"]', "var.gone": "1" });
  expect(listed.find(({ name }) => name === "var.many")).toMatchObject({ status: "assumed", resources: 4 });
  expect(listed.at(-1)).toMatchObject({ name: "var.gone", status: "unused" });
});

test.each<[string, CtyType, string]>([
  [" ami-1 ${x} ", "string", '"ami-1 $${x}"'],
  ['""', "string", '""'],
  ['["a"]', ["set", "string"], '["a"]'],
])("%j is kept as an expression, and shown as it was typed", (text, type, kept) => {
  expect(parseAssumption(text, { type })).toBe(kept);
  expect(assumptionText(kept, { type })).toBe(text.trim());
});

test.each<[string, CtyType, RegExp]>([
  ["two", "number", /can't refer to anything.*such as 3/],
  ["var.other", "string", /can't refer to anything/],
  ['["a"', ["list", "string"], /not a value.*such as \["a", "b"\]/],
  ["[1]", "number", /^The value must be a number/],
  ["timestamp()", "dynamic", /offline/],
])("%j is refused with its cause", (text, type, reason) => {
  expect(parseAssumption(text, { type })).toEqual({ kind: "refusal", reason: expect.stringMatching(reason) });
});

test("a value leads to the call that gave it, and an attribute to its instance", async () => {
  const { root, project } = await previewWith({ "var.many": '["a", "b"]' });
  const inside = followCalls(root, [{ call: "module.m", key: "b" }])!;
  const source = (address: string, name: string) =>
    sourceOf(project, inside, valuesAt(inside, address, [name])[0]!);
  expect(source("aws_vpc.a", "cidr_block")).toMatchObject({ label: "module.m.cidr", calls: [] });
  expect(source("aws_subnet.b", "vpc_id")).toMatchObject({
    label: 'module.m["b"].aws_vpc.a',
    calls: [{ address: "module.m", key: "b" }],
  });
});

test("a hover gives the value in the environment, and masks a secret", async () => {
  const { root, project, schemas } = await previewWith({ "var.few": "2", "var.key": '"s3cret"' });
  const context = { project, schemas, module: project.module("") };
  const hover = (text: string) =>
    hoverAt(context, "main.tf", project.files.get("main.tf")!.indexOf(text) + 2, root)!.paragraphs[0];
  expect(hover('"few"')).toBe("In this environment: 2 (assumed)");
  expect(hover('"key"')).toBe("In this environment: (sensitive value) (assumed)");
});
