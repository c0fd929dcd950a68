import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { contextOf, expectEdit, expectRefusal, perform, withSchemas } from "../../../tests/support/editing";
import { format } from "../../hcl/format";
import { stringValue } from "../../hcl/literal";
import { valueAt } from "../../hcl/path";
import { expression, literal } from "../../hcl/print";
import { appendItem, moveItem, removeAt, renameKey, setArgument } from "./arguments";
import { addNestedBlock } from "./nested-blocks";

const A = "t_x.a";
const block = (body: string) => `resource "t_x" "a" {\n${body}}\n`;

describe("setting a value", () => {
  test.each([
    ["keeps the comment", '  a = "1" # agreed\n', ["a"], literal("2"), '  a = "2" # agreed\n'],
    ["realigns a formatted file", "  a = 1\n", ["longer"], literal(2), "  a      = 1\n  longer = 2\n"],
    [
      "leaves an unformatted file's neighbours",
      "    a=1\n",
      ["longer"],
      literal(2),
      "    a=1\n    longer = 2\n",
    ],
    ["follows tabs", "\ta = 1\n", ["m", "k"], literal(2), "\ta = 1\n\tm = {\n\t\tk = 2\n\t}\n"],
    ["goes above the nested blocks", "  n {}\n", ["a"], literal(1), "  a = 1\n\n  n {}\n"],
    ["puts count first", "  a = 1\n", ["count"], literal(2), "  count = 2\n\n  a = 1\n"],
    [
      "puts depends_on last",
      "  a = 1\n",
      ["depends_on", 0],
      expression("t_x.b"),
      "  a = 1\n\n  depends_on = [t_x.b]\n",
    ],
    [
      "opens a one-line block",
      "  n { a = 1 }\n",
      ["n", 0, "b"],
      literal(2),
      "  n {\n    a = 1\n    b = 2\n  }\n",
    ],
    [
      "adds the blocks on the way",
      "",
      ["n", 0, "m", 0, "a"],
      literal(1),
      "  n {\n    m {\n      a = 1\n    }\n  }\n",
    ],
    [
      "quotes a key that needs it",
      "  m = { a = 1 }\n",
      ["m", "x/y"],
      literal(2),
      '  m = { a = 1, "x/y" = 2 }\n',
    ],
    [
      "writes lines as a heredoc",
      "",
      ["s"],
      literal("a\n  ${b}\n"),
      "  s = <<-EOT\n    a\n      $${b}\n  EOT\n",
    ],
    ["keeps a heredoc's marker", "  s = <<SH\na\nSH\n", ["s"], literal("b\n"), "  s = <<SH\nb\nSH\n"],
    ["unwraps a lone interpolation", "", ["a"], expression('"${var.a}"'), "  a = var.a\n"],
    [
      "drops a comment that would swallow the line",
      "  l = [\n    1, 2\n  ]\n",
      ["l", 0],
      expression("3 # c"),
      "  l = [\n    3, 2\n  ]\n",
    ],
    [
      "keeps a comment off a heredoc's last line",
      "  a = 1 # c\n",
      ["a"],
      expression('x ? "" : <<E\nb\nE'),
      '  a = (x ? "" : <<E\nb\nE\n  ) # c\n',
    ],
    [
      "reaches into a dynamic block",
      '  dynamic "n" {\n    content {}\n  }\n',
      ["n", 0, "content", 0, "a"],
      literal(1),
      '  dynamic "n" {\n    content {\n      a = 1\n    }\n  }\n',
    ],
  ])("%s", (_, before, path, code, after) => {
    expectEdit(block(before), setArgument(A, path, code), block(after));
  });

  test("keeps the byte-order mark and CRLF", () => {
    expectEdit(
      '\uFEFF# Größe 🌲\r\nresource "t_x" "a" {\r\n  a = 3\r\n}',
      setArgument(A, ["m", "k"], literal(1)),
      '\uFEFF# Größe 🌲\r\nresource "t_x" "a" {\r\n  a = 3\r\n  m = {\r\n    k = 1\r\n  }\r\n}',
    );
  });

  test("edits one entry of a locals block", () => {
    expectEdit(
      "locals {\n  a = 1\n  b = 2\n}\n",
      setArgument("local.b", ["value"], literal(3)),
      "locals {\n  a = 1\n  b = 3\n}\n",
    );
  });

  test.each([
    ["", "b = 2\n"],
    ["# inputs\n", "# inputs\nb = 2\n"],
    ["a = 1", "a = 1\nb = 2"],
  ])("writes a .tfvars file that holds %j", (before, after) => {
    expectEdit({ "x.tfvars": before }, setArgument({ variableFile: "x.tfvars" }, ["b"], literal(2)), {
      "x.tfvars": after,
    });
  });

  test("the schema tells blocks from objects", async () => {
    expectEdit(
      await withSchemas('resource "aws_security_group" "a" {}\n'),
      setArgument("aws_security_group.a", ["ingress", 0, "from_port"], literal(22)),
      `
      resource "aws_security_group" "a" {
        ingress {
          from_port = 22
        }
      }`,
    );
  });

  test.each([
    ["an incomplete expression", block(""), setArgument(A, ["a"], expression("1 +")), /Invalid expression/],
    [
      "a second argument smuggled in",
      block(""),
      setArgument(A, ["a"], expression("1\nb = 2")),
      /one expression/,
    ],
    ["a key of a computed map", block("  m = merge(a)\n"), setArgument(A, ["m", "k"], literal(1)), /as code/],
    ["a damaged block", block("  a = \n"), setArgument(A, ["b"], literal(1)), /syntax error/],
    [
      "a JSON block",
      { "a.tf.json": '{"resource":{"t_x":{"a":{}}}}' },
      setArgument(A, ["b"], literal(1)),
      /JSON/,
    ],
  ])("refuses %s", (_, before, operation, reason) => {
    expectRefusal(before, operation, reason);
  });
});

