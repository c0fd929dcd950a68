import { describe, expect, test } from "vitest";
import { contextOf, perform, withSchemas } from "../../../tests/support/editing";
import { setArgument } from "../../edit/operations/arguments";
import { literal } from "../../hcl/print";
import { typeSchemaOf } from "../../terraform/providers/lookup";
import { blockForm } from "./block-form";
import { partOf, partsOf } from "./collections";
import { detectExpression } from "./detect-expression";
import { parseInput } from "./input-text";
import { pasteEntries, pasteItems } from "./paste-collection";
import { blockSection, fieldOf, groupOf, readSection } from "./sections";

const OTHERS = `
variable "env" {}
variable "names" {}
resource "google_compute_subnetwork" "main" {}
data "aws_ami" "linux" {}
output "id" { value = 1 }
`;

function formIn(context) {
  const { project, module, schemas } = context;
  const [block] = module.blocks;
  return {
    module,
    block,
    section: blockForm(project, module, block, typeSchemaOf(project, module, block, schemas)),
  };
}

const fieldIn = (section, name) =>
  readSection(section).fields.find((field) => field.name === name) ?? fieldOf(section, name, undefined);

/** The value that is in the file after a text is typed into `x`. */
function saved(text, body = "") {
  const context = contextOf(`resource "a_b" "c" {\n${body}}\n${OTHERS}`);
  const { module, block, section } = formIn(context);
  const code = detectExpression(text, { module, block, field: fieldIn(section, "x") }) ?? literal(text);
  return fieldIn(formIn(perform(context, setArgument(block.id, ["x"], code))).section, "x").code;
}

describe("a text field", () => {
  test.each([
    "google_compute_subnetwork.main.id",
    "data.aws_ami.linux.id",
    'var.names["a"]',
    "path.module",
    'file("${path.module}/a.sh")',
    "jsonencode([{ a = var.env }])",
    'join(",", [for name in var.names : upper(name)])',
    'split(",", var.env)[0]',
    "upper(var.misspelt)",
    'provider::aws::arn_parse("a").region',
    '"${var.env}-web"',
  ])("takes %s as code", (text) => expect(saved(text)).toBe(text));

  test.each([
    [" var.env ", "var.env"],
    ["${var.env}", "var.env"],
    ["${var.env}-web", '"${var.env}-web"'],
    ['a "${lookup({ b = "}" }, var.env)}" \\', '"a \\"${lookup({ b = "}" }, var.env)}\\" \\\\"'],
    ["${var.env}/${aws:username}/%{x}", '"${var.env}/$${aws:username}/%%{x}"'],
    ['{\n  "a": "${var.env}"\n}', '<<-EOT\n    {\n      "a": "${var.env}"\n    }\n  EOT'],
    ["cd ${HOME}\nrun ${var.env}\n", "<<-EOT\n    cd $${HOME}\n    run ${var.env}\n  EOT"],
  ])("writes %j as %j", (text, code) => expect(saved(text)).toBe(code));

  test.each([
    "var.missing",
    "example.com",
    "terraform.tfstate",
    "output.id",
    "each.key",
    "count.index",
    "var.env and more",
    "var.env # note",
    "file(s)",
    "max (2)",
    "rate(5 minutes)",
    "cron(0)",
    "true",
    "12",
    '"quoted"',
    '{"a": 1}',
    "${1}",
    "${HOME}",
    "${var.missing}-web",
    "${var.env",
    "$${var.env}",
  ])("keeps %s as text", (text) => expect(saved(text)).toBe(literal(text).source));

  test("knows each, count and a dynamic block's iterator where they exist", () => {
    expect(saved("each.value.id", "  for_each = {}\n")).toBe("each.value.id");
    expect(saved("web-${count.index}", "  count = 2\n")).toBe('"web-${count.index}"');
    const { section, ...place } = formIn(
      contextOf('resource "a_b" "c" {\n  dynamic "rule" {\n    content {}\n  }\n}'),
    );
    const content = blockSection(groupOf(blockSection(groupOf(section, "rule"), 0), "content"), 0);
    expect(detectExpression("rule.value", { ...place, field: fieldIn(content, "x") })).toEqual({
      source: "rule.value",
    });
  });

  test("keeps as text what the file already held as text", () => {
    expect(saved("${var.env}-api", '  x = "$${var.env}-web"\n')).toBe('"$${var.env}-api"');
    expect(saved('file("b")', '  x = "file(\\"a\\")"\n')).toBe('"file(\\"b\\")"');
    expect(saved("${var.env}-web", '  x = "web"\n')).toBe('"${var.env}-web"');
    expect(saved("${var.env} ${path.root}", '  x = "$${var.env}"\n')).toBe('"$${var.env} ${path.root}"');
  });
});

test.each(["1,000", "2TB", "1.000.000", "1 000", "2.TB", "50%"])("%s is no number", (text) => {
  expect(parseInput("number", text).kind).toBe("unfinished");
});

describe("pasting a collection", async () => {
  const context = await withSchemas(
    'resource "aws_instance" "a" {\n  security_groups = ["x", "y"]\n  tags = { a = "1" }\n}\n',
  );
  const fieldAfter = (operation, name) => fieldIn(formIn(perform(context, operation)).section, name);
  const itemAt = (name, position) => {
    const list = fieldIn(formIn(context).section, name);
    return partsOf(list)[position] ?? partOf(list, position);
  };

  test.each([
    ["security_groups", 0, '["a", "b", "y"]'],
    ["security_groups", 1, '["x", "a", "b"]'],
    ["security_groups", 2, '["x", "y", "a", "b"]'],
    ["ipv6_addresses", 0, '["a", "b"]'],
  ])("into %s at %i gives %s", (name, position, code) => {
    const { operation } = pasteItems("aws_instance.a", itemAt(name, position), '["a", "b"]');
    expect(fieldAfter(operation, name).code).toBe(code);
  });

  test.each(["[a-z]", "[0-9]", "[1]", "[]", "[::1]"])("%s stays one item", (text) => {
    expect(pasteItems("aws_instance.a", itemAt("security_groups", 2), text)).toBeUndefined();
  });

  test("a map keeps its entries", () => {
    const operation = pasteEntries("aws_instance.a", fieldIn(formIn(context).section, "tags"), '{ b = "2" }');
    expect(partsOf(fieldAfter(operation, "tags")).map(({ code }) => code)).toEqual(['"1"', '"2"']);
  });
});
