import { expect, test } from "vitest";
import { toolsMissing } from "../scripts/toolchain/install";
import { validateFiles } from "../scripts/toolchain/terraform";
import { addOutputFor, outputsOf } from "../src/ide/form/exported-attributes";
import { expectRefusal, perform, withSchemas } from "./support/editing";

const FILES = {
  "main.tf": `
    ephemeral "random_password" "root" {
      length = 8
    }

    variable "token" {
      sensitive = true
    }

    module "child" {
      source = "./child"
      given  = var.token
    }`,
  "child/main.tf": `
    variable "given" {}

    ephemeral "random_password" "a" {
      length = 8
    }

    resource "random_password" "b" {
      length = 8
    }

    locals {
      url = "db://\${random_password.b.result}"
      parts = { plain = "a", secret = var.given }
    }

    output "url" { value = local.url }
    output "given" { value = var.given }
    output "part" { value = local.parts.plain }
    output "through" { value = local.parts.secret }
    output "length" { value = random_password.b.length }`,
};

const RESULT = { name: "result", description: undefined, sensitive: true };

test("a root module gets no output of an ephemeral value", async () => {
  const operation = addOutputFor("ephemeral.random_password.root", RESULT);
  expectRefusal(await withSchemas(FILES), operation, /is ephemeral/);
});

test.skipIf(toolsMissing())("outputs are marked ephemeral and sensitive as Terraform needs", async () => {
  const child = perform(
    await withSchemas(FILES, "child"),
    addOutputFor("ephemeral.random_password.a", RESULT),
  );
  const root = await withSchemas(Object.fromEntries(child.document.files));
  const [ephemeral, ...others] = outputsOf(child.module).toSorted((a, b) => a.name.localeCompare(b.name));
  expectRefusal(root, addOutputFor("module.child", ephemeral), /a_result is ephemeral/);

  const { document, module } = others
    .map((output) => addOutputFor("module.child", output))
    .reduce(perform, root);
  expect(outputsOf(module).map(({ name, sensitive }) => [name, sensitive])).toEqual([
    ["child_given", true],
    ["child_length", false],
    ["child_part", false],
    ["child_through", true],
    ["child_url", true],
  ]);
  expect((await validateFiles(document.files)).diagnostics).toEqual([]);
});
