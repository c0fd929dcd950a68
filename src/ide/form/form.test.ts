import { describe, expect, test } from "vitest";
import { withSchemas } from "../../../tests/support/editing";
import { pathText } from "../../hcl/path";
import { openProject } from "../../terraform/project";
import { typeSchemaOf } from "../../terraform/providers/lookup";
import { layOutSection } from "./layout";
import { blockForm } from "./block-form";
import { controlOf } from "./controls";
import { inputsForm } from "./inputs";
import { objectSection, partsOf, pathToClear } from "./collections";
import { isShownByDefault } from "./default-fields";
import { conflictNote, isRequired, wouldSatisfyRelation } from "./relations";
import { searchForm } from "./search";
import { blockSection, groupOf, hasRoom, readSection } from "./sections";
import { keepingHeredoc, placeholderOf, parseInput, textOf } from "./input-text";

async function formOf(text) {
  const { project, module, schemas } = await withSchemas(text);
  const [block] = module.blocks;
  return { block, section: blockForm(project, module, block, typeSchemaOf(project, module, block, schemas)) };
}

const fieldIn = (section, name) => readSection(section).fields.find((field) => field.name === name);
const names = (members) => members.map((member) => member.name ?? member.type);

async function arranged(text) {
  const { block, section } = await formOf(text);
  return layOutSection(section, { named: [], isKept: (field) => isShownByDefault(block, field) });
}

async function found(text, filter) {
  return [...searchForm((await formOf(text)).section, filter).found];
}

describe("what a form shows", () => {
  test("required and set fields get boxes, and the rest are only listed", async () => {
    const form = await arranged('resource "aws_subnet" "a" {\n  map_public_ip_on_launch = true\n}');
    expect(names(form.fields)).toEqual([
      "vpc_id",
      "availability_zone",
      "cidr_block",
      "map_public_ip_on_launch",
      "tags",
    ]);
    expect(names(form.others)).toContain("ipv6_native");
  });

  test.each([
    ["aws_s3_bucket", "bucket", "region"],
    ["aws_db_instance", "engine", "iops"],
    ["google_compute_subnetwork", "region", "purpose"],
  ])("a new %s has a box for %s, and none for %s", async (type, usual, rare) => {
    const form = await arranged(`resource "${type}" "a" {}`);
    expect(names(form.fields)).toContain(usual);
    expect(names(form.others)).toContain(rare);
  });

  test("id is computed on a resource and can be set on a data source", async () => {
    expect(names((await arranged('resource "aws_vpc" "a" {}')).computed)).toContain("id");
    expect(names((await arranged('data "aws_vpc" "a" {}')).others)).toContain("id");
  });

  test("an attribute that may be written as blocks follows the way it is written", async () => {
    expect(names((await arranged('resource "aws_route_table" "a" {}')).groups)).toContain("route");
    const assigned = await arranged('resource "aws_route_table" "a" {\n  route = []\n}');
    expect(names(assigned.groups)).not.toContain("route");
    expect(names(assigned.fields)).toContain("route");
  });

  test("what the schema doesn't know still shows, its blocks as code", async () => {
    const form = await arranged(
      'resource "aws_vpc" "a" {\n  constructor = 1\n  odd {}\n  provisioner "file" {}\n}',
    );
    expect(names(form.fields)).toContain("constructor");
    expect(names(form.groups.filter((group) => group.codeOnly && group.blocks.length))).toEqual([
      "odd",
      "provisioner",
    ]);
  });

  test("without a schema, the text gives the form", async () => {
    const { section } = await formOf('resource "incus_instance" "a" {\n  device {\n    size = 4\n  }\n}');
    const device = groupOf(section, "device");
    expect(device.codeOnly).toBe(false);
    expect(controlOf(fieldIn(blockSection(device, 0), "size"))).toBe("number");
  });

  test("a dynamic block's content has the form of the block that it makes", async () => {
    const { section } = await formOf(
      'resource "aws_security_group" "a" {\n  dynamic "ingress" {\n    for_each = []\n    content {}\n  }\n}',
    );
    const content = blockSection(groupOf(blockSection(groupOf(section, "ingress"), 0), "content"), 0);
    expect(pathText(fieldIn(content, "from_port").path)).toBe("ingress.0.content.0.from_port");
  });

  test("a block type has room up to its limit", async () => {
    const { section } = await formOf(
      'resource "aws_instance" "a" {\n  root_block_device {}\n  ebs_block_device {}\n}',
    );
    expect(hasRoom(groupOf(section, "root_block_device"))).toBe(false);
    expect(hasRoom(groupOf(section, "ebs_block_device"))).toBe(true);
  });
});

