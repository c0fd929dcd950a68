import { findInProject } from "./support/canvas";
import { dropFiles, node, openProject } from "./support/project";
import { expect, test } from "./support/test";

test("a toast's Undo works over a dialog, and a toast goes when what it reports is over", async ({
  page,
}) => {
  await openProject(page, { "main.tf": 'resource "terraform_data" "a" {}\n' });
  const notices = page.getByRole("region", { name: "Notices" });
  // A toast also goes with time, which must not pass for the reason.
  const expectGone = () => expect(notices).toBeEmpty({ timeout: 3000 });
  await findInProject(page, "terraform_data.a");
  await page.getByRole("searchbox", { name: "Filter fields" }).fill("output");
  const makeOutput = async () => {
    await page.getByRole("button", { name: "Make an output of output" }).press("Enter");
    await expect(notices).toContainText("Added output.a_output");
  };

  await makeOutput();
  await page.keyboard.press("Control+k");
  await expect(page.getByRole("dialog", { name: "Command palette" })).toBeVisible();
  await notices.getByRole("button", { name: "Undo" }).click({ timeout: 5000 });
  await expect(node(page, "output.a_output")).toHaveCount(0);
  await page.getByRole("searchbox", { name: "Search commands" }).press("Escape");

  await makeOutput();
  await page.keyboard.press("Control+z");
  await expectGone();

  await dropFiles(page, { "broken.zip": "PK\u0003\u0004 cut short" });
  await expect(notices.getByRole("alert")).toBeVisible();
  await dropFiles(page, { "main.tf": 'resource "terraform_data" "b" {}\n' });
  await expectGone();
});
