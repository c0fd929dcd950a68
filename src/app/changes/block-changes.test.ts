import { expect, test } from "vitest";
import { contextOf } from "../../../tests/support/editing";
import { inputsOf } from "../../../tests/support/preview";
import { comparePreviews } from "../../terraform/changes/compare";
import { blockChangesOf } from "./block-changes";

const project = (count: number, root: string, inner: string) =>
  contextOf({
    "main.tf": `resource "terraform_data" "many" { count = ${count} }\nmodule "kept" { source = "./m" }\n${root}`,
    "m/main.tf": `resource "terraform_data" "stays" {}\n${inner}`,
  });

test("a card sums its instances up, and a ghost stands for the outermost block that is gone", () => {
  const before = project(3, 'module "gone" { source = "./m" }\n', 'resource "terraform_data" "old" {}\n');
  const after = project(2, 'resource "terraform_data" "new" {}\n', "");
  const { marks, ghosts } = blockChangesOf(
    comparePreviews(inputsOf(before), inputsOf(after)),
    after.project,
    "",
  );
  expect(marks.get("terraform_data.many")).toMatchObject({ status: "replace", label: "1 to destroy" });
  expect(marks.get("terraform_data.new")).toMatchObject({ status: "create", label: "created" });
  expect(
    ["terraform_data.many[0]", "module.kept.terraform_data.stays"].filter((each) => marks.has(each)),
  ).toEqual([]);
  expect(ghosts).toMatchObject([
    { module: "", address: "module.gone", status: "delete", label: "2 to destroy" },
    { module: "module.kept", address: "terraform_data.old", label: "destroyed" },
  ]);
});
