// Each exported stack is planned against the state that its HCL made, and must plan what the HCL would.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { build } from "../scripts/conformance/cdktf/typescript";
import { toolsMissing } from "../scripts/toolchain/install";
import { exportFolder } from "../src/cli/export";
import { exported } from "./support/export";
import { temporaryFolder, writeTree } from "./support/folder";
import { apply, plannedChanges } from "./support/state";

const work = temporaryFolder({}, afterAll);

interface Case {
  /** Without them, the case is a fixture. */
  files?: Record<string, string>;
  program?: "tofu";
  args?: string[];
  /** What the export must say. */
  says?: RegExp;
}

const CASES: Record<string, Case> = {
  "override-lifecycle": { args: ["-var=v=2"] },
  "override-type": { says: /converted by a type that an override file replaces/ },
  "json-source": {},
  "dynamic-source": { says: /Warning: The source of module.m depends on a variable. Only .\/m was copied/ },
  "source-from-local": {},
  "tofu-backend-var": { program: "tofu" },
  "ignore-all": {
    args: ["-var=v=2"],
    files: {
      "main.tf": `variable "v" { default = 1 }
        variable "names" {\ntype = list(string)\ndefault = ["a"]\n}
        resource "terraform_data" "a" {\ninput = var.names\ntriggers_replace = var.v\nlifecycle { ignore_changes = all }\n}`,
      "override.tf": `variable "names" { type = set(string) }
        resource "terraform_data" "a" {\nlifecycle { ignore_changes = [input] }\n}`,
    },
  },
  "computed-source-above": {
    files: {
      "main.tf": `locals {\nmodules = "../shared"\nname = "b"\n}
        module "a" { source = "\${local.modules}/a" }
        module "b" { source = "../shared/\${local.name}" }`,
      "../shared/a/main.tf": 'resource "terraform_data" "a" { input = file("${path.module}/a.txt") }',
      "../shared/a/a.txt": "text",
      "../shared/b/main.tf": 'resource "terraform_data" "b" {}',
    },
  },
};

describe.skipIf(toolsMissing())("on the state that its HCL made", () => {
  test("an exported stack plans what the HCL does, and says what it must", async () => {
    const exports = [];
    for (const [name, each] of Object.entries(CASES)) {
      const [dir, out] = [join(work, name, "module"), join(work, name, "out")];
      if (each.files) writeTree(dir, each.files);
      else cpSync(join(import.meta.dirname, "fixtures/export-on-state", name), dir, { recursive: true });
      await apply(dir, each.program);
      const { problemLines, warningLines } = await exportFolder({
        dir,
        out,
        to: "cdktf",
        force: false,
        schemaFiles: [],
      });
      expect.soft([...problemLines, ...warningLines].join("\n"), name).toMatch(each.says ?? /^$/);
      exports.push({ ...each, name, dir, out });
    }
    const builds = await build(
      exports.map(({ out }) => out),
      "cdktf",
    );
    for (const [index, each] of exports.entries()) {
      const built = builds[index]!;
      const planned = built.failed ? built.message : await plannedChanges(built.stackDir, each);
      expect.soft(planned, each.name).toEqual(await plannedChanges(each.dir, each));
    }
  });
});

test.each([
  [
    'variable "s" {}\nmodule "m" { source = var.s }\n',
    /source of module.m is computed, and its value is not known/,
  ],
  ['locals { s = "./gone" }\nmodule "m" { source = local.s }\n', /module can't be copied/],
  ['variable "s" {}\nmodule "m" { source = "git::https://example.com/m.git?ref=${var.s}" }\n', /^$/],
  [
    {
      "main.tf.json":
        '{"resource":{"terraform_data":{"a":{"input":{"dynamic":{"x":{"for_each":[],"content":{}}}}}}}}',
    },
    /input of terraform_data.a was read as a nested block/,
  ],
])("an export that can't be faithful says so (%#)", async (files, message) => {
  expect((await exported(files)).problems.map((problem) => problem.message).join()).toMatch(message);
});
