import type { Page, Route } from "@playwright/test";
import { node, openProject, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

async function command(page: Page, title: string) {
  await page.keyboard.press("Control+k");
  await page.getByRole("searchbox", { name: "Search commands" }).fill(title);
  await page.keyboard.press("Enter");
}

test("a template fills the empty project, has no problems, and can be undone", async ({ page }) => {
  await page.goto("./");
  const template = page.getByRole("button", { name: /^Azure web service/ });
  await expect
    .poll(() => template.locator("img").evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBeGreaterThan(0);
  await template.dblclick();
  await expect(page.getByRole("tab", { name: "Architecture" })).toHaveAttribute("aria-selected", "true");
  await expect(node(page, "azurerm_virtual_network.main")).toBeVisible();
  await expect(page.getByRole("button", { name: "Problems: No problems" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Project: Azure web service" })).toBeVisible();
  // A second project, from the second click, would have nothing to undo.
  await page.keyboard.press("Control+z");
  await expect(template).toBeVisible();
});

test("commands switch the theme and the panes, and list the keys", async ({ page }) => {
  await page.goto("./");
  const palette = page.getByRole("region", { name: "Palette" });
  await expect(palette).toBeVisible();
  await command(page, "dark");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.reload();
  await expect(palette).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");

  await page.keyboard.press("Control+b");
  await expect(palette).toBeHidden();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Find in project");
  await page.keyboard.press("Escape");
  await page.keyboard.press("/");
  await expect(page.getByRole("searchbox", { name: "Search resources" })).toBeFocused();
});

test("a pane that fails leaves the others working and the files downloadable", async ({ page }) => {
  const files = { "main.tf": 'resource "terraform_data" "a" {}\n' };
  await page.route("**/CodeEditor-*.js", (route) => route.abort());
  await openProject(page, files);
  await page.getByRole("tab", { name: "main.tf" }).click();
  await expect(page.getByText("The code editor stopped working")).toBeVisible();
  await expect(page.getByRole("button", { name: "Download the files" })).toBeVisible();
  await node(page, "terraform_data.a").click();
  await expect(page.getByRole("searchbox", { name: "Filter fields" })).toBeVisible();
  expect(await projectFiles(page)).toMatchObject(files);
});

test("a dialog that fails closes, and leaves the page working", async ({ page }) => {
  await page.route("**/StorageDialogs-*.js", (route) => route.abort());
  await openProject(page, { "main.tf": 'resource "terraform_data" "a" {}\n' });
  await page.keyboard.press("Control+o");
  await expect(page.getByRole("alert").filter({ hasText: "your files are unharmed" })).toBeVisible();
  await expect(node(page, "terraform_data.a")).toBeVisible();
});

test("keys typed while the commands are still loading don't reach the page behind", async ({ page }) => {
  const held = new Promise<Route>((resolve) => void page.route("**/OverlayDialog-*.js", resolve));
  await page.goto("./");
  const search = page.getByRole("searchbox", { name: "Search resources" });
  await search.press("Control+k");
  const request = await held;
  await page.keyboard.type("vpc");
  await expect(search).toHaveValue("");
  await request.continue();
  await expect(page.getByRole("searchbox", { name: "Search commands" })).toBeFocused();
});
