import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits, difference, sliceOf } from "./edit";
import { parseFile } from "./parse";

const LONG = Array.from(
  { length: 300 },
  (_, n) => `resource "a" "b${n}" {\n  c = "${"d".repeat(n % 20)}"\n}\n\n`,
).join("");

const PIECES = ["", "d", "dd", "\n", "}", "{", '"', "/*", "*/", "<<E\n", "\nE\n", "#", 'x "y" {}\n'];

test("a long text that was just edited is sliced, compared and parsed as any other is", () => {
  const step = fc.record({
    start: fc.oneof(fc.nat(60), fc.nat(LONG.length - 200)),
    length: fc.nat(40),
    text: fc.constantFrom(...PIECES),
    // A form edits the text as it was when the typing began.
    fromStart: fc.boolean(),
  });
  const property = fc.property(fc.array(step, { maxLength: 4 }), (steps) => {
    let tree = parseFile(LONG);
    for (const { start, length, text, fromStart } of steps) {
      const [before, base] = [tree.text, fromStart ? LONG : tree.text];
      const plain = [base.slice(0, start), text, base.slice(start + length)].join("");
      const after = applyEdits(base, [{ start, end: start + length, text }]);
      for (const from of [0, start, start + 1, start + 30])
        expect(sliceOf(after, from, start + 35)).toBe(plain.slice(from, start + 35));
      const edit = difference(before, after);
      expect(before.slice(0, edit.start) + edit.text + before.slice(edit.end)).toBe(plain);
      tree = parseFile(after, tree);
      expect(JSON.stringify(tree)).toBe(JSON.stringify(parseFile(plain)));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
