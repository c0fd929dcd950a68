import { expect, test } from "vitest";
import { contextOf } from "../../../tests/support/editing";
import { arrangementOf, EMPTY_ARRANGEMENT, withArrangement } from "../../io/arrangement";
import { type Document, layoutOf } from "../../io/document";
import { NO_HISTORY, record, redo, undo } from "../history";
import { applyTransaction } from "./apply";
import { rename } from "./rename";

const call = (name: string, source: string): string => `module "${name}" {\n  source = "${source}"\n}\n`;

test("a rename in a called module is followed in the views of each root, as one step to undo", () => {
  const start = contextOf({
    "main.tf": call("a", "./outer") + call("b", "./other"),
    "live/main.tf": call("c", "../inner"),
    "outer/main.tf": call("in", "../inner"),
    "inner/main.tf": 'resource "a_b" "web" {}\nresource "a_b" "web2" {}\n',
    "other/main.tf": 'resource "a_b" "web" {}\n',
  });
  const hiding = (...ids: string[]) =>
    withArrangement(layoutOf(start.document, ""), "default", { ...EMPTY_ARRANGEMENT, hidden: new Set(ids) });
  const others = ["module.a.module.in.a_b.web2", "module.b.a_b.web"];
  const layouts = new Map([
    ["", hiding('module.a["x.y"].module.in.a_b.web[0]', ...others)],
    ["live", hiding("module.c.a_b.web")],
  ]);
  const document = { ...start.document, layouts };
  const change = rename("a_b.web", "app")({ ...start, document, module: start.project.module("inner") });
  if (change.kind === "refusal") throw new Error(change.reason);
  const hidden = (each: Document): string[] =>
    ["", "live"].flatMap((dir) => [...arrangementOf(layoutOf(each, dir)).hidden]);
  const expected = ['module.a["x.y"].module.in.a_b.app[0]', ...others, "module.c.a_b.app"];

  const next = applyTransaction(document, "inner", change);
  const done = record({ document, history: NO_HISTORY }, next, { label: "", dir: "inner" });
  expect(hidden(done.document)).toEqual(expected);
  expect(undo(done)!.document).toEqual(document);
  expect(hidden(redo(undo(done)!)!.document)).toEqual(expected);
});