describe("lists and objects", () => {
  test.each([
    ["[]", "[9]"],
    ["[1]", "[1, 9]"],
    ["[\n    1, # one\n  ]", "[\n    1, # one\n    9,\n  ]"],
    ["[\n    1 # one\n  ]", "[\n    1, # one\n    9\n  ]"],
    ["[\n    # none\n  ]", "[\n    # none\n    9,\n  ]"],
  ])("appending to %j", (before, after) => {
    expectEdit(block(`  l = ${before}\n`), appendItem(A, ["l"], literal(9)), block(`  l = ${after}\n`));
  });

  test.each([
    ["[1, 2, 3]", 1, "[1, 3]"],
    ["[1, 2]", 1, "[1]"],
    ["[1]", 0, "[]"],
    ["[1, /* two */ 2]", 0, "[/* two */ 2]"],
    ["[\n    1,\n    2, # two\n  ]", 1, "[\n    1,\n  ]"],
    ["{ a = 1, b = 2 }", "a", "{ b = 2 }"],
    ["{\n    a      = 1\n    longer = 2\n  }", "longer", "{\n    a = 1\n  }"],
  ])("removing from %j", (before, step, after) => {
    expectEdit(block(`  l = ${before}\n`), removeAt(A, ["l", step]), block(`  l = ${after}\n`));
  });

  test("a moved item takes its comment along", () => {
    expectEdit(
      block("  l = [\n    1, # one\n    2\n  ]\n"),
      moveItem(A, ["l"], 1, 0),
      block("  l = [\n    2,\n    1, # one\n  ]\n"),
    );
  });

  test("a key is renamed, but not onto another", () => {
    expectEdit(block("  m = { a = 1 }\n"), renameKey(A, ["m", "a"], "b c"), block('  m = { "b c" = 1 }\n'));
    expectRefusal(block("  m = { a = 1, b = 2 }\n"), renameKey(A, ["m", "a"], "b"), /already/);
  });
});

describe("nested blocks", () => {
  test("a removed argument leaves the comment above it, and a removed block takes its own", () => {
    const before = block("  # sizes\n  a = 1\n  b = 2\n\n  # about n\n  n {}\n");
    expectEdit(before, removeAt(A, ["a"]), block("  # sizes\n  b = 2\n\n  # about n\n  n {}\n"));
    expectEdit(before, removeAt(A, ["n", 0]), block("  # sizes\n  a = 1\n  b = 2\n"));
  });

  test("reordering moves comments and leaves what is between", () => {
    expectEdit(
      block("  # one\n  n { a = 1 }\n  x = 1\n  n { a = 2 }\n"),
      moveItem(A, ["n"], 0, 1),
      block("  n { a = 2 }\n  x = 1\n  # one\n  n { a = 1 }\n"),
    );
  });

  test("max_items is kept", async () => {
    const context = await withSchemas('resource "aws_instance" "a" {\n  root_block_device {}\n}\n');
    expectRefusal(context, addNestedBlock("aws_instance.a", [], "root_block_device"), /No more than 1/);
  });
});

test("typed text stays text, other bytes survive, and a formatted file stays formatted", () => {
  const text = fc
    .array(
      fc.oneof(
        fc.constantFrom('"', "${", "%{", "$", "\\", "\n", "\n", "  ", "\t", "EOT", "é", "\u0301", "\r", "}"),
        fc.string({ unit: "binary", maxLength: 2 }),
      ),
      { maxLength: 12 },
    )
    .map((parts) => parts.join(""));
  const path = fc.constantFrom<(string | number)[]>(
    ["s"],
    ["new"],
    ["h"],
    ["l", 0],
    ["l", 1],
    ["m", "k"],
    ["m", "new"],
    ["n", 0, "s"],
    ["n", 0, "new"],
    ["o", 0, "new"],
  );
  const [head, tail] = ["# head\nlocals { x = 1 }\n\n", '\n// tail\noutput "o" { value = 1 }\n'];
  const body =
    '  s = "x" # note\n  h = <<-EOT\n    x\n  EOT\n  l = ["x"]\n  m = {\n    k = "x"\n  }\n  n { s = "x" }\n';
  fc.assert(
    fc.property(text, fc.boolean(), path, (typed, endsLine, at) => {
      const value = endsLine ? `${typed}\n` : typed;
      const { document, module } = perform(
        contextOf(head + block(body) + tail),
        setArgument(A, at, literal(value)),
      );
      const result = document.files.get("main.tf")!;
      expect(stringValue(valueAt(module.byAddress.get(A)!.body, at))).toBe(value);
      expect(result.startsWith(head) && result.endsWith(tail) && result.includes("# note")).toBe(true);
      expect(format(result)).toBe(result);
    }),
    { seed: 4, numRuns: 1500 },
  );
});
