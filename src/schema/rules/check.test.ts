import { expect, test } from "vitest";
import type { ValueFormat, ValueRule } from "../types";
import { checkValue, describeRules } from "./check";

type Values = (string | number)[];

function expectRule(rule: ValueRule, good: Values, bad: Values, message: unknown = expect.any(String)) {
  expect(good.filter((value) => checkValue([rule], value))).toEqual([]);
  expect(bad.filter((value) => !checkValue([rule], value))).toEqual([]);
  expect(checkValue([rule], bad[0]!)?.message).toEqual(message);
}

test("allowed values", () => {
  expectRule(
    { kind: "one-of", values: ["gp2", "gp3"] },
    ["gp3"],
    ["gp9", "GP3", ""],
    'must be "gp2" or "gp3"',
  );
  expectRule({ kind: "one-of", values: ["Tcp"], ignoreCase: true }, ["TCP"], ["udp"]);
  expectRule({ kind: "one-of", values: [1, 3, 5] }, [3], [2], "must be one of 1, 3 or 5");
  expectRule({ kind: "none-of", values: ["admin"] }, ["root"], ["admin"], 'must not be "admin"');
});

test("a long list is cut short in the message, and offered whole", () => {
  const values = Array.from({ length: 40 }, (_, i) => i);
  expect(checkValue([{ kind: "one-of", values }], 99)).toEqual({
    message: expect.stringMatching(/ 11 or 28 more$/),
    allowed: values,
    certain: true,
  });
});

test("numbers", () => {
  const range: ValueRule = { kind: "range", min: 30, max: 730, except: [0] };
  expectRule(range, [0, 30, 730, "45"], [29, 731, -1, "7"], "must be between 30 and 730, or be 0");
  expectRule({ kind: "multiple", of: 1 }, [0, -4], [1.5], "must be a whole number");
});

test("a length fails only if it does in bytes and in characters", () => {
  expectRule({ kind: "length", min: 3, max: 4 }, ["abc", "éé", "éééé", "😀😀😀"], ["ab", "abcde"]);
});

test("the size of a CIDR block", () => {
  const rule: ValueRule = { kind: "prefix-length", min: 16, max: 28 };
  const message = "must be a range from /16 to /28 in size";
  expectRule(
    rule,
    ["10.0.0.0/16", "10.0.0.0/28", "for another rule"],
    ["10.0.0.0/8", "10.0.0.0/29"],
    message,
  );
});

test("characters between the ends", () => {
  expectRule({ kind: "characters", place: "inner", allowed: "ab" }, ["/ab/"], ["a/b"]);
});

test("characters", () => {
  const allowed = "abcdefghijklmnopqrstuvwxyz0123456789-";
  expectRule(
    { kind: "characters", place: "any", allowed },
    ["my-name", "", "café"],
    ["My name", "a_b"],
    "must contain only lower-case letters, digits and -",
  );
  expectRule({ kind: "characters", place: "any", allowed, noAccents: true }, ["cafe"], ["café"]);
  expectRule({ kind: "characters", place: "last", allowed: allowed.slice(0, -1) }, ["-a"], ["a-"]);
});

test("patterns and alternatives", () => {
  const rules: ValueRule[] = [
    { kind: "pattern", pattern: "^sg-[0-9a-f]+$" },
    { kind: "one-of", values: ["self"] },
  ];
  const message = 'must match the pattern ^sg-[0-9a-f]+$, or be "self"';
  expectRule({ kind: "any-of", rules }, ["sg-1a", "self"], ["sg-", "other"], message);
});

test.each<[ValueFormat, Values, Values]>([
  [
    "cidr",
    ["10.0.0.1/16", "::/0", "2001:db8::1.2.3.4/128"],
    ["10.0.0.0", "10.0.0.0/33", "10.0.256.0/24", "::1::/8"],
  ],
  ["network-cidr", ["10.0.0.0/16", "0.0.0.0/0", "2001:db8::/32"], ["10.0.0.1/16", "2001:db8::/16"]],
  ["ipv4-cidr", ["10.0.0.0/8"], ["fd00::/8"]],
  ["ip", ["10.0.0.4", "::", "1:2:3:4:5:6:7:8"], ["10.0.0", "1:2:3:4:5:6:7", "1:2:3:4::5:6:7:8"]],
  ["arn", ["arn:aws:s3:::bucket"], ["arn:aws:s3", "bucket"]],
  ["json", ["{}", "1"], ["{", "text"]],
  ["base64", ["YQ==", "YWJj\nYWJj"], ["YQ", "a b "]],
  ["duration", ["1h30m", "0", "1.5s"], ["30", "1d"]],
  ["time", ["2030-01-02T15:04:05+01:00"], ["2030-01-02"]],
])("the format %s", (format, good, bad) => {
  expectRule({ kind: "format", format }, good, bad);
});

test("an Azure ID must be of the kind that the provider names", () => {
  const network = "/subscriptions/s/resourceGroups/g/providers/microsoft.network/virtualNetworks/n";
  const target = "Microsoft.Network/virtualNetworks/subnets";
  expectRule({ kind: "format", format: "azure-id", target }, [`${network}/subnets/a`], [network, "subnet"]);
});

test("hints leave out what goes without saying", () => {
  expect(
    describeRules([
      { kind: "multiple", of: 1 },
      { kind: "range", min: 1 },
    ]),
  ).toEqual(["must be at least 1"]);
});
