import fc from "fast-check";
import { expect, test } from "vitest";
import { documentOf } from "../io/document";
import { forget, NO_HISTORY, record, redo, type Timeline, undo } from "./history";

const start = (files: Record<string, string>): Timeline => ({
  document: documentOf(files),
  history: NO_HISTORY,
});
const step = (timeline: Timeline, files: Record<string, string>, merge = false) =>
  record(timeline, documentOf(files), { label: "Edit", dir: "" }, merge);

function exhaust(timeline: Timeline, move: typeof undo): Timeline {
  const next = move(timeline);
  return next ? exhaust(next, move) : timeline;
}

test("undo restores the text exactly, and redo brings it back", () => {
  const files = fc.dictionary(
    fc.constantFrom("a.tf", "b.tf"),
    fc.string({ unit: fc.constantFrom("a", "b", "\r\n", "🌲", "x".repeat(1500)) }),
    { noNullPrototype: true },
  );
  fc.assert(
    fc.property(files, fc.array(fc.tuple(files, fc.boolean())), (first, edits) => {
      const end = edits.reduce((timeline, [next, merge]) => step(timeline, next, merge), start(first));
      const undone = exhaust(end, undo);
      expect(undone.document).toEqual(documentOf(first));
      expect(exhaust(undone, redo).document).toEqual(end.document);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test("merged keystrokes are one step", () => {
  const typed = step(step(start({ a: "" }), { a: "x" }), { a: "xy" }, true);
  expect(undo(typed)?.document).toEqual(documentOf({ a: "" }));
});

test("undo stops short of a file that was changed outside", () => {
  const edited = step(step(start({ a: "0", b: "0" }), { a: "1", b: "0" }), { a: "1", b: "1" });
  const overtaken = {
    document: documentOf({ a: "outside", b: "1" }),
    history: forget(edited.history, new Set(["a"]), new Set()),
  };
  expect(exhaust(overtaken, undo).document).toEqual(documentOf({ a: "outside", b: "0" }));
});
