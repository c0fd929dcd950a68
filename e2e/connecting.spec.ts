import type { Page } from "@playwright/test";
import { node, openProject, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

const MAIN = `resource "aws_security_group" "web" {}

resource "aws_instance" "web" {
  vpc_security_group_ids = [aws_security_group.web.id]
}

resource "aws_launch_template" "app" {}

resource "aws_iam_role" "app" {}
`;

async function connect(page: Page, from: string, to: string) {
  await node(page, from).click();
  await page.keyboard.press("c");
  await page.getByRole("searchbox", { name: "Connect to" }).fill(to);
  await page.keyboard.press("Enter");
}

test("a connection that exists is named, and Enter picks nothing where nothing fits", async ({ page }) => {
  await openProject(page, { "main.tf": MAIN });
  await connect(page, "aws_instance.web", "aws_security_group.web");
  await expect(page.getByText("already connected, by vpc_security_group_ids").first()).toBeVisible();
  await page.keyboard.press("Escape");

  await connect(page, "aws_launch_template.app", "aws_iam_role.app");
  const chooser = page.getByRole("dialog", { name: "Choose the reference" });
  await expect(chooser).toContainText("No argument clearly fits");
  await expect(chooser.getByRole("option", { selected: true })).toHaveCount(0);
  await page.keyboard.press("Enter");
  await chooser.getByRole("searchbox").pressSequentially("depends_on iam");
  await page.keyboard.press("Enter");
  expect((await projectFiles(page))["main.tf"]).toBe(
    MAIN.replace('template" "app" {}', 'template" "app" {\n  depends_on = [aws_iam_role.app]\n}'),
  );
});
