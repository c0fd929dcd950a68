import { expect, test } from "vitest";
import { contentKind } from "./content-kind";

const SCHEMA = '{"format_version":"1.0","provider_schemas":{';

test.each([
  [
    "backup.json",
    '{\n  "version": 4,\n  "terraform_version": "1.9.0",\n  "serial": 3,\n  "lineage": "x"',
    "state",
  ],
  ["terraform.tfstate.backup", "", "state"],
  ["show.json", '{"format_version":"1.0","terraform_version":"1.9.0","values":{', "state"],
  ["out.json", '{"format_version":"1.2","terraform_version":"1.9.0","planned_values":{', "plan"],
  ["plan.txt", "\nTerraform will perform the following actions:\n", "plan"],
  ["README", "# Network", "readme"],
  ["anything", SCHEMA, "schema"],
  ["anything", Buffer.from(`\uFEFF${SCHEMA}`, "utf16le"), "schema"],
  ["anything", "PK\x03\x04", "zip"],
  ["infra.tar.gz", "\x1f", "archive"],
  ["readme.tf", "locals {}", undefined],
  ["tfplan.tf", "locals {}", undefined],
  ["main.tf.json", '{"variable": {"serial": {}, "lineage": {}}}', undefined],
  ["main.tf.json", '{"variable": {"format_version": {}, "terraform_version": {}}}', undefined],
  ["state.tf.json", '{"version": 4, "serial": 3, "lineage": "x"', "state"],
  ["main.tf", "locals {\n  a = <<E\nTerraform will perform the following actions\nE\n}", undefined],
])("%s holding %j", (name, content, expected) => {
  expect(contentKind(name, Buffer.from(content))).toBe(expected);
});
