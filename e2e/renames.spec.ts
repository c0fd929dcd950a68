import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { InspectorPage } from "./support/inspector";
import { download, downloaded, node, openProject } from "./support/project";
import { test } from "./support/served";
import { button, expectStatus } from "./support/storage";
import { expect } from "./support/test";

const JOBS = 'resource "terraform_data" "jobs" {}\n';
const MOVED = "from = terraform_data.jobs\n  to   = terraform_data.work";

async function rename(page: Page, from: string, to: string) {
  const inspector = new InspectorPage(page);
  await inspector.open(`terraform_data.${from}`);
  await inspector.region.getByLabel("Block name").fill(to);
  await page.keyboard.press("Enter");
  await expect(node(page, `terraform_data.${to}`)).toBeAttached();
}

test("in a folder, a pending move keeps its first address through saves and a reload", async ({
  page,
  serve,
}) => {
  const folder = await serve({
    "main.tf": JOBS,
    "tests/main.tftest.hcl": 'run "a" {\n  expect_failures = [terraform_data.jobs]\n}\n',
  });
  await rename(page, "jobs", "wrok");
  await page.keyboard.press("Control+s");
  await expect(button(page, "Review")).toBeVisible();
  await rename(page, "wrok", "work");
  await page.keyboard.press("Control+s");
  await expect.poll(() => folder.read("tests/main.tftest.hcl")).toContain("terraform_data.work");
  await expectStatus(page, "Saved");
  await page.reload();

  await button(page, "1 pending move").click();
  const dialog = page.getByRole("dialog", { name: "Pending moves" });
  await expect(dialog).toContainText("terraform_data.jobs was renamed to terraform_data.work");
  await button(dialog, "Not needed").click();
  await expect(dialog).toBeHidden();
  await button(page, "Undo").click();
  await button(page, "1 pending move").click();
  await button(dialog, "Add a moved block").click();
  await button(page, "Save").click();
  await expect.poll(() => folder.read("main.tf")).toContain(MOVED);
  await expect.poll(() => existsSync(join(folder.dir, "groundplan.json"))).toBe(false);
});

test("in a browser project, an export shows the pending move and the key that it leaves out", async ({
  page,
}) => {
  await openProject(page, {
    "main.tf": `${JOBS}\nlocals {\n  key = file("deploy_key")\n}\n`,
    deploy_key: "-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n-----END OPENSSH PRIVATE KEY-----\n",
  });
  await rename(page, "jobs", "work");
  await expectStatus(page, "Saved");
  await page.reload();
  await button(page, "Export").click();
  await page.getByRole("menuitem", { name: "Terraform (HCL)" }).click();
  const dialog = page.getByRole("dialog", { name: "Before you download" });
  await expect(dialog.getByRole("region", { name: "Files left out" })).toContainText(
    "deploy_key was not copied",
  );
  await button(dialog, "Add a moved block").click();
  const files = await downloaded(page, () => button(dialog, "Download anyway").click());
  expect(files).toEqual({ "main.tf": expect.stringContaining(MOVED) });
  expect(Object.keys(await download(page, "CDKTF (TypeScript)"))).not.toContain("files/deploy_key");
});
