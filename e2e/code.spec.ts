import type { Page } from "@playwright/test";
import { node, openProject, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

const code = (page: Page) => page.locator(".view-lines");
const field = (page: Page, name: string) =>
  page.locator(`[data-path="${name}"]`).getByLabel(name, { exact: true });

async function openCode(page: Page, tab: string) {
  await page.getByRole("tab", { name: tab }).click();
  await expect(code(page)).not.toBeEmpty();
}

const clickWord = (page: Page, word: string) =>
  code(page)
    .getByText(word, { exact: true })
    .first()
    .click({ position: { x: 8, y: 5 } });

test("code and forms edit one text under one history, and keep its line ends and byte-order mark", async ({
  page,
}) => {
  const original = '\uFEFF# é\nresource "aws_vpc" "a" {\r\n  cidr_block = "10.0.0.0/16"\r\n}\n';
  await openProject(page, { "main.tf": original });
  await openCode(page, "main.tf");
  await clickWord(page, "cidr_block");
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText('instance_tenancy = "default"');
  await expect(field(page, "instance_tenancy")).toHaveValue("default");
  const typed = original.replace('16"\r\n', '16"\r\n  instance_tenancy = "default"\r\n');

  await field(page, "cidr_block").fill("10.9.0.0/16");
  await expect(code(page)).toContainText("10.9.0.0/16");
  await clickWord(page, "resource");
  await page.keyboard.press("Control+z");
  expect(await projectFiles(page)).toMatchObject({ "main.tf": typed });

  const undo = page.getByRole("button", { name: "Undo" });
  while (await undo.isEnabled()) await undo.click();
  await expect(code(page)).not.toContainText("instance_tenancy");
  expect(await projectFiles(page)).toMatchObject({ "main.tf": original });

  // The pane was left open, so it comes back open.
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await page.reload();
  await expect(code(page)).toContainText("10.0.0.0/16");
});

test("the editor completes, describes, follows and renames", async ({ page }) => {
  await openProject(page, {
    "main.tf": 'resource "aws_subnet" "a" {\n  vpc_id = aws_vpc.core.id\n}\n',
    "network.tf": '# The network\nresource "aws_vpc" "core" {}\n',
  });
  await openCode(page, "main.tf");
  await expect(page.getByRole("button", { name: "Problems: No problems" })).toBeVisible();
  // The arrival of the font or the colours closes a hover.
  await expect(async () => {
    await page.mouse.move(0, 0);
    await code(page)
      .getByText("vpc_id")
      .hover({ position: { x: 30, y: 5 } });
    await expect(page.locator(".monaco-hover").first()).toContainText("string, required", { timeout: 3000 });
  }).toPass();

  await clickWord(page, "vpc_id");
  await page.keyboard.press("End");
  await page.keyboard.type("\nmap_public");
  await expect(page.locator(".suggest-widget")).toContainText("map_public_ip_on_launch");
  await page.keyboard.press("Tab");
  await expect(page.locator(".suggest-widget")).toContainText("true");
  await page.keyboard.press("Tab");

  await clickWord(page, "core");
  await page.keyboard.press("F12");
  await expect(page.getByRole("tab", { name: "network.tf" })).toHaveAttribute("aria-selected", "true");
  await expect(code(page)).toContainText("# The network");
  await page.keyboard.press("F2");
  await page.locator(".rename-input").fill("shared");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Add a moved block" })).toBeVisible();
  expect(await projectFiles(page)).toMatchObject({
    "main.tf":
      'resource "aws_subnet" "a" {\n  vpc_id = aws_vpc.shared.id\n  map_public_ip_on_launch = true\n}\n',
    "network.tf": '# The network\nresource "aws_vpc" "shared" {}\n',
  });
});

test("problems are marked, lead to their place and can be fixed in one click", async ({ page }) => {
  await openProject(page, {
    "main.tf": 'resource "aws_subnet" "a" {\n  vpc_id = var.network\n}\n',
    "other.tf": 'resource "aws_eip" "b" {\n  domain = \n}\n',
    "third.tf": 'resource "pagerduty_team" "c" {}\n',
  });
  const problems = page.getByRole("button", { name: /^Problems/ });
  const list = page.getByRole("region", { name: "Problems", exact: true });
  await problems.click();
  await list.getByRole("button", { name: /other\.tf:2/ }).click();
  await expect(page.getByRole("textbox", { name: "Code" })).toBeFocused();
  await expect(page.locator(".squiggly-error")).toBeAttached();
  await page.keyboard.insertText('"vpc"');
  await expect(page.locator(".squiggly-error")).toHaveCount(0);

  await page.keyboard.press("Control+Shift+M");
  await expect(list.getByRole("listitem")).toHaveCount(1);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(field(page, "vpc_id")).toBeFocused();
  await list.getByRole("button", { name: /^Declare/ }).click();
  await expect(problems).toHaveAccessibleName("Problems: Some not checked");
  await expect(list).toContainText("pagerduty");
});

test("Ctrl+. offers the fixes of the problem at the cursor, and Shift+Alt+F formats", async ({ page }) => {
  const text = 'resource "aws_vpc" "a" {\n  instance_tenancy   = "defualt"\n}\n';
  await openProject(page, { "main.tf": text });
  await openCode(page, "main.tf");
  await expect(page.locator(".squiggly-error")).toBeAttached();
  await clickWord(page, "instance_tenancy");
  await page.keyboard.press("End");
  await page.keyboard.press("Control+.");
  await expect(page.getByRole("option", { name: "Change to default" })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page.locator(".squiggly-error")).toHaveCount(0);
  await expect(page.getByRole("textbox", { name: "Code" })).toBeFocused();
  await page.keyboard.press("Shift+Alt+F");
  expect(await projectFiles(page)).toMatchObject({ "main.tf": text.replace('  = "defualt', '= "default') });
});

test("selecting a card shows its code; JSON and the TypeScript preview are read-only", async ({ page }) => {
  const json = '{ "resource": { "terraform_data": { "b": { "input": "x" } } } }\n';
  await openProject(page, { "main.tf": 'resource "terraform_data" "a" {}\n', "extra.tf.json": json });
  await openCode(page, "main.tf");
  await node(page, "terraform_data.b").click();
  await expect(code(page)).toContainText('"input"');
  await code(page).click();
  await page.keyboard.type("zz");
  await expect(code(page)).not.toContainText("zz");

  await openCode(page, "TypeScript");
  await expect(code(page)).toContainText("import");
  await code(page).click();
  await page.keyboard.type("zz");
  await expect(code(page)).not.toContainText("zz");
  expect(await projectFiles(page)).toMatchObject({ "extra.tf.json": json });
});
