import { expect, test } from "vitest";
import { contextOf, expectEdit, expectRefusal, perform } from "../../../tests/support/editing";
import { rename } from "./rename";

test.each([
  ["", 'module.m["url"].url', 'module.m["link"].url'],
  ["", "module.m[*].url", "module.m[*].link"],
  ["count = 2", "module.m[0].url.url", "module.m[0].link.url"],
  ["count = 2", "module.m.*.url", "module.m.*.link"],
  ["for_each = {}", "module.m.url.url", "module.m.url.link"],
  ["for_each = {}", 'module.m["url"]["url"]', 'module.m["url"]["link"]'],
])("an output is told from an instance key and from its own members: %s %s", (repetition, before, after) => {
  const caller = (read: string) => `module "m" {\nsource = "./m"\n${repetition}\n}\nlocals { a = ${read} }\n`;
  const context = contextOf({ "main.tf": caller(before), "m/main.tf": 'output "url" {}\n' }, "m");
  expect(perform(context, rename("output.url", "link")).document.files.get("main.tf")).toBe(caller(after));
});

test.each([
  [
    { "main.tf": 'module "m" { source = "./m" }\nlocals { a = module.m[var.name] }\n' },
    /as a whole in local.a/,
  ],
  [
    { "other/main.tf": "locals { a = data.terraform_remote_state.m.outputs.url }\n" },
    /remote state.* other\/main.tf/,
  ],
  [{ "m/a.tftest.hcl": 'run "a" { b = output.url\n' }, /Check m\/a.tftest.hcl/],
  [
    { "main.tf": 'module "m" { source = "./m" }\n', "a.tftest.hcl": 'run "a" { b = module.m.url }\n' },
    /Check a.tftest.hcl/,
  ],
])("a place that may keep the old name is named (%#)", (files, notice) => {
  const context = contextOf({ ...files, "m/main.tf": 'output "url" {}\n' }, "m");
  expect(rename("output.url", "link")(context)).toMatchObject({ notice: expect.stringMatching(notice) });
});

test("a .tofu file and the .tf file that it hides each get the rename and the moved block", () => {
  const before = 'resource "a_b" "x" {}\n';
  const after = 'resource "a_b" "y" {}\n\nmoved {\n  from = a_b.x\n  to   = a_b.y\n}\n';
  expectEdit({ "a.tf": before, "a.tofu": before }, rename("a_b.x", "y", { moved: true }), {
    "a.tf": after,
    "a.tofu": after,
  });
  expectRefusal(
    { "a.tf": before + before.replace("x", "y"), "a.tofu": before },
    rename("a_b.x", "y"),
    /\.tf files.*already/,
  );
});
