import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { literalValue, stringValue } from "./literal";
import { parseBody, parseExpression, parseFile } from "./parse";
import { literal } from "./print";

const CASES = "tests/fixtures/syntax";
const read = (name: string) => readFileSync(`${CASES}/${name}`, "utf8");
const named = (prefix: string) => readdirSync(CASES).filter((name) => name.startsWith(prefix));
const valueOf = (source: string) => literalValue(parseExpression(source).expression);

describe("the verdicts of Terraform 1.15", () => {
  test.each(named("ok_"))("%s parses", (name) => {
    expect(parseFile(read(name)).errors).toEqual([]);
  });

  test.each(named("bad_"))("%s has one error, which costs one block", (name) => {
    const { errors, segments } = parseFile(read(name));
    expect(errors).toHaveLength(1);
    const labels = segments.flatMap(({ item }) => (item?.kind === "block" ? [item.labels[1]!.value] : []));
    expect(labels.filter((label) => label !== "broken")).toEqual(["before", "after1", "after2"]);
  });
});

test.each([
  [String.raw`"a\"\\\n\t\u00e9\U0001F332"`, 'a"\\\n\té🌲'],
  ['"$${a} %%{b} $$ 100% $"', "${a} %{b} $$ 100% $"],
  ['"$$${a}"', "$${a}"],
  ["<<EOT\n  a \\n\nEOT", "  a \\n\n"],
  ["<<-EOT\n    a\n\n      b\n    EOT", "a\n\n  b\n"],
  ["<<EOT\r\na\r\nEOT", "a\r\n"],
  ["-1.5e2", -150],
  ["[1,\n true, null,]", [1, true, null]],
  ['{ a = 1, "b c" : 2\n null = 3 }', new Map(Object.entries({ a: 1, "b c": 2, null: 3 }))],
])("%s has its value", (source, value) => {
  expect(valueOf(source)).toEqual(value);
});

test("operators bind as in Terraform", () => {
  expect(parseExpression("a || b && -c.d * 2 + 1 < 3 ? x : y").expression).toMatchObject({
    kind: "conditional",
    condition: {
      operator: "||",
      right: {
        operator: "&&",
        right: { operator: "<", left: { operator: "+", left: { operator: "*", left: { kind: "unary" } } } },
      },
    },
  });
});

test("an index after a full splat is mapped, and one after an attribute splat is not", () => {
  expect(parseExpression("a[*].b[0]").expression).toMatchObject({ kind: "splat", each: { kind: "index" } });
  expect(parseExpression("a.*.b[0]").expression).toMatchObject({ kind: "index", target: { kind: "splat" } });
});

test("~ strips the white space beside a sequence", () => {
  expect(parseExpression('"a  ${~ b ~}  c"').expression).toMatchObject({
    parts: [{ value: "a" }, {}, { value: "c" }],
  });
});

test.each([
  ["a = 'x'\n", /double quotes/],
  ["a = 1\u00A0\n", /U\+00A0/],
  ['a = "C:\\Users"\n', /backslash/],
  ["a = <<E \nE\n", /heredoc.*spaces/],
  ["/* open\n", /no closing/],
  ["a = <<E\n\rE\n", /carriage return/],
  ["a {\r  b = 1\r}\r", /carriage return alone.*LF or CRLF/],
  ['a = "caf\uDCE9"\n', /not UTF-8/],
])("the error in %j names its cause", (text, cause) => {
  expect(parseFile(text).errors[0]?.detail).toMatch(cause);
});

describe("nesting", () => {
  const nested = (depth: number) => `a = ${"[".repeat(depth)}${"]".repeat(depth)}\n`;

  test("200 levels are read", () => {
    expect(parseFile(nested(200)).errors).toEqual([]);
  });

  test.each([
    ["lists", nested(201)],
    ["many lists", nested(100_000)],
    ["blocks", "a {\n ".repeat(100_000)],
    ["negations", `a = ${"!".repeat(100_000)}x\n`],
    ["strings", `a = ${'"${'.repeat(100_000)}\n`],
    ["directives", `a = "${"%{if a}".repeat(100_000)}"\n`],
    ["sums", `a = 1${" + 1".repeat(100_000)}\n`],
    ["steps", `a = b${".c".repeat(100_000)}\n`],
    ["splats", `a = b${"[*]".repeat(100_000)}\n`],
  ])("too many %s are refused", (_, text) => {
    expect(parseFile(text).errors[0]?.summary).toBe("Nested too deeply");
  });
});

const PIECES = [
  'resource "a" "b" {\n',
  "}\n",
  "  x = 1\n",
  "y = [",
  "]",
  "{",
  "(",
  '"',
  "${",
  "%{",
  "<<E\n",
  "E\n",
  "# c\n",
  "/*",
  "*/",
  "\r\n",
  "\n",
  ",",
  "\\",
  "é",
  "\uFEFF",
  " ",
  "for",
  "a {}\n",
];
const soup = fc
  .array(
    fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...PIECES) },
      fc.string({ unit: "binary", maxLength: 3 }),
    ),
    { maxLength: 40 },
  )
  .map((parts) => parts.join(""));

test("any text parses, and every byte is accounted for", () => {
  fc.assert(
    fc.property(soup, (text) => {
      const { segments, errors } = parseFile(text);
      expect(segments.map((segment) => segment.text).join("")).toBe(text);
      for (const { start, end } of errors)
        expect(0 <= start && start <= end && end <= text.length).toBe(true);
      expect(parseBody(text).errors).toEqual(errors);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("parsing with the previous tree gives what parsing afresh gives", () => {
  fc.assert(
    fc.property(soup, soup, soup, soup, (head, old, fresh, tail) => {
      expect(parseFile(head + fresh + tail, parseFile(head + old + tail))).toEqual(
        parseFile(head + fresh + tail),
      );
    }),
    { seed: 2, numRuns: 2000 },
  );
});

test("an edit keeps the segments of the other blocks", () => {
  const before = parseFile("a {}\n\n# about b\nb {}\n\nc {}\n");
  const { segments } = parseFile("a { x = 1 }\n\n# about b\nb {}\n\nc {}\n", before);
  expect(segments.map((segment, index) => segment === before.segments[index])).toEqual([false, true, true]);
});

test("any printed string reads back", () => {
  const text = fc
    .array(
      fc.oneof(
        fc.constantFrom("$", "%", "{", "${", "$${", '"', "\\", "\n", "\r", "~"),
        fc.string({ unit: "binary", maxLength: 2 }),
      ),
    )
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, (value) => {
      expect(stringValue(parseExpression(literal(value).source).expression)).toBe(value);
    }),
    { seed: 3, numRuns: 2000 },
  );
});
