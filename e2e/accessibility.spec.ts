import { expectNoSeriousViolation } from "./support/axe";
import { addFromPalette } from "./support/project";
import { expect, test } from "./support/test";

test("axe finds no serious violation in either theme", async ({ page }) => {
  test.slow();
  await page.goto("./");
  await expect(page.getByRole("treeitem", { name: "aws_vpc" })).toBeVisible();
  await expectNoSeriousViolation(page, "empty");

  await page.getByRole("button", { name: /^AWS virtual machine/ }).click();
  await expect(page.getByRole("tab", { name: "Architecture" })).toHaveAttribute("aria-selected", "true");
  await page.getByRole("tab", { name: "Blocks" }).click();
  await addFromPalette(page, "aws_lambda_function");
  await page.getByRole("button", { name: /^Problems: [1-9]/ }).click();
  await page.getByRole("searchbox", { name: "Search resources" }).fill("opsworks app");
  await expect(page.getByRole("searchbox", { name: "Filter fields" })).toBeVisible();
  await expectNoSeriousViolation(page, "a form with problems");

  await page.getByRole("tab", { name: "main.tf" }).click();
  await expect(page.locator(".view-lines")).toContainText("resource");
  await expectNoSeriousViolation(page, "code");

  await page.keyboard.press("Control+k");
  await expect(page.getByRole("dialog", { name: "Command palette" })).toBeVisible();
  await expectNoSeriousViolation(page, "command palette");
});
