import { expect, test } from "vitest";
import { checkValue } from "../../../src/schema/rules/check";
import type { ValueRule } from "../../../src/schema/types";
import { isStated } from "./certainty";
import { widen } from "./review";

const ARN: ValueRule = { kind: "format", format: "arn" };
const RANGE: ValueRule = { kind: "range", min: 1, max: 30 };
const LETTERS: ValueRule = { kind: "characters", place: "any", allowed: "abcdefghijklmnopqrstuvwxyz" };

test.each<[ValueRule, string, boolean]>([
  [RANGE, "expected § to be in the range (1 - 30), got 99", true],
  [RANGE, "expected § to be in the range (0 - 90), got 99", false],
  [RANGE, "§ must be between 1 and 30 days", true],
  [RANGE, "§ must be between 1 and 30 days, or a whole year", false],
  [RANGE, "§ is too long a time", false],
  [ARN, '"§" (99) is an invalid ARN: arn: invalid prefix', true],
  [{ ...ARN, except: ["self"] }, '"§" (99) is an invalid ARN: arn: invalid prefix', false],
  [ARN, "§ must identify a role, for instance by its ARN", false],
  [{ kind: "pattern", pattern: "^[a-z]+$" }, '"§" must match ^[a-z]+$', true],
  [{ kind: "pattern", pattern: "^sg-" }, '"§" must begin with sg-', false],
  [{ kind: "one-of", values: ["A", "B"] }, "Valid values are: [A B]", true],
  [{ kind: "one-of", values: ["A", "B"] }, "Valid values are: [A B C]", false],
  [LETTERS, "§ may contain only lower-case letters", false],
])("whether %j is stated in full by: %s", (rule, message, stated) => {
  expect(isStated(rule, "99", [message])).toBe(stated);
});

test("an accepted value lets its whole form pass, and an accepted keyword only itself", () => {
  const rule = widen(LETTERS, ["arn:aws:sns:us-east-1:1:a", "ROOT"], ["ROOT"]);
  expect(checkValue([rule], "arn:aws:sqs:eu-west-1:2:b")).toBeUndefined();
  expect(checkValue([rule], "ROOT")).toBeUndefined();
  expect(checkValue([rule], "LEAF")?.certain).toBe(false);
  expect(checkValue([rule], "a_b")?.certain).toBe(true);
});

test("a stated rule that the provider contradicts is no longer certain", () => {
  expect(widen(ARN, ["arn:aws:s3:::a"], [])).toBe(ARN);
  expect(checkValue([widen(ARN, ["alias/a"], [])], "my-key")?.certain).toBe(false);
});

test("a value from a repository is never written into a rule", () => {
  const rule = widen(LETTERS, ["ACME", "acme/prod"], []);
  expect(JSON.stringify(rule)).not.toMatch(/acme/i);
  expect(checkValue([rule], "ACME") ?? checkValue([rule], "acme/prod")).toBeUndefined();
});
