import { download, node, openProject } from "./support/project";
import { expect, test } from "./support/test";

const PET = 'resource "random_pet" "a" {\n  length = 2 # words\n}\n';

test("each format downloads at once when there is nothing to report", async ({ page }) => {
  await openProject(page, { "main.tf": PET });
  for (const item of ["Terraform (HCL)", "CDKTF (TypeScript)", "CDK Terrain (TypeScript)"]) {
    await page.getByRole("button", { name: "Export", exact: true }).click();
    await expect(page.getByRole("menu")).toContainText("CDK Terrain is the fork that is maintained");
    const started = page.waitForEvent("download");
    await page.getByRole("menuitem", { name: item }).click();
    expect((await started).suggestedFilename()).toMatch(/\.zip$/);
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
});

test("both exports hold a half-typed field and the files that the module reads", async ({ page }) => {
  await openProject(page, {
    "main.tf": `${PET}\noutput "b" {\n  value = file("note.txt")\n}\n`,
    "note.txt": "hello",
  });
  await node(page, "random_pet.a").click();
  await page.locator('[data-path="length"]').getByLabel("length", { exact: true }).fill("5");
  const typescript = await download(page, "CDKTF (TypeScript)");
  expect(typescript["main.ts"]).toContain("length: 5, // words");
  expect(typescript["files/note.txt"]).toBe("hello");
  expect(await download(page, "Terraform (HCL)")).toMatchObject({
    "main.tf": expect.stringContaining("length = 5 # words"),
    "note.txt": "hello",
  });
});

test("errors and what can't be carried over are listed first, and the user may go on", async ({ page }) => {
  await openProject(page, { "main.tf": 'resource "random_id" "a" {\n  prefix = path.cwd\n}\n' });
  const dialog = page.getByRole("dialog", { name: "Before you download" });
  const open = async () => {
    await page.getByRole("button", { name: "Export", exact: true }).click();
    await page.getByRole("menuitem", { name: "CDKTF (TypeScript)" }).click();
  };
  await open();
  await expect(dialog.getByRole("region", { name: "Errors" })).toContainText(/byte_length.*main\.tf:1/);
  await expect(dialog.getByRole("region", { name: "Not carried over" })).toContainText(
    /path\.cwd.*main\.tf:2/,
  );
  await dialog.getByRole("button", { name: /byte_length/ }).click();
  await expect(dialog).toHaveCount(0);
  await expect(page.getByRole("region", { name: "Inspector" })).toContainText("random_id");

  await open();
  const started = page.waitForEvent("download");
  await dialog.getByRole("button", { name: "Download anyway" }).click();
  expect((await started).suggestedFilename()).toMatch(/-cdktf\.zip$/);
});

test("a warning alone is said, and doesn't hold the download up", async ({ page }) => {
  await openProject(page, {
    "main.tf": 'resource "local_file" "a" {\n  filename = "a"\n  content  = ""\n}\n',
  });
  expect((await download(page, "CDKTF (TypeScript)"))["README.md"]).toContain("## Warnings");
  await expect(page.getByText("local_file.a now writes its file")).toBeVisible();
});
