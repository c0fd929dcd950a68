import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { ESTATE } from "../tests/support/estate";
import { PROGRAM } from "../tests/support/groundplan";
import { expectNoSeriousViolation } from "./support/axe";
import { node } from "./support/project";
import { test } from "./support/served";
import { expect } from "./support/test";

test("the Repository view shows what a change reaches, follows the disk, exports, and opens a folder", async ({
  page,
  serve,
}) => {
  const served = await serve(ESTATE);
  await page.getByRole("button", { name: "Show them as a picture" }).click();
  const canvas = page.getByRole("application", { name: "Canvas" });
  const folder = (name: string) => canvas.getByRole("group", { name, exact: true });
  const details = page.getByRole("group", { name: "Selected in the picture" });
  await expect(details).toContainText("3 roots and 2 modules");
  await details.getByRole("button", { name: "modules/names" }).click();
  await expect(details).toContainText("Module · 1 error");
  await expect(details.getByRole("listitem")).toHaveText([/^network/, /^tools/, /^app/]);

  served.write({ "live/tools/main.tf": "" });
  await expect(details.getByRole("listitem")).toHaveText([/^network/, /^app/]);

  await expect(page.getByText("Counting problems")).toHaveCount(0);
  await page.getByRole("button", { name: "Export", exact: true }).click();
  const started = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Picture (SVG)" }).click();
  const command = [PROGRAM, "graph", served.dir, "--view", "repository", "--format", "svg"];
  expect(readFileSync(await (await started).path(), "utf8")).toBe(
    spawnSync(process.execPath, command, { encoding: "utf8" }).stdout,
  );
  await expectNoSeriousViolation(page, "the Repository view");

  await page.keyboard.press("ControlOrMeta+f");
  await page.getByRole("searchbox", { name: "Find in project" }).fill("modules/vpc");
  await page.keyboard.press("Enter");
  await folder("vpc").dblclick();
  await expect(page.getByRole("tab", { name: "Blocks" })).toHaveAttribute("aria-selected", "true");
  await expect(node(page, "aws_vpc.main")).toBeVisible();
});
