import fc from "fast-check";
import { expect, test } from "vitest";
import { applyTyping, editsBetween, mirrorOf } from "./mirror";

const at = (line, column, text, endLine = line, endColumn = column) => ({
  start: { line, column },
  end: { line: endLine, column: endColumn },
  text,
});

test.each([
  ["keeps a byte-order mark in front", "\uFEFFa = 1", [at(1, 1, "#")], "\uFEFF#a = 1"],
  ["keeps the mark when all is deleted", "\uFEFFa\r\n", [at(1, 1, "", 2, 1)], "\uFEFF"],
  [
    "ends a new line as its own line ends",
    "a\r\nb\nc",
    [at(2, 2, "\ny"), at(1, 2, "\nx")],
    "a\r\nx\r\nb\ny\nc",
  ],
  ["follows the line above at the end of a file", "a\r\nb", [at(2, 2, "\n")], "a\r\nb\r\n"],
  ["deletes both bytes of a line end", "a\r\nb\r\n", [at(1, 2, "", 2, 1)], "ab\r\n"],
  ["leaves a lone carriage return alone", "a\rb\nc", [at(1, 4, "!")], "a\rb!\nc"],
])("typing %s", (_, before, edits, after) => {
  expect(edits.reduce(applyTyping, before)).toBe(after);
});

test("the edits between two mirrors turn one file into the other", () => {
  const text = fc
    .array(fc.constantFrom("a", "é", "😀", "😁", " ", "\n", "\r\n"))
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.constantFrom("", "\uFEFF"), text, text, (mark, before, after) => {
      const edits = editsBetween(mirrorOf(before), mirrorOf(after));
      const result = edits.reduce(applyTyping, mark + before);
      expect(edits.every((edit) => edit.text.isWellFormed())).toBe(true);
      expect(mirrorOf(result)).toBe(mirrorOf(after));
      expect(result.startsWith(mark)).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});
