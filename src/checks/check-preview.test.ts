import { expect, test } from "vitest";
import { withSchemas } from "../../tests/support/editing";
import { inputsOf } from "../../tests/support/preview";
import { Preview } from "../terraform/preview/preview";
import { openProject } from "../terraform/project";
import { checkConfiguration } from "./check-configuration";

const listOf = (project, diagnostics) =>
  diagnostics.map(
    ({ severity, code, file, span }) =>
      `${severity} ${code} ${file}: ${project.files.get(file).slice(span.start, span.end)}`,
  );

async function check(files, inputs = {}) {
  const context = await withSchemas(files);
  const result = checkConfiguration({
    ...context,
    root: context.module,
    preview: new Preview(inputsOf(context, inputs)),
  });
  return { ...result, context, list: listOf(context.project, result.diagnostics) };
}

const DISK = (type, more = "") =>
  `resource "aws_instance" "a" {\n${more}\nami = "a"\ninstance_type = "t3.micro"\nroot_block_device {\nvolume_type = ${type}\n}\n}\n`;
const CHILD = `variable "type" {}\n${DISK("var.type")}`;
const PINNED = `terraform {\nrequired_providers {\naws = { source = "hashicorp/aws", version = "6.46.0" }\n}\n}\n`;

test("a value that arrives through each.value is reported on its entry, and marks the block too", async () => {
  const { list, diagnostics, byModule, context } = await check(
    `${PINNED}locals {\ndisks = { a = { type = "gp3" }, b = { type = "gp9" } }\n}\n${DISK("each.value.type", "for_each = local.disks")}`,
  );
  expect(list).toEqual(['warning argument/invalid-value main.tf: "gp9"']);
  expect(diagnostics[0]!.detail).toMatch(/must be one of .* The value reaches aws_instance.a\["b"\]\.$/);
  expect(listOf(context.project, byModule.get(context.module))).toContain(
    "warning argument/invalid-value main.tf: each.value.type",
  );
});

test("a module's input is reported on the call, once for all the instances", async () => {
  const { list } = await check({
    "main.tf": `${PINNED}module "a" {\nsource = "./m"\ncount = 3\ntype = "gp9"\n}\nmodule "b" {\nsource = "./m"\ntype = "gp3"\n}`,
    "m/main.tf": CHILD,
  });
  expect(list).toEqual(['warning argument/invalid-value main.tf: "gp9"']);
});

test("a count that an environment makes negative is reported in its file", async () => {
  const { list } = await check({
    "main.tf": 'variable "n" {}\nmodule "a" {\nsource = "./m"\nn = var.n\n}',
    "m/main.tf": 'variable "n" {}\nresource "terraform_data" "a" {\ncount = var.n\n}',
    "terraform.tfvars": "n = -1",
  });
  expect(list).toEqual(["warning repetition/invalid-count terraform.tfvars: -1"]);
});

test("an environment's value is reported in its file, through modules and templates", async () => {
  const files = {
    "main.tf": `${PINNED}variable "n" { default = 3 }\nmodule "a" {\nsource = "./m"\ntype = "gp\${var.n}"\n}`,
    "m/main.tf": CHILD,
    "envs/prod.tfvars": "n = 9",
  };
  expect((await check(files)).list).toEqual([]);
  const variables = [{ kind: "file", path: "envs/prod.tfvars" }];
  expect((await check(files, { variables })).list).toEqual([
    "warning argument/invalid-value envs/prod.tfvars: 9",
  ]);
});

test("in an installed module, a failing expression is reported on the input that it read, or on the call", async () => {
  const { list } = await check({
    "main.tf": `module "net" {\nsource = "a/net/aws"\ncidr = "10.0.0.0/33"\nbits = 99\n}`,
    ".terraform/modules/modules.json": `{"Modules":[{"Key":"net","Source":"registry.terraform.io/a/net/aws","Dir":".terraform/modules/net"}]}`,
    ".terraform/modules/net/main.tf": `variable "cidr" {}\nvariable "bits" {}\nlocals {\na = cidrhost(var.cidr, 1)\nb = cidrsubnet(var.cidr, var.bits, 1)\n}`,
  });
  expect(list).toEqual([
    'warning expression/invalid-argument main.tf: module "net"',
    'warning expression/invalid-argument main.tf: "10.0.0.0/33"',
  ]);
});

