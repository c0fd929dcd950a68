import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { setText } from "../../edit/operations/files";
import { documentOf } from "../../io/document";
import { applyOutsideChanges, openDocument } from "./documents";
import { flushDrafts } from "./drafts";
import { run, runInTwoTasks, undo } from "./editing";
import { useStore } from "./store";

const variables = (count) => Array.from({ length: count }, (_, n) => `variable "v${n}" {}\n`).join("");
const notes = () => useStore.getState().document.files.get("notes.tf");
const append = (line) => (context) =>
  setText("notes.tf", `${context.document.files.get("notes.tf")}# ${line}\n`)(context);

/** Starts an edit in a module of that many blocks, and returns what is called when it has ended. */
function startEdit(blocks = 501) {
  openDocument(documentOf({ "main.tf": variables(blocks), "notes.tf": "" }));
  const ended = vi.fn();
  runInTwoTasks(append("drop"), ended);
  vi.advanceTimersToNextTimer();
  return ended;
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("an edit is applied at once in a small module, and in later tasks in a large one", () => {
  expect(startEdit(5)).toHaveBeenCalledOnce();
  expect(notes()).toBe("# drop\n");
  const ended = startEdit();
  expect(notes()).toBe("");
  vi.runAllTimers();
  expect(notes()).toBe("# drop\n");
  expect(ended).toHaveBeenCalledOnce();
});

test.each([
  ["another edit", () => run(append("next")), "# drop\n# next\n"],
  ["an undo", undo, ""],
  ["a save", flushDrafts, "# drop\n"],
])("%s that comes between the two tasks applies the edit first, and only once", (_, between, expected) => {
  const ended = startEdit();
  between();
  expect(notes()).toBe(expected);
  vi.runAllTimers();
  expect(notes()).toBe(expected);
  expect(ended).toHaveBeenCalledOnce();
});

test("a change on disk between the two tasks is kept", () => {
  startEdit();
  applyOutsideChanges({ files: new Map([["notes.tf", "# theirs\n"]]) });
  vi.runAllTimers();
  expect(notes()).toBe("# theirs\n# drop\n");
});

test("an edit never lands in a project that was opened between the two tasks", () => {
  const ended = startEdit();
  openDocument(documentOf({ "notes.tf": "# other\n" }));
  vi.runAllTimers();
  expect(notes()).toBe("# other\n");
  expect(ended).toHaveBeenCalledOnce();
});
