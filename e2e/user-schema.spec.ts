import { readFile } from "node:fs/promises";
import { toolsMissing } from "../scripts/toolchain/install";
import { release } from "../scripts/toolchain/releases";
import { providerSchemaFile, validateFiles } from "../scripts/toolchain/terraform";
import { addFromPalette, dropFiles, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

const DOCKER = release("docker");

test("the real docker provider's schema gives a palette, forms and checks, and is remembered", async ({
  page,
}) => {
  test.skip(toolsMissing([DOCKER]), "needs Terraform and the docker provider");
  const schema = await readFile(await providerSchemaFile(DOCKER), "utf8");
  await page.goto("./");
  await expect(page.getByRole("button", { name: "Open a project" })).toBeVisible();
  // As PowerShell's > saves it.
  await dropFiles(page, { "schema.json": Buffer.from(`\uFEFF${schema}`, "utf16le") });
  await expect(page.getByText("Loaded the schema of kreuzwerker/docker.")).toBeVisible();

  await page.reload();
  await addFromPalette(page, "docker_container");
  const inspector = page.getByRole("region", { name: "Inspector" });
  const field = (path: string) => inspector.locator(`[data-path="${path}"]`);
  const fill = async (path: string, text: string) => {
    await field(path).locator("input, textarea").first().fill(text);
    await page.keyboard.press("Tab");
  };
  await expect(field("image")).toContainText("needed");
  await fill("name", "web");
  await fill("image", "nginx:latest");
  await inspector.getByRole("searchbox", { name: "Filter fields" }).fill("internal");
  await fill("ports.0.internal", "80");
  await expect(page.getByRole("button", { name: /No problems/ })).toBeVisible();

  const files = await projectFiles(page);
  expect(Object.values(files).join()).toMatch(/ports \{\s+internal = 80\s+\}/);
  expect((await validateFiles(files, { providers: [DOCKER] })).diagnostics).toEqual([]);

  await page.getByRole("button", { name: "Load a provider schema" }).click();
  await page.getByRole("button", { name: "Remove kreuzwerker/docker" }).click();
  await expect(page.getByText("there is no schema for kreuzwerker/docker")).toBeVisible();
});

test("a schema that was cut short is refused with the cause", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("button", { name: "Load a provider schema" }).click();
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a schema file" }).click();
  const buffer = Buffer.from('{"format_version":"1.0","provider_schemas":{"registry');
  await (await choosing).setFiles({ name: "cut.json", mimeType: "application/json", buffer });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("cut.json is cut short or damaged");
});
