import { expect, test } from "vitest";
import { withSchemas } from "../../tests/support/editing";
import { invalidInputsIn } from "../codegen/problems";
import { checkConfiguration, diagnosticsInside } from "./check-configuration";

async function check(files, dir = "", disk = {}) {
  const { project, module: root, schemas } = await withSchemas(files, dir);
  const { diagnostics } = checkConfiguration({ project, root, schemas, ...disk });
  const lines = diagnostics.map(({ severity, code, file }) => `${severity} ${code} ${file}`);
  return { project, root, diagnostics, lines };
}

const call = (name: string, source: string) => `module "${name}" { source = "${source}" }\n`;

test("problems at any depth are the root's, and each call knows those below it", async () => {
  const { project, root, diagnostics, lines } = await check({
    "main.tf": call("a", "./a") + call("again", "./a") + call("clean", "./clean"),
    "a/main.tf": call("b", "../b"),
    "b/main.tf": "locals {\n",
    "clean/main.tf": "",
    "uncalled/main.tf": "locals {\n",
  });
  expect(lines).toEqual(["error file/syntax b/main.tf"]);
  expect(root.blocks.map((block) => diagnosticsInside(project, block, diagnostics).length)).toEqual([
    1, 1, 0,
  ]);
});

test("a root has the same problems whether it is opened alone or inside its repository", async () => {
  const root = `terraform {\nrequired_providers {\naws = "= 6.46.0"\n}\n}\n${call("a", "../../shared")}output "a" { value = sensitive(1) }\n`;
  const shared = 'resource "aws_eip" "a" { vpc = true }\n';
  const alone = await check({ "main.tf": root, "../../shared/main.tf": shared });
  const inside = await check(
    { "envs/prod/main.tf": root, "shared/main.tf": shared, "example/main.tf": call("a", "../envs/prod") },
    "envs/prod",
  );
  expect(alone.lines).toEqual([
    "error output/sensitive main.tf",
    "error argument/unsupported ../../shared/main.tf",
  ]);
  expect(inside.diagnostics.map(({ detail }) => detail)).toEqual(
    alone.diagnostics.map(({ detail }) => detail),
  );
});

test("an installed module shows its errors alone, without fixes", async () => {
  const { diagnostics } = await check({
    "main.tf": call("a", "x/y/z"),
    ".terraform/modules/modules.json":
      '{"Modules":[{"Key":"a","Source":"x/y/z","Dir":".terraform/modules/a"}]}',
    ".terraform/modules/a/main.tf": 'locals {\n  password = "hunter2"\n  a = var.nope\n}\n',
  });
  expect(diagnostics).toMatchObject([{ code: "reference/undeclared", fixes: undefined }]);
});

test("only this root's unreadable files and missing folders count", async () => {
  const unreadable = ["a/wide.tf", "other/wide.tf", "a/terraform.tfvars", "prod.tfvars", "groundplan.json"];
  const { lines } = await check(
    {
      "main.tf": call("a", "./a") + call("b", "./b") + call("c", "../c"),
      "a/main.tf": "locals { a = var.a }",
    },
    "",
    { unreadable: unreadable.map((path) => ({ path, reason: "" })), missingDirs: ["b"] },
  );
  expect(lines).toEqual([
    "error file/unreadable a/wide.tf",
    "warning file/unreadable prod.tfvars",
    "error module/missing-directory main.tf",
  ]);
});

test("an export is told of inputs that a plan would refuse", async () => {
  const { project, diagnostics } = await check({
    "main.tf": 'variable "a" {\nvalidation {\ncondition = var.a > 1\nerror_message = "Too few."\n}\n}\n',
    "terraform.tfvars": "a = 1\nb = 1\n",
  });
  expect(invalidInputsIn(project, diagnostics)).toMatchObject([
    { file: "terraform.tfvars", line: 1, message: expect.stringContaining("Too few.") },
  ]);
});
