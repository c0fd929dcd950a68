import fc from "fast-check";
import { expect, test } from "vitest";
import { documentOf } from "../io/document";
import { NO_HISTORY, record, redo, type Timeline, undo } from "./history";

const text = fc.string({ unit: fc.constantFrom("a", "b"), maxLength: 5 });
const documents = fc
  .record({ "a.tf": text, "b.tf": text }, { requiredKeys: [] })
  .map((files) => documentOf(files));

test("joined edits undo and redo as one, and leave no step if they cancel out", () => {
  fc.assert(
    fc.property(documents, fc.array(documents, { minLength: 1, maxLength: 4 }), (first, later) => {
      let timeline: Timeline = { document: first, history: NO_HISTORY };
      for (const next of later) timeline = record(timeline, next, { label: "Type", dir: "" }, true);
      const undone = undo(timeline) ?? timeline;
      expect(undone.document.files).toEqual(first.files);
      expect((redo(undone) ?? undone).document.files).toEqual(later.at(-1)!.files);
      const back = record(timeline, first, { label: "Type", dir: "" }, true);
      expect(back.history.past).toBeUndefined();
    }),
    { seed: 1, numRuns: 1000 },
  );
});
