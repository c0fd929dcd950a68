import { runProcess } from "../scripts/toolchain/process";
import { PROGRAM } from "../tests/support/groundplan";
import { node } from "./support/project";
import { test } from "./support/served";
import { expect } from "./support/test";

test("problems in called modules are the command line's, mark the call, open, and hold up an export", async ({
  page,
  serve,
}) => {
  const folder = await serve({
    "main.tf": `module "app" { source = "./app" }
module "gone" { source = "./gone" }
variable "size" {
  validation {
    condition     = var.size > 1
    error_message = "Too small."
  }
}
`,
    "terraform.tfvars": "size = 1\n",
    "extra.tf.json": '\uFEFF{"locals":{"a":1}}\n',
    "app/main.tf": 'module "names" { source = "../names" }\nlocals {\n  a = local.b\n  b = local.a\n}\n',
    "names/main.tf": 'resource "random_pet" "a" {\n  lenght = 2\n}\n',
  });
  const { stdout } = await runProcess(process.execPath, [PROGRAM, "validate", folder.dir, "--json"]);
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({ error_count: 4, warning_count: 1 });
  await page.getByRole("button", { name: "Problems: 4 errors, 1 warning" }).click();
  const problems = page.getByRole("region", { name: "Problems", exact: true });
  for (const { detail } of report.diagnostics) await expect(problems).toContainText(detail);

  await expect(node(page, "module.app").getByRole("img", { name: "2 errors" })).toBeVisible();
  await node(page, "module.app").click();
  await expect(page.getByRole("region", { name: "Inspector" })).toContainText("has 2 errors inside");

  await page.getByRole("button", { name: "Export", exact: true }).click();
  await page.getByRole("menuitem", { name: "Terraform (HCL)" }).click();
  await expect(page.getByRole("region", { name: "Errors" })).toContainText("names/main.tf:2");
  await expect(page.getByRole("region", { name: "Invalid inputs" })).toContainText("Too small.");
  await page.getByRole("button", { name: "Cancel" }).click();

  await problems.getByRole("button", { name: /module\.app\.module\.names\.random_pet\.a/ }).click();
  await expect(node(page, "random_pet.a")).toBeVisible();
  await problems.getByRole("button", { name: "Remove the mark" }).click();
  await expect(node(page, "module.app")).toBeVisible();
  await problems.getByRole("button", { name: "Change to length" }).click();
  await expect(node(page, "random_pet.a")).toBeVisible();
  await expect(page.getByRole("button", { name: "Problems: 2 errors, 1 warning" })).toBeVisible();
});
