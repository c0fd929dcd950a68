import { expect, test } from "vitest";
import { keyLabels, matchesKeys } from "./keys";

const press = (key, code, ...held) => ({
  key,
  code,
  ctrlKey: held.includes("ctrl"),
  metaKey: held.includes("meta"),
  shiftKey: held.includes("shift"),
  altKey: held.includes("alt"),
});

test.each([
  ["Mod+Z", press("z", "KeyZ", "ctrl"), true],
  ["Mod+Z", press("z", "KeyZ", "meta"), true],
  ["Mod+Z", press("Z", "KeyZ", "ctrl", "shift"), false],
  ["Mod+Shift+Z", press("Z", "KeyZ", "ctrl", "shift"), true],
  ["Mod+Z", press("я", "KeyZ", "ctrl"), true],
  ["Mod+Z", press("y", "KeyZ", "ctrl"), false],
  ["Shift+1", press("!", "Digit1", "shift"), true],
  ["?", press("?", "Slash", "shift"), true],
  ["/", press("/", "Digit7", "shift"), true],
  ["Mod++", press("+", "Equal", "ctrl", "shift"), true],
  ["F", press("f", "KeyF", "ctrl"), false],
])("%s against %o", (keys, event, expected) => {
  expect(matchesKeys(event, keys)).toBe(expected);
});

test("a plus sign can be a key", () => {
  expect(keyLabels("Shift++")).toEqual(["Shift", "+"]);
});
