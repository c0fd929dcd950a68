import { expect, test } from "vitest";
import { openProject } from "../project";
import { cyclesOf } from "./cycles";

/** The cycles after each of a series of edits, each of which keeps the same blocks. */
function cyclesAfterEach(versions) {
  let project;
  return versions.map((files) => {
    project = openProject(new Map(Object.entries(files)), project);
    return cyclesOf(project, project.module("")).map((cycle) => cycle.map(({ name }) => name).sort());
  });
}

test("an edit of a value can make a cycle, and end it", () => {
  const version = (a) => ({ "main.tf": `locals {\n  a = ${a}\n}\nlocals {\n  b = local.a\n}\n` });
  const values = ["1", "2", "local.b", "[local.b]", "3", "local.b"];
  const cycle = [["a", "b"]];
  expect(cyclesAfterEach(values.map(version))).toEqual([[], [], cycle, cycle, [], cycle]);
});

test("an edit inside a called module can make a cycle in its caller", () => {
  const version = (value) => ({
    "main.tf": 'module "m" {\n  source = "./m"\n  in     = local.a\n}\nlocals {\n  a = module.m.out\n}\n',
    "m/main.tf": `variable "in" {}\noutput "out" {\n  value = ${value}\n}\n`,
  });
  expect(cyclesAfterEach(["1", "var.in"].map(version))).toEqual([[], [["a", "m"]]]);
});
