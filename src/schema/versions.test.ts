import { expect, test } from "vitest";
import { compareVersions, satisfies } from "./versions";

test.each([
  ["6.46.0", "", true],
  ["6.46.0", "6.46.0", true],
  ["6.46.0", "= 6.46", true],
  ["6.46.0", "6.45.0", false],
  ["5.100.0", "~> 5.9", true],
  ["5.100.0", "~> 5.9.0", false],
  ["5.100.0", "~>5", true],
  ["6.46.0", "~> 5", false],
  ["6.46.0", "~> 5.0", false],
  ["4.67.0", ">= 4.0, < 5.0.0", true],
  ["4.67.0", ">= 4.0, != 4.67.0", false],
  ["4.67.0", "> 4.67", false],
  ["4.67.0", "<= 4.67", true],
  ["6.0.0-beta1", ">= 5.0", false],
  ["6.0.0-beta1", "6.0.0-beta1", true],
  ["6.46.0", "latest", false],
  ["6.46.0", ">= 4,", false],
])("%s against %j is %s", (version, constraint, expected) => {
  expect(satisfies(version, constraint)).toBe(expected);
});

test("versions sort by number, with a prerelease before its release", () => {
  const sorted = ["unknown", "5.9.0", "5.100.0", "6.0.0-beta2", "6.0.0-beta10", "6.0.0"];
  expect(sorted.toReversed().toSorted(compareVersions)).toEqual(sorted);
});
