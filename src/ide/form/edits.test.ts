import { describe, expect, test } from "vitest";
import { contextOf, expectRefusal, perform } from "../../../tests/support/editing";
import { removeAt, setArgument } from "../../edit/operations/arguments";
import { setText } from "../../edit/operations/files";
import { literal } from "../../hcl/print";
import { imageLookUps } from "../hints/latest-image";
import { makeDynamic, setBlockCode, setLabel, setField } from "./edits";
import { blockForm } from "./block-form";
import { addOutputFor } from "./exported-attributes";
import { startTypingSession } from "./typing-session";
import { readSection } from "./sections";
import { onSettings, requireProvider } from "./settings";

function edited(text, ...operations) {
  const context = operations.reduce(perform, contextOf(text));
  return { ...context, text: [...context.document.files.values()].join("") };
}

describe("typing in a field", () => {
  const vpc = 'resource "aws_vpc" "a" {\n  cidr_block = "x" # agreed\n  other      = 1\n}\n';
  const set = (text) => setArgument("aws_vpc.a", ["cidr_block"], literal(text));

  test("an argument that is cleared and typed again keeps its place and comment", () => {
    const keys = [removeAt("aws_vpc.a", ["cidr_block"]), set("y"), set("yz")].map(startTypingSession());
    expect(edited(vpc, ...keys).text).toBe(vpc.replace('"x"', '"yz"'));
  });

  test("a block that a stray key added goes away with it", () => {
    const path = ["timeouts", 0, "create"];
    const keys = [setArgument("aws_vpc.a", path, literal("1")), removeAt("aws_vpc.a", path)].map(
      startTypingSession(),
    );
    expect(edited(vpc, ...keys).text).toBe(vpc);
  });

  test("a file that a stray key made goes away with it", () => {
    const target = { variableFile: "a.tfvars" };
    const keys = [setArgument(target, ["a"], literal("1")), removeAt(target, ["a"])].map(
      startTypingSession(),
    );
    expect([...edited(vpc, ...keys).document.files.keys()]).toEqual(["main.tf"]);
  });

  test("a change from elsewhere between two keys is kept", () => {
    const retype = startTypingSession();
    const { text } = edited(vpc, retype(set("y")), setText("main.tf", `# outside\n${vpc}`), retype(set("z")));
    expect(text).toBe(`# outside\n${vpc.replace('"x"', '"z"')}`);
  });
});

describe("nested blocks", () => {
  const group = 'resource "a_b" "c" {\n  ingress {\n    port = 22 # ssh\n  }\n}\n';

  test("making one dynamic keeps what it holds", () => {
    expect(edited(group, makeDynamic("a_b.c", ["ingress", 0])).text).toBe(
      'resource "a_b" "c" {\n  dynamic "ingress" {\n    for_each = [1]\n\n    content {\n      port = 22 # ssh\n    }\n  }\n}\n',
    );
  });

  test("code takes the file's indentation and line ends", () => {
    const crlf = (text) => text.replaceAll("\n", "\r\n");
    const { text } = edited(
      crlf(group),
      setBlockCode("a_b.c", ["ingress", 0], "ingress {\n  port = 80 # ssh\n}"),
    );
    expect(text).toBe(crlf(group.replace("22", "80")));
  });

  test.each(["", "egress {}", "ingress {", "ingress {}\ningress {}", "# why\ningress {}"])(
    "the code %j is refused",
    (code) => {
      expectRefusal(group, setBlockCode("a_b.c", ["ingress", 0], code), /block|brace/);
    },
  );

  test("a label stays text", () => {
    const { text } = edited(
      'terraform {\n  backend "s3" {}\n}\n',
      setLabel("terraform", ["backend", 0], 0, 'a"b'),
    );
    expect(text).toContain('backend "a\\"b" {}');
  });
});

test("a setting goes to the terraform block that has it, or to a new one", () => {
  const set = onSettings("required_version", (target) =>
    setArgument(target, ["required_version"], literal(">= 1.9")),
  );
  const two = 'terraform {}\n\nterraform {\n  required_version = "1"\n}\n';
  expect(edited(two, set).text).toBe(two.replace('"1"', '">= 1.9"'));
  expect(edited("", set).text).toBe('terraform {\n  required_version = ">= 1.9"\n}\n');
});

test("changing a provider's alias changes what refers to it", () => {
  const text =
    'provider "aws" {\n  alias = "west"\n}\n\nresource "aws_vpc" "a" {\n  provider = aws.west\n}\n';
  const { project, module } = contextOf(text);
  const { fields } = readSection(blockForm(project, module, module.blocks[0], undefined));
  const alias = fields.find((field) => field.name === "alias");
  expect(edited(text, setField("provider.aws.west", alias, literal("east"))).text).toBe(
    text.replaceAll("west", "east"),
  );
});

test("a provider is added by its source", () => {
  expect(edited("", requireProvider("lxc/incus")).text).toMatch(/incus = \{\s+source = "lxc\/incus"/);
  expectRefusal("", requireProvider("not a source"), /source/);
  expectRefusal("", requireProvider("hashi"), /source/);
});

test("an output of a repeated block reads every instance, and stays sensitive", () => {
  const { text } = edited(
    'resource "a_b" "c" {\n  count = 2\n}\n',
    addOutputFor("a_b.c", { name: "key", sensitive: true }),
  );
  expect(text).toContain('output "c_key" {\n  value     = a_b.c[*].key\n  sensitive = true\n}');
});

test("two machines share one look-up of the same image, made with their provider", () => {
  const machine = (name) => `resource "aws_instance" "${name}" {\n  provider = aws.west\n}\n`;
  const lookUp = (name) =>
    imageLookUps({ id: `aws_instance.${name}`, type: "aws_instance" }, ["ami"])[0].operation;
  const { text } = edited(machine("a") + machine("b"), lookUp("a"), lookUp("b"));
  expect(text.match(/ami += data\.aws_ami\.amazon_linux_2023\.id/g)).toHaveLength(2);
  expect(text.match(/data "aws_ami" "\w+" \{\n  provider += aws\.west/g)).toHaveLength(1);
});
