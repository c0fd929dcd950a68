import { expect, test } from "vitest";
import { noteLines } from "./notes";

test.each([
  ["本", 18],
  ["W", 18],
  ["👩‍👩‍👧", 4],
  ["e\u0301", 30],
])("a run of %s breaks after %i, and never within one", (character, perLine) => {
  expect(noteLines(character.repeat(perLine + 1))).toEqual([character.repeat(perLine), character]);
});
