import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { packs } from "../../../tests/support/editing";
import { openProject } from "../../terraform/project";
import { loadSchemas } from "../../terraform/providers/lookup";
import { complete } from "./complete";
import { hoverAt } from "./hover";
import { definitionAt, occurrenceAt } from "./symbols";

const OTHER_FILES = {
  "network.tf": `resource "aws_vpc" "main" {}
data "aws_ami" "linux" {}
variable "size" {
  type        = object({ cpus = number })
  description = "How large."
}
module "child" { source = "./child" }
`,
  "child/main.tf": 'variable "prefix" {}\noutput "name" { value = var.prefix }\n',
};

/** `|` marks the cursor. */
async function at(marked, file = "main.tf") {
  const project = openProject(new Map(Object.entries({ ...OTHER_FILES, [file]: marked.replace("|", "") })));
  const schemas = await loadSchemas(packs, project, "");
  return [{ project, module: project.module(""), schemas }, file, marked.indexOf("|")] as const;
}

const instance = (body) => `resource "aws_instance" "web" {\n${body}\n}\n`;
const labels = async (marked, file?) =>
  complete(...(await at(marked, file))).suggestions.map(({ label }) => label);

describe("completion", () => {
  test.each([
    ["a keyword", "res|", "resource", "ami"],
    ["a resource type", 'resource "aws_s3|', "aws_s3_bucket", "aws_caller_identity"],
    ["a data source", 'data "|" "x" {}', "aws_caller_identity", "aws_s3_bucket_acl"],
    ["an argument, while the block doesn't parse", instance("  insta|"), "instance_type", "arn"],
    ["only what isn't written", instance('  ami = "a"\n  |\n  count = 1'), "root_block_device", "ami"],
    ["a nested argument", instance("  root_block_device {\n    vol|\n  }"), "volume_size", "ami"],
    ["past a brace in a string", instance('  ami = "{ ${"}"}" # {\n  |'), "subnet_id", "resource"],
    ["past a heredoc", instance("  user_data = <<-EOT\n  a {\n  EOT\n  |"), "subnet_id", "resource"],
    ["a dynamic block's label", instance('  dynamic "|'), "ebs_block_device", "lifecycle"],
    [
      "inside dynamic content",
      instance('  dynamic "ebs_block_device" {\n    content {\n      |\n    }\n  }'),
      "device_name",
      "ami",
    ],
    [
      "an attribute written as blocks",
      'resource "aws_security_group" "a" {\n  ingress {\n    |\n  }\n}',
      "from_port",
      "vpc_id",
    ],
    ["an address", instance("  subnet_id = |"), "data.aws_ami.linux", "aws_instance.web"],
    ["the rest of an address", instance("  subnet_id = aws_vpc.|"), "main", "upper"],
    ["an attribute, in a template", instance('  ami = "x${aws_vpc.main[0].|}"'), "cidr_block", "count"],
    ["a variable's member", instance("  ami = var.size.|"), "cpus", "size"],
    ["a module's output", instance("  ami = module.child.|"), "name", "prefix"],
    ["a module's input", 'module "b" {\n  source = "./child"\n  |\n}', "prefix", "source"],
    ["each, where it is in scope", instance("  for_each = {}\n  ami = e|\n"), "each.key", "count.index"],
    [
      "a provider's alias",
      `provider "aws" { alias = "west" }\n${instance("  provider = aws.|")}`,
      "west",
      "upper",
    ],
    [
      "the provider's allowed values",
      'resource "google_compute_network" "a" {\n  routing_mode = "G|"\n}',
      "GLOBAL",
      "upper",
    ],
    [
      "them in quotes, before any is typed",
      'resource "google_compute_network" "a" {\n  routing_mode = |\n}',
      '"GLOBAL"',
      "GLOBAL",
    ],
    ["machine types", instance('  instance_type = "t|"'), "t3.micro", "us-east-1"],
    ["a provider's regions", 'provider "aws" {\n  region = "|"\n}', "eu-west-1", "t3.micro"],
    ["a keyword, so that it is its own best match", "locals {\n  z = false|\n}", "false", "resource"],
    ["the variables of a for expression", "locals {\n  z = { for k, s in var.size : k => s|\n}", "s", "z"],
    ["a boolean", instance("  monitoring = |"), "true", "resource"],
    ["a keyword's values", instance('  provisioner "file" {\n    when = |\n  }'), "destroy", "upper"],
    ["a type", 'variable "v" {\n  type = list(|)\n}', "string", "upper"],
  ])("offers %s", async (_, marked, offered, withheld) => {
    const found = await labels(marked);
    expect(found).toContain(offered);
    expect(found).not.toContain(withheld);
  });

  test("puts required arguments first", async () => {
    expect((await labels('resource "aws_subnet" "a" {\n  |\n}'))[0]).toBe("vpc_id");
  });

  test("offers variables and their members in a .tfvars file", async () => {
    expect(await labels("|", "terraform.tfvars")).toEqual(["size"]);
    expect(await labels("size = {\n  |\n}", "terraform.tfvars")).toEqual(["cpus"]);
  });

  test.each([
    instance("  # am|"),
    instance('  key_name = "am|"'),
    instance('  ami = "a"|'),
    instance("  count = 1|"),
  ])("offers nothing in %j", async (marked) => {
    expect(await labels(marked)).toEqual([]);
  });
});

test("any prefix of a real-shaped file can be completed, described and followed", async () => {
  const text = readFileSync("templates/aws-service/database.tf", "utf8").replaceAll("\n", "\r\n");
  for (let end = 0; end < text.length; end += 13) {
    const place = await at(`\uFEFF${text.slice(0, end)}|`);
    const { span } = complete(...place);
    expect(span.start <= place[2] && place[2] <= span.end).toBe(true);
    expect(() => [hoverAt(...place), definitionAt(...place)]).not.toThrow();
  }
});

describe("hover", () => {
  test.each([
    [instance("  monitor|ing = true"), { title: "monitoring", facts: "bool, optional" }],
    [instance("  ami = var.si|ze"), { title: "var.size", paragraphs: ["How large."] }],
    [instance("  ami = aws_vpc.main.a|rn"), { title: "arn", facts: "string, read-only" }],
    ['resource "aws_sub|net" "a" {}', { docs: expect.stringContaining("/6.46.0/docs/resources/subnet") }],
  ])("describes %j", async (marked, expected) => {
    expect(hoverAt(...(await at(marked)))).toMatchObject(expected);
  });
});

describe("definition", () => {
  test.each([
    [instance("  ami = aws_v|pc.main.id"), "network.tf", "main"],
    [instance("  ami = aws_vpc.main[var.s|ize].id"), "network.tf", "size"],
    [instance("  ami = module.child.na|me"), "child/main.tf", "name"],
    ['module "b" {\n  source = "./child"\n  pre|fix = 1\n}', "child/main.tf", "prefix"],
  ])("of %j", async (marked, file, name) => {
    const found = definitionAt(...(await at(marked)));
    expect([found.file, OTHER_FILES[found.file].slice(found.span.start, found.span.end)]).toEqual([
      file,
      name,
    ]);
  });
});

test("an occurrence spans the name alone, in a header and in a reference", async () => {
  for (const [marked, name] of [
    ['\n\nresource "aws_|eip" "ip" {}', "ip"],
    [instance("  ami = aws_|vpc.main.id"), "main"],
  ]) {
    const [{ module }, file, offset] = await at(marked);
    const span = occurrenceAt(module, file, offset).name;
    expect(marked.replace("|", "").slice(span.start, span.end)).toBe(name);
  }
});
