import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { generateExpressions } from "../../../scripts/conformance/validate/expressions";
import { parseExpression } from "../../hcl/parse";
import { BUILTINS } from "../functions/builtins";
import { FUNCTION_NAMES } from "../functions/names";
import { displayValue } from "../values/display";
import { evaluate } from "./evaluate";

function valueOf(source: string) {
  const { value, fault } = evaluate(parseExpression(source).expression!);
  return fault ? `${fault.summary}: ${fault.detail}` : displayValue(value);
}

const UNKNOWN = "(not known yet)";

test.each([
  ["0.1 + 0.2 == 0.3", "true"],
  ["9007199254740993 + 1", "9007199254740994"],
  ['cidrhost("fd00::/64", 18446744073709551615)', '"fd00::ffff:ffff:ffff:ffff"'],
  ['format("%05.1f|%-4s|%e", 2.25, "é", 0.1)', '"002.2|é   |1.000000e-01"'],
  ['true ? 1 : "a"', '"1"'],
  ['true ? { a = 1 } : { a = "${[][0]}x" }', '{ a = "1" }'],
  ['toset(["b", "a", "b", 1])', '["1", "a", "b"]'],
  ['{ "__proto__" = 1, constructor = 2 }["__proto__"]', "1"],
  ['lookup({}, "constructor", "none")', '"none"'],
  ['tomap({ "__proto__" = { toString = 1 } })', "{ __proto__ = { toString = 1 } }"],
  ['cidrcontains("10.0.0.0/8", "10.1.2.3")', "true"],
  ['urldecode("a+b%21")', '"a b!"'],
  ["core::max(1, 2)", "2"],
  ["can(compact(chunklist([], 1)))", "false"],
  ["can([for x in [] : x if [][0]])", "false"],
  ["can(coalesce([null], 1))", "false"],
  ["1e9 / 1e999", "0.000000000000…"],
])("%s is %s", (source, expected) => {
  expect(valueOf(source)).toBe(expected);
});

test.each([
  ["var.a + 1", UNKNOWN],
  ['"x${var.a}"', '"x${…}"'],
  ["[1, var.a]", `[1, ${UNKNOWN}]`],
  ["length([1, var.a])", "2"],
  ["length(toset([1, var.a]))", UNKNOWN],
  ["merge({ a = 1 }, { b = var.a }).a", "1"],
  ["false && var.a", "false"],
  ['try(var.a, "x")', UNKNOWN],
  ["can(var.a.b)", UNKNOWN],
  ['coalesce("a", var.a)', '"a"'],
  ["[for x in [1] : x if var.a]", UNKNOWN],
  ['file("a")', UNKNOWN],
  ['provider::aws::arn_parse("a")', UNKNOWN],
  ["1 / 0", UNKNOWN],
  ['false ? [null, 1] : tolist([["a"]])', UNKNOWN],
])("with unknown values, %s is %s", (source, expected) => {
  expect(valueOf(source)).toBe(expected);
});

test("every function of either tool is either evaluated or has its arguments checked", () => {
  const unheardOf = [...FUNCTION_NAMES].filter((name) => valueOf(`${name}()`).includes("unknown function"));
  expect(unheardOf).toEqual([]);
  expect([...BUILTINS.keys()].filter((name) => !FUNCTION_NAMES.has(name))).toEqual([]);
  expect(valueOf("toString(1)")).toMatch(/^Call to unknown function/);
});

describe("past the budget, a value is unknown", () => {
  const numbers = "range(1000)";
  const text = 'format("%900000s", "")';
  test.each([
    `[for a in ${numbers} : [for b in ${numbers} : [for c in ${numbers} : 1 if false]]]`,
    `setproduct(${numbers}, ${numbers}, ${numbers})`,
    'format("%99999999999s", "")',
    'format("%.99999999f", 1)',
    'indent(99999999999, "a\\nb")',
    `replace(${text}, " ", ${text})`,
    `replace(${text}, "/ /", "$0$0$0$0")`,
    `join(${text}, ${numbers})`,
    `formatlist("%900000s", ${numbers})`,
    `"%{for a in ${numbers}}\${${text}}%{endfor}"`,
    `split("", ${text})`,
    "1e999999999",
    "pow(10, 400)",
    'jsondecode(replace(format("%9000s", ""), " ", "["))',
    'yamldecode(replace(format("%9000s", ""), " ", "- "))',
    "can(setproduct(range(999), range(999)))",
  ])("%s", (source) => {
    expect(valueOf(source)).toBe(UNKNOWN);
  });
});

test("a pattern that would backtrack for ever gets its answer", () => {
  expect(valueOf(`can(regex("^(a+)+$", "${"a".repeat(5000)}!"))`)).toBe("false");
});

test("no mutation of an expression makes the evaluator throw", () => {
  const sources = generateExpressions(7, 400);
  const mutant = fc
    .tuple(
      fc.constantFrom(...sources),
      fc.nat(),
      fc.constantFrom("", "-", "0", "99999", "null", "var.a", "[*]", "...", '"'),
    )
    .map(
      ([source, at, text]) =>
        source.slice(0, at % source.length) + text + source.slice((at % source.length) + 1),
    );
  fc.assert(
    fc.property(mutant, (source) => {
      const { expression } = parseExpression(source);
      return !expression || displayValue(evaluate(expression).value).length <= 200;
    }),
    { seed: 1, numRuns: 3000 },
  );
});
