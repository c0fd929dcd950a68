import { expect, test } from "vitest";
import type { ValueRule } from "../types";
import { checkValue } from "./check";
import { formOf } from "./value-forms";

test.each([
  ["keyword", ["ROOT", "IAM_ALLOWED_PRINCIPALS", "self", "Internet", "$Default", "_Required", "*"]],
  ["arn", ["arn:aws:s3:::logs/*"]],
  ["id", ["sg-0a1b2c3d", "0f8e7d6c-1111-2222-3333-444455556666"]],
  ["qualified", ["111122223333:IAMPrincipals", "orders:live", "jo@corp"]],
  ["list", ["80,443", "a, b"]],
  ["path", ["/aws/lambda", "alias/orders"]],
  ["dotted", ["s3.amazonaws.com"]],
  ["phrase", ["My Team 3"]],
  ["name", ["my_vault", "web-prod-1", "-web", "web.", "Kw7", "averylongstorageaccountname"]],
])("the form %s", (form, values) => {
  expect(values.map(formOf)).toEqual(values.map(() => form));
});

const INFERRED: ValueRule = { kind: "characters", place: "any", allowed: "abc", probedForms: ["name"] };

test("an inferred rule is certain only for the forms that were probed", () => {
  expect(checkValue([INFERRED], "a_b")?.certain).toBe(true);
  expect(checkValue([INFERRED], "a:b")?.certain).toBe(false);
});

test("a rule that is certain is reported before one that is not", () => {
  expect(checkValue([INFERRED, { kind: "length", max: 2 }], "a:b")).toMatchObject({
    certain: true,
    message: "must be at most 2 characters long",
  });
});

test("a message names the other forms that pass", () => {
  const rule: ValueRule = { kind: "length", max: 3, except: ["ROOT"], exceptForms: ["arn"] };
  expect(checkValue([rule], "long")?.message).toBe(
    'must be at most 3 characters long, or be "ROOT" or an ARN',
  );
});
