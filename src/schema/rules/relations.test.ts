import { expect, test } from "vitest";
import type { Relation } from "../types";
import { checkRelations, rivalsOf } from "./relations";

const CONFLICT: Relation = { kind: "conflicts", member: "a", others: ["b"] };
const NEED: Relation = { kind: "required-with", member: "a", others: ["b", "c"] };
const ONE: Relation = { kind: "exactly-one", members: ["a", "b", "c"] };
const SOME: Relation = { kind: "at-least-one", members: ["a", "b"] };

test.each<[Relation, set: string, unknown: string, string[]]>([
  [CONFLICT, "ab", "", ['"a" can\'t be set together with "b".']],
  [CONFLICT, "a", "b", []],
  [NEED, "ab", "", ['"a" must be set together with "c".']],
  [NEED, "a", "bc", []],
  [NEED, "b", "", []],
  [ONE, "", "", ['One of "a", "b" or "c" must be set.']],
  [ONE, "", "c", []],
  [ONE, "a", "c", []],
  [ONE, "ac", "", ['Only one of "a" and "c" may be set.', 'Only one of "a" and "c" may be set.']],
  [SOME, "ab", "", []],
  [SOME, "", "", ['At least one of "a" or "b" must be set.']],
  [
    { kind: "at-least-one", members: "abcdef".split("") },
    "",
    "",
    ['At least one of "a", "b", "c", "d" or 2 more must be set.'],
  ],
  [{ kind: "at-least-one", members: ["a"] }, "", "", ['"a" must be set.']],
])("%j with %j set and %j unknown", (relation, set, unknown, messages) => {
  const presence = (member: string) =>
    set.includes(member) ? "set" : unknown.includes(member) ? "unknown" : "unset";
  expect(checkRelations([relation], presence).map(({ message }) => message)).toEqual(messages);
});

test("rivals are found from either side", () => {
  expect(rivalsOf([CONFLICT, NEED, SOME], "b")).toEqual(["a"]);
  expect(rivalsOf([CONFLICT, ONE], "a")).toEqual(["b", "c"]);
});
