import { expect, test } from "vitest";
import { documentOf } from "../../../io/document";
import { FolderEdits } from "./folder-edits";

const texts = (files: Record<string, string | null>) => new Map(Object.entries(files));

/** `a.tf` was read as "read", and has been edited to "mine". */
function edited() {
  const edits = new FolderEdits(
    new Map([
      ["a.tf", "read"],
      ["b.tf", "read"],
    ]),
  );
  edits.compare(documentOf({ "a.tf": "mine", "b.tf": "read" }));
  return edits;
}

test("an outside change is followed where there is no edit, and is a conflict where there is", () => {
  const edits = edited();
  expect(edits.receive(texts({ "a.tf": "theirs", "b.tf": "theirs" }))).toEqual(texts({ "b.tf": "theirs" }));
  edits.receive(texts({ "a.tf": null }));
  expect(edits.conflicts).toEqual(texts({ "a.tf": "read" }));
  expect(edits.edits().get("a.tf")).toEqual({ base: "read", text: "mine" });
});

test("a conflict ends when the disk goes back, or comes to hold the edit", () => {
  for (const onDisk of ["read", "mine"]) {
    const edits = edited();
    edits.receive(texts({ "a.tf": "theirs" }));
    edits.receive(texts({ "a.tf": onDisk }));
    edits.compare(documentOf({ "a.tf": "mine", "b.tf": "read" }));
    expect(edits.conflicts.size).toBe(0);
  }
});

test("undoing the edit in a conflict takes the outside change, and doesn't revert it", () => {
  const edits = edited();
  edits.receive(texts({ "a.tf": "theirs" }));
  expect(edits.compare(documentOf({ "a.tf": "read", "b.tf": "read" }))).toEqual(texts({ "a.tf": "theirs" }));
});

test("an edit that is restored over a file that has changed meanwhile is a conflict", () => {
  const edits = new FolderEdits(new Map([["a.tf", "theirs"]]));
  expect(edits.restore(edited().edits())).toEqual(texts({ "a.tf": "mine" }));
  expect(edits.conflicts).toEqual(texts({ "a.tf": "read" }));
});
