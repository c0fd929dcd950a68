import { AxeBuilder } from "@axe-core/playwright";
import { InspectorPage, inspect } from "./support/inspector";
import { addFromPalette, node, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

const MAIN = `resource "aws_s3_bucket" "reports" {}

resource "aws_iam_policy" "read" {
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect = "Allow" # agreed with security
        Action = ["s3:GetObjects"]
      },
    ]
  })
}

resource "aws_instance" "web" {
  user_data = <<-SH
    #!/bin/sh
    echo \${aws_s3_bucket.reports.id}
  SH
}
`;

test("a policy and a script are edited in their editors, and only what was changed is written", async ({
  page,
}) => {
  const inspector = await inspect(page, MAIN, "aws_iam_policy.read");
  const dialog = page.getByRole("dialog");
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await expect(inspector.problems("policy")).toContainText("Did you mean s3:GetObject?");

  await button("Open the policy editor").click();
  await dialog.getByRole("button", { name: "Change to s3:GetObject" }).click();
  await dialog.getByLabel("Add action").pressSequentially("s3:listbucketv");
  await dialog.getByRole("option", { name: "s3:ListBucketVersions" }).click();
  await dialog.getByLabel("Add resource").click();
  await dialog.getByRole("option", { name: "${aws_s3_bucket.reports.arn}", exact: true }).click();
  expect((await new AxeBuilder({ page }).include('[role="dialog"]').analyze()).violations).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(dialog).toContainText("Apply your changes, or discard them.");
  await dialog.getByRole("tab", { name: "JSON" }).click();
  await expect(dialog.locator(".view-lines")).toContainText("s3:ListBucketVersions");
  await button("Apply").click();

  await inspector.open("aws_instance.web");
  await button("Open the script editor").click();
  await expect(dialog.getByRole("textbox", { name: "Document" })).toBeFocused();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(" ${HOME}");
  await page.keyboard.press("Control+Enter");
  await expect(dialog).toBeHidden();

  expect((await projectFiles(page))["main.tf"]).toBe(
    MAIN.replace('Effect = "Allow"', 'Effect   = "Allow"')
      .replace(
        'Action = ["s3:GetObjects"]',
        'Action   = ["s3:GetObject", "s3:ListBucketVersions"]\n        Resource = aws_s3_bucket.reports.arn',
      )
      .replace(".id}", () => ".id} $${HOME}"),
  );
});

test("a new block says calmly what it needs, and its fields explain themselves", async ({ page }) => {
  await page.goto("./");
  const inspector = new InspectorPage(page);
  await addFromPalette(page, "aws_iam_role");
  const trust = inspector.field("assume_role_policy");
  await expect(node(page, "aws_iam_role.main")).toContainText("1 needed");
  await expect(trust).toContainText("needed");
  await expect(inspector.box("assume_role_policy")).toHaveAttribute("aria-invalid", "false");
  await expect(page.getByRole("button", { name: /^Problems: 1 error/ })).toBeVisible();
  await expect(trust.locator("[data-description]")).toContainText("permission to assume the role");

  await inspector.box("assume_role_policy").click();
  await inspector.option("Lambda").click();
  await expect(inspector.box("assume_role_policy")).toHaveValue(/Service = "lambda.amazonaws.com"/);
  await inspector.box("assume_role_policy").fill("");
  await expect(trust).toContainText("required");
  await expect(node(page, "aws_iam_role.main").getByRole("img", { name: "1 error" })).toBeVisible();

  await inspector.filter.fill("12 hours");
  await expect(inspector.field("max_session_duration")).toBeVisible();

  await addFromPalette(page, "aws_instance");
  await inspector.box("instance_type").fill("t3.medium");
  await expect(inspector.field("instance_type")).toContainText("2 vCPU · 4 GiB");
});