test("a range outside its network is found across modules", async () => {
  const { list } = await check({
    "main.tf": `resource "aws_vpc" "v" { cidr_block = "10.0.0.0/16" }\nmodule "m" {\nsource = "./m"\nvpc = aws_vpc.v.id\nranges = ["10.0.1.0/24", "10.9.0.0/24"]\n}`,
    "m/main.tf": `variable "vpc" {}\nvariable "ranges" {}\nresource "aws_subnet" "s" {\ncount = length(var.ranges)\nvpc_id = var.vpc\ncidr_block = var.ranges[count.index]\n}`,
  });
  expect(list).toEqual(['warning subnet/outside-network main.tf: "10.9.0.0/24"']);
});

test("nothing is said of assumed values, or of blocks that have no instance, and no secret is quoted", async () => {
  const quiet = [
    `data "aws_region" "r" {}\n${DISK("data.aws_region.r.region")}`,
    `data "aws_availability_zones" "z" {}\n${DISK("data.aws_availability_zones.z.names[5]")}`,
    `variable "type" { default = "gp9" }\n${DISK("var.type", "count = 0")}`,
  ];
  for (const text of quiet) expect((await check(PINNED + text)).list).toEqual([]);
  const { diagnostics } = await check(
    `${PINNED}variable "type" {\ndefault = "hunter2"\nsensitive = true\n}\n${DISK("var.type")}`,
  );
  expect(diagnostics.map(({ code }) => code)).toContain("argument/invalid-value");
  expect(JSON.stringify(diagnostics.map(({ detail }) => detail))).not.toContain("hunter2");
});

test("what fails in a workspace is reported only once that workspace is chosen", async () => {
  const text = `locals { size = { prod = 1 }[terraform.workspace] }`;
  const codesIn = async (workspace) =>
    (await check(text, { workspace, assumesWorkspace: true })).diagnostics.map(({ code }) => code);
  expect(await Promise.all([undefined, "prod", "test"].map(codesIn))).toEqual([
    [],
    [],
    ["expression/invalid-index"],
  ]);
});

test("a value given as text is checked against its variable", async () => {
  const text = `variable "n" {\ntype = number\nvalidation {\ncondition = var.n < 5\nerror_message = "Too many."\n}\n}`;
  const given = async (value) =>
    (await check(text, { variables: [{ kind: "text", name: "n", text: value }] })).diagnostics;
  expect(await given("1")).toEqual([]);
  expect(await given("7")).toMatchObject([{ code: "variable/failed-validation", severity: "warning" }]);
  expect(await given("seven")).toMatchObject([{ code: "variable/invalid-value" }]);
});

test("kept warnings follow edits to the value and to the block that reads it", async () => {
  const filesOf = (given, read) =>
    new Map([
      ["main.tf", `${PINNED}module "a" {\nsource = "./m"\ntype = "${given}"\n}\n`],
      ["m/main.tf", `variable "type" {}\n${DISK(read)}`],
    ]);
  const context = await withSchemas(Object.fromEntries(filesOf("gp3", "var.type")));
  const preview = new Preview(inputsOf(context));
  let { project } = context;
  const counts = [
    ["gp3", "var.type"],
    ["gp9", "var.type"],
    ["gp9", '"gp2"'],
    ["GP3", "var.type"],
    ["GP3", "lower(var.type)"],
  ].map(([given, read]) => {
    project = openProject(filesOf(given, read), project);
    preview.update(inputsOf({ ...context, project }));
    return checkConfiguration({ project, root: project.module(""), schemas: context.schemas, preview })
      .diagnostics.length;
  });
  expect(counts).toEqual([0, 1, 0, 1, 0]);
});
