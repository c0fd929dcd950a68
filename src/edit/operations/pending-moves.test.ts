import { expect, test } from "vitest";
import { contextOf, perform } from "../../../tests/support/editing";
import { layoutOf } from "../../io/document";
import { changesBetween, documentFrom } from "../../io/stored-files";
import { finishWith, withChanges } from "./apply";
import { deleteBlocks } from "./delete-blocks";
import { setText } from "./files";
import { dismissMove, pendingMovesOf, trackRenames } from "./pending-moves";
import { recordMove } from "./record-move";
import { rename } from "./rename";
import type { EditContext, Operation } from "./types";

const block = (name: string) => `resource "a_b" "${name}" {}\n`;

/** Edits as the app does. Only the addresses in `saved` are known to Terraform. */
function edit(start: string | EditContext, saved: string[], ...operations: Operation[]) {
  return operations.reduce(
    (before, operation) => {
      const next = perform(before, operation);
      const wasSaved = (address: string) => saved.includes(address);
      return perform(
        next,
        finishWith({
          layout: trackRenames(layoutOf(next.document, ""), before.module, next.module, wasSaved),
        }),
      );
    },
    typeof start === "string" ? contextOf(start) : start,
  );
}

const pending = (context: EditContext) =>
  pendingMovesOf(context).map(({ from, block }) => `${from} > ${block.address}`);
const typed = (...texts: string[]) => texts.map((text) => setText("main.tf", text));
const JOBS = ["a_b.jobs"];

test("keeps the original address through saved renames, and ends when the name is back", () => {
  const renamed = edit(
    block("jobs"),
    [...JOBS, "a_b.wrok"],
    rename("a_b.jobs", "wrok"),
    rename("a_b.wrok", "work"),
  );
  expect(pending(renamed)).toEqual(["a_b.jobs > a_b.work"]);
  expect(pending(edit(renamed, JOBS, rename("a_b.work", "jobs")))).toEqual([]);
  expect(pending(edit(block("new"), JOBS, rename("a_b.new", "work")))).toEqual([]);
});

test("follows typing through an empty name, a syntax error and another block's name", () => {
  const texts = ["", 'w"', "web", "web2"].map((name) => block(name) + block("web"));
  expect(pending(edit(block("jobs") + block("web"), [...JOBS, "a_b.web"], ...typed(...texts)))).toEqual([
    "a_b.jobs > a_b.web2",
  ]);
  const added = ["new", "jobs", "jobs2"].map((name) => block("jobs") + block(name));
  expect(pending(edit(block("jobs"), JOBS, ...typed(...added)))).toEqual([]);
});

test("ends with a moved block, typed or added, with the block, or when it is declined", () => {
  const renamed = edit(block("jobs"), JOBS, rename("a_b.jobs", "work"));
  const moved = `${block("work")}\nmoved {\n  from = a_b.jobs\n  to   = a_b.work\n}\n`;
  const answers = [
    recordMove(pendingMovesOf(renamed)[0]!),
    ...typed(moved),
    deleteBlocks(["a_b.work"]),
    dismissMove("a_b.jobs"),
  ];
  for (const answer of answers)
    expect(layoutOf(edit(renamed, JOBS, answer).document, "").pendingMoves?.size).toBe(0);
  expect(edit(renamed, JOBS, answers[0]!).document.files.get("main.tf")).toBe(moved);
  const retyped = edit(moved, JOBS, ...typed(moved.replace('"work"', '"works"')));
  expect(pending(retyped)).toEqual(["a_b.work > a_b.works"]);
});

test("stays, and says so, when another block takes the old address", () => {
  const reused = edit(block("jobs") + block("x"), JOBS, rename("a_b.jobs", "work"), rename("a_b.x", "jobs"));
  expect(pendingMovesOf(reused)).toMatchObject([{ from: "a_b.jobs", isAddressReused: true }]);
});

test("a move that is recorded after the rename is chained to the earlier moves", () => {
  const text = `${block("two")}\nmoved {\n  from = a_b.one\n  to   = a_b.two\n}\n`;
  const renamed = edit(text, ["a_b.two"], rename("a_b.two", "three"));
  expect(edit(renamed, [], recordMove(pendingMovesOf(renamed)[0]!)).document.files.get("main.tf")).toBe(
    `${text.replace('"two"', '"three"')}\nmoved {\n  from = a_b.two\n  to   = a_b.three\n}\n`,
  );
});

test("is stored in groundplan.json, which goes again if it held nothing else", () => {
  const renamed = edit(block("jobs"), JOBS, rename("a_b.jobs", "work"));
  const stored = withChanges(new Map<string, string>(), changesBetween(new Map(), renamed.document));
  expect(JSON.parse(stored.get("groundplan.json")!)).toMatchObject({
    version: 1,
    pendingMoves: { "a_b.jobs": "a_b.work" },
  });
  expect(pending({ ...renamed, document: documentFrom(stored) })).toEqual(["a_b.jobs > a_b.work"]);
  const answered = edit(renamed, JOBS, dismissMove("a_b.jobs")).document;
  expect(changesBetween(stored, answered)).toEqual(new Map([["groundplan.json", null]]));
});
