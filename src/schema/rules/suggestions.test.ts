import { expect, test } from "vitest";
import { valueChoices } from "./suggestions";

test.each([
  ["The state. Either RUNNING, SUSPENDED or TERMINATED.", ["RUNNING", "SUSPENDED", "TERMINATED"]],
  ['Possible values: ["a-1", "b"]', ["a-1", "b"]],
  ["Must be one of `tcp` or `udp`.", ["tcp", "udp"]],
  ["Either the name or the ID of a network.", undefined],
])("%s", (description, values) => {
  expect(valueChoices({ type: "string", description })).toEqual(values && { values, exhaustive: false });
});

test("the provider's own values come before a description's, and are all there is", () => {
  const rules = [{ kind: "one-of", values: ["", "A"] }] as const;
  expect(valueChoices({ type: "string", description: "Either BB or CC", rules })).toEqual({
    values: ["A"],
    exhaustive: true,
  });
});
