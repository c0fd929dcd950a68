// Each rename is judged by a real plan against the state that the configuration made before it.
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { toolsMissing } from "../scripts/toolchain/install";
import { run } from "../scripts/toolchain/terraform";
import { textsOf } from "../src/cli/folder/read-project";
import { scanFolder } from "../src/cli/folder/scan";
import { recordMove } from "../src/edit/operations/record-move";
import { rename } from "../src/edit/operations/rename";
import type { EditContext } from "../src/edit/operations/types";
import { contextOf, expectRefusal, perform } from "./support/editing";
import { temporaryFolder, writeTree } from "./support/folder";
import { apply, plannedChanges } from "./support/state";

const work = temporaryFolder({}, afterAll);

function fixture(name: string) {
  return Object.fromEntries(
    textsOf(scanFolder(join(import.meta.dirname, "fixtures/rename", name), { wholeTree: true })),
  );
}

let folders = 0;
async function applied(files: Record<string, string>) {
  const dir = join(work, String(folders++));
  const write = ({ document }: EditContext) => writeTree(dir, Object.fromEntries(document.files));
  write(contextOf(files));
  await apply(dir);
  return {
    dir,
    plan: (context: EditContext) => {
      write(context);
      return plannedChanges(dir);
    },
  };
}

const withMove = (context: EditContext, from: string, to: string) =>
  perform(context, recordMove({ from, block: context.module.byAddress.get(to)! }));

describe.skipIf(toolsMissing())("a real plan", () => {
  test.each([
    ["output-foreach-key", "m", "output.url", "link"],
    ["output-index-member", "m", "output.url", "link"],
    ["escape-arg", "m", "var.a", "b"],
    ["shadowed-tf", "", "var.a", "b"],
  ])("is unchanged by the rename in %s", async (name, dir, address, to) => {
    const { plan } = await applied(fixture(name));
    expect(await plan(perform(contextOf(fixture(name), dir), rename(address, to)))).toEqual({});
  });

  // Before the rename Terraform itself takes the key for the output, and may read `url` too early. So only the result is judged.
  test("leaves an instance key that has the renamed output's name", async () => {
    const { document } = perform(
      contextOf(fixture("output-foreach-same"), "m"),
      rename("output.api", "endpoint"),
    );
    const { dir } = await applied(Object.fromEntries(document.files));
    expect((await run(dir, ["output", "-raw", "o"])).stdout).toBe("1");
  });

  test("forgets what a removed block names, however its module is renamed", async () => {
    const files = fixture("module-removed");
    const { plan } = await applied({
      "main.tf": 'module "m" { source = "./m" }\n',
      "m/main.tf": `${files["m/main.tf"]}resource "terraform_data" "keep" {}\n`,
    });
    const renamed = perform(contextOf(files), rename("module.m", "n"));
    expect(await plan(renamed)).toMatchObject({ "module.m.terraform_data.keep": "remove" });
    const moved = withMove(renamed, "module.m", "module.n");
    expect(await plan(moved)).toEqual({ "module.n.terraform_data.keep": "remove" });
    const again = perform(moved, rename("module.n", "p"));
    expect(await plan(again)).toEqual({ "module.p.terraform_data.keep": "remove" });
    expect(await plan(perform(again, rename("module.p", "m")))).toEqual({
      "module.m.terraform_data.keep": "remove",
    });
  });

  test("follows a rename that the caller's moved and removed blocks reach into", async () => {
    const modules = {
      "m/main.tf": 'module "inner" { source = "../inner" }\n',
      "inner/main.tf": 'resource "terraform_data" "a" {}\n',
    };
    const call = 'module "m" { source = "./m" }\n';
    const { plan } = await applied({
      ...modules,
      "main.tf": `${call}resource "terraform_data" "top" {}\n`,
      "inner/main.tf": 'resource "terraform_data" "keep" {}\n',
    });
    const context = contextOf(
      {
        ...modules,
        "main.tf": `${call}moved {\nfrom = terraform_data.top\nto = module.m.module.inner.terraform_data.a\n}
removed {\nfrom = module.m.module.inner.terraform_data.keep\nlifecycle { destroy = false }\n}\n`,
      },
      "m",
    );
    const renamed = perform(context, rename("module.inner", "core"));
    expect(await plan(renamed)).toEqual({ "module.m.module.inner.terraform_data.keep": "remove" });
    expect(await plan(withMove(renamed, "module.inner", "module.core"))).toEqual({
      "module.m.module.core.terraform_data.keep": "remove",
    });
  });

  test("moves an object from its original address after two renames", async () => {
    const files = { "main.tf": 'resource "terraform_data" "jobs" { count = 2 }\n' };
    const { plan } = await applied(files);
    const renamed = perform(
      perform(contextOf(files), rename("terraform_data.jobs", "wrok")),
      rename("terraform_data.wrok", "work"),
    );
    expect(await plan(renamed)).toMatchObject({ "terraform_data.jobs[0]": "delete" });
    expect(await plan(withMove(renamed, "terraform_data.jobs", "terraform_data.work"))).toEqual({});
  });

  test("and terraform test still pass after renames that its files depend on", async () => {
    const files = {
      "main.tf": `variable "size" {\nvalidation {\ncondition = var.size > 0\nerror_message = "No."\n}\n}
resource "terraform_data" "a" { input = var.size }
output "size" { value = terraform_data.a.output }\n`,
      "terraform.tfvars": "size = 1\n",
      "tests/setup/main.tf": 'output "size" { value = 3 }\n',
      "tests/main.tftest.hcl": `variables { size = 2 }
run "setup" {
  module { source = "./tests/setup" }
  assert {
    condition     = output.size == 3
    error_message = "No."
  }
}
run "first" {
  assert {
    condition     = output.size == 2 && terraform_data.a.input == var.size && run.setup.size == 3
    error_message = "Got \${terraform_data.a.input}."
  }
}
run "second" {
  command = plan
  variables { size = -run.first.size }
  expect_failures = [var.size]
}
`,
    };
    const { dir, plan } = await applied(files);
    const renames = [
      rename("var.size", "nodes"),
      rename("output.size", "total"),
      rename("terraform_data.a", "b", { moved: true }),
    ];
    await plan(renames.reduce(perform, contextOf(files)));
    expect((await run(dir, ["test", "-no-color"])).stdout).toContain("Success! 3 passed");
  });
});

test("a data source can't take the name of one in a check block", () => {
  expectRefusal(
    fixture("check-data"),
    rename("data.local_file.g", "f"),
    /already a data.local_file.f, in check.c/,
  );
});