describe("controls", () => {
  test.each([
    ["ami", '"x"', "text"],
    ["ami", '"a-${var.b}"', "code"],
    ["ami", '"a\\r"', "code"],
    ["ami", "null", "code"],
    ["monitoring", "false", "bool"],
    ["count", "-2", "number"],
    ["count", "var.n", "code"],
    ["security_groups", '["a", var.b]', "list"],
    ["security_groups", "[for x in var.y : x]", "code"],
    ["tags", '{ a = 1, "b c" = 2 }', "map"],
    ["tags", "{ (var.k) = 1 }", "code"],
    ["tags", "{ a = 1, a = 2 }", "code"],
    ["depends_on", "[aws_vpc.a]", "list"],
    ["provider", "aws.west", "code"],
  ])("%s = %s gets %s", async (name, code, control) => {
    const { section } = await formOf(`resource "aws_instance" "a" {\n  ${name} = ${code}\n}`);
    expect(controlOf(fieldIn(section, name))).toBe(control);
  });

  test("typing on the last line of a heredoc leaves text that a heredoc can hold", async () => {
    const { section } = await formOf('output "a" {\n  description = <<EOT\none\nEOT\n  value = "one\\n"\n}');
    expect(keepingHeredoc(fieldIn(section, "description"), "one\ntwo")).toBe("one\ntwo\n");
    expect(keepingHeredoc(fieldIn(section, "value"), "one\ntwo")).toBe("one\ntwo");
  });

  test("a default gets the control of its variable's type", async () => {
    const { section } = await formOf('variable "a" {\n  type = map(number)\n}');
    expect(controlOf(fieldIn(section, "default"))).toBe("map");
  });

  test("code is shown without the indentation of its place in the file", async () => {
    const { section } = await formOf('output "a" {\r\n  value = merge(\r\n    var.a,\r\n  )\r\n}');
    expect(textOf("code", fieldIn(section, "value"))).toBe("merge(\n  var.a,\n)");
  });

  test.each([
    ["text", "${a} ", '"$${a} "'],
    ["text", "", "empty"],
    ["number", "1.50", "1.50"],
    ["number", "1.", "unfinished"],
    ["number", "ten", "unfinished"],
    ["number", "var.n", "var.n"],
    ["bool", "tru", "unfinished"],
    ["code", "a +", "unfinished"],
    ["code", "1\nb = 2", "unfinished"],
    ["code", " ", "empty"],
  ])("a %s box reads %j as %s", (control, text, result) => {
    const typed = parseInput(control, text);
    expect(typed.code?.source ?? typed.kind).toBe(result);
  });
});

describe("inputs", () => {
  const module = openProject(
    new Map([
      [
        "main.tf",
        'variable "disks" {\n  type = list(object({ size = optional(number, 8), tags = map(string) }))\n}',
      ],
    ]),
  ).module("");

  test("members of objects in lists get their own controls and defaults", () => {
    const [disk] = partsOf(fieldIn(inputsForm(module, "disks = [{}]"), "disks"));
    const size = fieldIn(objectSection(disk), "size");
    expect([pathText(size.path), controlOf(size), size.schema.fallback.text]).toEqual([
      "disks.0.size",
      "number",
      "8",
    ]);
  });

  test("an empty box shows its variable's default, unless that is sensitive", () => {
    const text = 'variable "a" {\n  default = "x"\n}\nvariable "b" {\n  default = "y"\n  sensitive = true\n}';
    const { fields } = readSection(inputsForm(openProject(new Map([["main.tf", text]])).module(""), ""));
    expect(fields.map((field) => placeholderOf("text", field))).toEqual([
      "Default: x",
      "Default: (sensitive value)",
    ]);
  });

  test("the last entry takes its map with it, but not the item that holds the map", () => {
    const [disk] = partsOf(fieldIn(inputsForm(module, 'disks = [{ tags = { a = "b" } }]'), "disks"));
    const [entry] = partsOf(fieldIn(objectSection(disk), "tags"));
    expect(pathToClear(entry)).toEqual(["disks", 0, "tags"]);
  });

  test("the filter finds members of an item that is not there yet", () => {
    expect([...searchForm(inputsForm(module, ""), "size").found]).toEqual(["disks.0.size"]);
  });
});

