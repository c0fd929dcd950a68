import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { compareExpressions, generateExpressions } from "../scripts/conformance/validate/expressions";
import { compareFolders } from "../scripts/conformance/validate/folders";
import { judgeAlone } from "../scripts/conformance/validate/isolate";
import { compareTypos } from "../scripts/conformance/validate/typos";
import { compareUnknownValues } from "../scripts/conformance/validate/unknown-values";
import { contextFor } from "../scripts/sweep/corpus";
import { toolsMissing } from "../scripts/toolchain/install";
import { runProcess } from "../scripts/toolchain/process";
import { run } from "../scripts/toolchain/terraform";
import { FUNCTION_NAMES } from "../src/terraform/functions/names";
import { locatePath } from "../src/terraform/locate";
import { openProject } from "../src/terraform/project";
import { type Tree, temporaryFolder } from "./support/folder";
import { PROGRAM } from "./support/groundplan";

const PROJECTS = fileURLToPath(new URL("fixtures/projects", import.meta.url));

function validate(tree: Tree, ...options: string[]) {
  return runProcess(process.execPath, [
    PROGRAM,
    "validate",
    temporaryFolder(tree, onTestFinished),
    ...options,
  ]);
}

describe("groundplan validate", () => {
  test("shows the source line, keeps secrets out, and says what it didn't check", async () => {
    const { status, stdout } = await validate({
      "main.tf":
        '\uFEFFresource "random_pet" "a" {\r\n\tlenght = 2\r\n}\r\nresource "incus_instance" "a" { password = "hunter2" }\r\n',
    });
    expect(status).toBe(1);
    expect(stdout.split("\n")).toEqual([
      "Error: Unsupported argument",
      "  main.tf:2:2",
      "   2 |  lenght = 2",
      "     |  ^^^^^^",
      '  random_pet has no argument "lenght". Did you mean length?',
      "",
      "Warning: Secret written in the configuration",
      "  main.tf:4:44",
      '   4 | resource "incus_instance" "a" { password = ********* }',
      "     |                                            ^^^^^^^^^",
      '  "password" is a secret, and anyone who can read this file can see it.',
      "",
      "Not checked: 1 block of the provider hashicorp/incus. Pass its schema with --schema FILE.",
      "Found 1 error and 1 warning in what was checked.",
      "",
    ]);
  });

  test("a secret stays out of another finding's excerpt too", async () => {
    const { stdout } = await validate({ "main.tf": 'resource "random_pet" "a" { password = "hunter2" }\n' });
    expect(stdout).toMatch(/Unsupported argument[^]*Secret written/);
    expect(stdout).not.toContain("hunter2");
  });

  test("--json reports on local modules too, and on each cycle once", async () => {
    const { stdout } = await validate(
      {
        "main.tf":
          'module "a" { source = "./a" }\nmodule "b" { source = "./b" }\nmodule "c" { source = "x/y/z" }\n',
        "a/main.tf": 'locals {\n  a = local.b\n  b = local.a\n}\nmodule "d" { source = "x/y/z" }\n',
      },
      "--json",
    );
    expect(JSON.parse(stdout)).toMatchObject({
      valid: false,
      error_count: 2,
      warning_count: 0,
      diagnostics: [
        {
          severity: "error",
          code: "module/missing-directory",
          summary: "Unreadable module directory",
          range: { filename: "main.tf", start: { line: 2 } },
        },
        {
          severity: "error",
          code: "reference/cycle",
          summary: "Cycle",
          range: { filename: "a/main.tf", start: { line: 2, column: 7 } },
        },
      ],
      not_checked: [
        { source: "./b" },
        { kind: "module", source: "x/y/z", addresses: ["module.c", "module.a.module.d"] },
      ],
    });
  });

  test("names a file that it can't read, and not the errors that follow from it", async () => {
    const { status, stdout } = await validate({
      "main.tf": 'output "a" { value = var.a }',
      "variables.tf": Buffer.from('\uFEFFvariable "a" {}', "utf16le"),
      "prod.tfvars": Buffer.from("\uFEFFa = 1", "utf16le"),
    });
    expect(status).toBe(1);
    expect(stdout).toMatch(/UTF-16[^]*Found 1 error and 1 warning\./);
  });

  test("warns of a file that CR line ends turn into one comment", async () => {
    const { stdout } = await validate({ "main.tf": '# Network\routput "a" { value = var.a }\r' });
    expect(stdout).toMatch(/Warning: Unusual encoding[^]*has CR line ends/);
  });

  test("passes with warnings, and refuses a folder without Terraform", async () => {
    expect(await validate({ "main.tf": "", "a.tfvars": "a = 1" })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/1 warning/),
    });
    expect(await validate({ "README.md": "" })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no Terraform files/),
    });
  });
});

describe.skipIf(toolsMissing())("against Terraform", () => {
  test("generated expressions have the values of terraform console", async () => {
    const { valued, known, rejected, caught, disagreements } = await compareExpressions(
      generateExpressions(1, 1500),
    );
    expect(disagreements).toEqual([]);
    expect(valued).toBeGreaterThan(500);
    expect(known / valued).toBeGreaterThan(0.95);
    expect(caught / rejected).toBeGreaterThan(0.9);
  });

  test("an expression over unknown values is an error only if it is one for terraform validate", async () => {
    const { rejected, caught, falseErrors } = await compareUnknownValues(1, 400);
    expect(falseErrors).toEqual([]);
    expect(caught / rejected).toBeGreaterThan(0.7);
  });

  test("the parser rejects the same typos", async () => {
    const { rejected, disagreements } = await compareTypos(1, 1000, [PROJECTS]);
    expect(disagreements).toEqual([]);
    expect(rejected).toBeGreaterThan(200);
  });

  test("valid projects have no errors, and Terraform confirms those of a faulty one", async () => {
    const text = `variable "a" { type = "string" }
module "m" {
  source = "needs/a/download"
  input  = concat(module.n.list, [var.b])
}
module "n" { source = "needs/a/download" }
`;
    const faulty = temporaryFolder({ "main.tf": text }, onTestFinished);
    const figures = await compareFolders([PROJECTS, faulty]);
    expect(figures.folders).toBeGreaterThan(readdirSync(PROJECTS).length);
    expect(figures.errors).toMatchObject([
      { place: "main.tf:1", confirmed: "in place" },
      { place: "main.tf:4", confirmed: "alone", theirs: "Reference to undeclared input variable" },
    ]);
  });

  test("a false error is not confirmed", async () => {
    const project = openProject(new Map([["main.tf", 'variable "a" {}\noutput "a" { value = var.a }\n']]));
    const module = project.module("");
    const block = module.byAddress.get("output.a")!;
    const place = locatePath(module, block, ["value"]);
    const error = { severity: "error", summary: "", detail: "", blockId: block.id, ...place } as const;
    expect(await judgeAlone(await contextFor({ project, module }), [error], error)).toBeUndefined();
  });

  test("the function names are those of Terraform and OpenTofu", async () => {
    const names = new Set<string>();
    for (const program of ["terraform", "tofu"] as const) {
      const { stdout } = await run(PROJECTS, ["metadata", "functions", "-json"], { program });
      for (const name of Object.keys(JSON.parse(stdout).function_signatures))
        names.add(name.replace("core::", ""));
    }
    expect(names).toEqual(FUNCTION_NAMES);
  });
});
