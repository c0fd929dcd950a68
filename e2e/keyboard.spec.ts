import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { hclErrors, unzip } from "../scripts/conformance/cdktf/download";
import { toolsMissing } from "../scripts/toolchain/install";
import { node } from "./support/project";
import { expect, test } from "./support/test";

/** Presses a key that should bring the keyboard to a box, and types there. */
async function typeAfter(page: Page, key: string, box: string, text: string) {
  await page.keyboard.press(key);
  await expect(page.locator(":focus")).toHaveAccessibleName(box);
  await page.keyboard.insertText(text);
}

async function add(page: Page, type: string) {
  await typeAfter(page, "/", "Search resources", type);
  await page.keyboard.press("Enter");
  await expect(node(page, `${type}.main`)).toBeAttached();
  await page.keyboard.press("Escape");
}

async function fill(page: Page, argument: string, value: string) {
  await typeAfter(page, "i", "Filter fields", argument);
  await expect(page.locator(`[data-path="${argument}"]`)).toBeVisible();
  await typeAfter(page, "Enter", argument, value);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

test("a design is built, connected and downloaded by keyboard alone", async ({ page }) => {
  await page.goto("./");
  await expect(page.getByRole("region", { name: "Palette" })).toBeVisible();
  await add(page, "google_compute_network");
  await fill(page, "name", "core");
  await add(page, "google_compute_subnetwork");
  await fill(page, "name", "apps");
  await fill(page, "ip_cidr_range", "10.0.1.0/24");
  await typeAfter(page, "c", "Connect to", "google_compute_network.main");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Problems: No problems" })).toBeVisible();

  const started = page.waitForEvent("download");
  await typeAfter(page, "Control+k", "Search commands", "terraform hcl");
  await page.keyboard.press("Enter");
  const files = unzip(await readFile(await (await started).path()));
  expect(Buffer.from(files["main.tf"]!).toString()).toMatch(/network += google_compute_network\.main\./);
  test.skip(toolsMissing());
  expect(await hclErrors(files)).toEqual([]);
});