describe("the filter", () => {
  const instance = 'resource "google_compute_instance" "a" {}';

  test("finds fields in blocks that are not added yet, an exact name first", async () => {
    const paths = await found(instance, "image");
    expect(paths[0]).toBe("boot_disk.0.initialize_params.0.image");
    expect(paths).toContain("boot_disk.0.initialize_params.0.source_image_encryption_key");
  });

  test("finds a field in each block of a type", async () => {
    const text = 'resource "aws_instance" "a" {\n  ebs_block_device {}\n  ebs_block_device {}\n}';
    expect(await found(text, "volume_size")).toEqual([
      "ebs_block_device.0.volume_size",
      "ebs_block_device.1.volume_size",
      "root_block_device.0.volume_size",
    ]);
  });

  test.each([
    ["Machine Type", "machine_type"],
    ["boot_disk.0.initialize_params.0.size", "boot_disk.0.initialize_params.0.size"],
    ["scratch size", "scratch_disk.0.size"],
  ])("%j narrows to one field", async (filter, path) => {
    expect(await found(instance, filter)).toEqual([path]);
  });

  test("lists the shallowest matches of a recursive schema, and says that there are more", async () => {
    const { section } = await formOf('resource "aws_wafv2_web_acl" "a" {}');
    const matches = searchForm(section, "priority");
    expect([...matches.found][0]).toBe("rule.0.priority");
    expect(matches.truncated).toBe(true);
    expect(matches.ancestors.size).toBeLessThan(100);
  });

  test("lists every match that is written, however deep", async () => {
    const statement = "statement {\nnot_statement {\nstatement {\ngeo_match_statement {}\n}\n}\n}";
    const text = `resource "aws_wafv2_web_acl" "a" {\n${`rule {\n${statement}\n}\n`.repeat(12)}}`;
    expect(await found(text, "country_codes")).toContain(
      "rule.11.statement.0.not_statement.0.statement.0.geo_match_statement.0.country_codes",
    );
  });

  test("reads a shared schema once, however many places it stands in", () => {
    let reads = 0;
    let schema = { attributes: new Map([["leaf", { type: "string", optional: true }]]), blocks: new Map() };
    for (let depth = 0; depth < 14; depth++) {
      const child = { nesting: "list", minItems: 0, maxItems: 1, block: schema };
      const blocks = new Map(["and", "or", "not"].map((name) => [name, child]));
      schema = {
        attributes: new Map(),
        get blocks() {
          reads++;
          return blocks;
        },
      };
    }
    const section = { source: { text: "", dialect: "terraform" }, path: [], schema };
    expect(searchForm(section, "nothing").found.size).toBe(0);
    expect(reads).toBeLessThan(100);
    expect(searchForm(section, "leaf").truncated).toBe(true);
    expect(reads).toBeLessThan(10_000);
  });
});

describe("relations", () => {
  async function bootDisk(body, relation) {
    const { section } = await formOf(
      `resource "google_compute_instance" "a" {\n  boot_disk {\n${body}\n  }\n}`,
    );
    return blockSection(
      groupOf({ ...section, schema: { ...section.schema, relations: [relation] } }, "boot_disk"),
      0,
    );
  }
  const conflict = { kind: "conflicts", member: "boot_disk.source", others: ["boot_disk.mode"] };
  const choice = { kind: "exactly-one", members: ["boot_disk.source", "boot_disk.mode"] };

  test("a conflict is known from either side, and null doesn't count as set", async () => {
    expect(conflictNote(await bootDisk('source = "a"', conflict), "mode")).toBe("Conflicts with source.");
    expect(conflictNote(await bootDisk('mode = "a"', conflict), "source")).toBe("Conflicts with mode.");
    expect(conflictNote(await bootDisk("source = null", conflict), "mode")).toBeUndefined();
  });

  test("a member that is the only choice is required", async () => {
    const { section } = await formOf('resource "aws_security_group" "a" {\n  ingress {}\n}');
    const { fields } = readSection(blockSection(groupOf(section, "ingress"), 0));
    expect(names(fields.filter(isRequired)).sort()).toEqual(["from_port", "protocol", "to_port"]);
  });

  test("the members of a choice are wanted until one is set", async () => {
    expect(wouldSatisfyRelation(await bootDisk("", choice), "mode")).toBe(true);
    expect(wouldSatisfyRelation(await bootDisk('source = "a"', choice), "mode")).toBe(false);
  });
});
