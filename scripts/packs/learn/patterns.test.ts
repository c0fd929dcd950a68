import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { fromGo, samplesOf } from "./patterns";

const PATTERNS = [
  String.raw`^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$`,
  String.raw`\A[\w-.]+\z`,
  String.raw`(?i)^[[:alpha:]_]{2,}$`,
  String.raw`^[\p{L}\pN\s\_\@]*$`,
  String.raw`^(?P<first>a|1)\-{b}\S.$`,
  String.raw`^[^\x00-\x1f\x{e9}\]]+$`,
  String.raw`^[]a[]+$`,
  String.raw`^[+--a-]+$`,
  String.raw`(?s)^a.1$`,
];

test.each(PATTERNS)("%s means in JavaScript what it means in Go", (source) => {
  const { pattern, ignoreCase } = fromGo(source)!;
  const [ours, go] = [new RegExp(pattern, ignoreCase ? "iu" : "u"), RE2JS.compile(source)];
  const unit = fc.constantFrom(..."aAb1-._@,{}[] \n\r\u00a0é".split(""));
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 4 }), (text) => ours.test(text) === go.test(text)),
    { seed: 1, numRuns: 2000 },
  );
  expect(samplesOf(pattern).some((sample) => go.test(sample))).toBe(true);
});

test("a pattern that could stall the page is not used", () => {
  expect(fromGo("^([a-z]+-?)+$")).toBeUndefined();
});

test("nor is one that JavaScript can't express", () => {
  expect(fromGo("^a(?i)b$")).toBeUndefined();
});
