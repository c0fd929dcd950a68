import { expect, test } from "vitest";
import { mergeTexts } from "./merge";

const text = (letters: string) => letters.replace(/\w/g, "$&\r\n");

test.each([
  ["changes to different lines", "Abcde", "abcdE", "AbcdE"],
  ["an insertion and a deletion", "abXcde", "abcd", "abXcd"],
  ["the same change on both sides", "aBcde", "aBcdE", "aBcdE"],
  ["two changes to one line", "aXcde", "aYcde", undefined],
  ["changes to neighbouring lines", "aXcde", "abYde", undefined],
  ["two additions at the end", "abcdeX", "abcdeY", undefined],
  ["a change inside a deleted stretch", "ae", "abXde", undefined],
])("%s", (_, mine, theirs, merged) => {
  const expected = merged && text(merged);
  expect(mergeTexts(text("abcde"), text(mine), text(theirs))).toBe(expected);
  expect(mergeTexts(text("abcde"), text(theirs), text(mine))).toBe(expected);
});
