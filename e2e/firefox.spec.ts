import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { unzipSync } from "fflate";
import { temporaryFolder } from "../tests/support/folder";
import { startGroundplan } from "../tests/support/groundplan";
import { ensureFirefox, launchFirefox } from "./support/firefox";
import { network } from "./support/storage";

const cleanups: (() => unknown)[] = [];
test.afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

test("in Firefox, a design is made, saved and exported", async () => {
  test.setTimeout(300_000);
  const program = ensureFirefox();
  test.skip(!program && !process.env.CI, "Firefox is not installed. Install it, or set FIREFOX_PATH.");
  const dir = temporaryFolder({ "main.tf": network("10.0.0.0/16") }, (remove) => cleanups.push(remove));
  const downloads = temporaryFolder({}, (remove) => cleanups.push(remove));
  const server = await startGroundplan([dir, "--port", "0"]);
  cleanups.push(server.stop);
  const browser = await launchFirefox(program!, downloads);
  cleanups.push(() => browser.close());
  const page = await browser.newPage();
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const click = (selector: string) => page.locator(selector).click();
  const centreOf = async (selector: string) => (await page.waitForSelector(selector))!.clickablePoint();

  await page.goto(server.url);
  await page.waitForSelector('[data-address="aws_vpc.main"]');
  await click('input[aria-label="Search resources"]');
  await page.keyboard.type("aws_subnet");
  await page.waitForSelector('[aria-label="Matching types"] [role=option]');
  await page.keyboard.press("Enter");
  await click('[data-path="vpc_id"] input');
  await page.keyboard.type("aws_vpc.main.id\n");
  await click('input[aria-label="Filter fields"]');
  await page.keyboard.type("cidr_block");
  await click('[data-path="cidr_block"] input');
  await page.keyboard.type("10.0.1.0/24\n");

  const header = await centreOf('[data-address="aws_vpc.main"] header');
  await page.mouse.move(header.x, header.y);
  await page.mouse.down();
  await page.mouse.move(header.x + 40, header.y + 40, { steps: 4 });
  await page.mouse.up();

  await click("button::-p-text(Save)");
  await expect.poll(() => readdirSync(dir)).toContain("groundplan.json");
  const saved = readFileSync(join(dir, "main.tf"), "utf8");
  expect(saved).toContain(network("10.0.0.0/16"));
  expect(saved).toMatch(/vpc_id += aws_vpc\.main\.id\n/);
  expect(saved).toMatch(/cidr_block += "10\.0\.1\.0\/24"/);

  const exported = async (item: string, file: string) => {
    const before = readdirSync(downloads);
    await click('button[aria-label="Export"], button::-p-text(Export)');
    await click(`[role=menuitem] ::-p-text("${item}")`);
    let text = "";
    await expect(() => {
      const zip = readdirSync(downloads).find((name) => name.endsWith(".zip") && !before.includes(name));
      text = Buffer.from(unzipSync(readFileSync(join(downloads, zip!)))[file]!).toString();
    }).toPass({ timeout: 60_000 });
    return text;
  };
  expect(await exported("Terraform (HCL)", "main.tf")).toBe(saved);
  expect(await exported("CDKTF (TypeScript)", "main.ts")).toContain('cidrBlock: "10.0.1.0/24"');
  expect(errors).toEqual([]);
});
