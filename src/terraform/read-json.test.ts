import { expect, test } from "vitest";
import { readJson } from "./read-json";

test.each([
  ['{ "a": 1,\n}', /no comma after the last/],
  ['{ "a": [1, ] }', /no comma after the last/],
  ["// note\n{}", /no comments/],
  ["{ 'a': 1 }", /double quotes/],
  ['{ "a": 1 "b": 2 }', /Comma expected/],
  ["", /must hold an object/],
  ["1", /must hold an object/],
])("the error in %j names its cause", (text, cause) => {
  expect(readJson(text).errors.map(({ detail }) => detail)).toEqual([expect.stringMatching(cause)]);
});
