import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { temporaryFolder } from "../tests/support/folder";
import { startGroundplan } from "../tests/support/groundplan";
import { ensureFirefox, launchFirefox } from "./support/firefox";
import { network } from "./support/storage";

const PROJECT = { "main.tf": network("10.0.0.0/16"), "variables.tf": 'variable "a" {\n  default = 1\n}\n' };

const cleanups: (() => unknown)[] = [];
test.afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

test("in Firefox, a design is made, saved and exported", async () => {
  test.setTimeout(300_000);
  const program = ensureFirefox();
  test.skip(!program && !process.env.CI, "Firefox is not installed. Install it, or set FIREFOX_PATH.");
  const dir = temporaryFolder(PROJECT, (remove) => cleanups.push(remove));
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
  await page.waitForSelector('[data-path="vpc_id"]');
  await click('input[aria-label="Filter fields"]');
  await page.keyboard.type("cidr_block");
  await click('[data-path="cidr_block"] input');
  await page.keyboard.type("10.0.1.0/24\n");

  const header = await centreOf('[data-address="aws_subnet.main"] header');
  const box = await centreOf('[data-address="aws_vpc.main"]');
  await page.mouse.move(header.x, header.y);
  await page.mouse.down();
  await page.mouse.move(box.x, box.y + 10, { steps: 4 });
  await page.mouse.up();

  await click("[role=tab]::-p-text(main.tf)");
  await click(".view-line");
  await page.keyboard.press("Home");
  await page.keyboard.type("# Typed\n");

  await click("button::-p-text(Save)");
  await expect.poll(() => readdirSync(dir)).toContain("groundplan.json");
  const saved = readFileSync(join(dir, "main.tf"), "utf8");
  expect(saved).toContain("# Typed\n");
  expect(saved).toMatch(/vpc_id += aws_vpc\.main\.id\n/);
  expect(saved).toMatch(/cidr_block += "10\.0\.1\.0\/24"/);

  const download = async (item: string) => {
    const before = readdirSync(downloads);
    await click("button::-p-text(Export)");
    await click(`[role=menuitem] ::-p-text("${item}")`);
    // Firefox makes an empty file first, and replaces it when the download is complete.
    const bytes = () => {
      const name = readdirSync(downloads).find((file) => !file.endsWith(".part") && !before.includes(file));
      return name ? readFileSync(join(downloads, name)) : Buffer.alloc(0);
    };
    await expect.poll(() => bytes().length, { timeout: 60_000 }).toBeGreaterThan(0);
    return bytes();
  };
  const exported = async (item: string, file: string) => strFromU8(unzipSync(await download(item))[file]!);
  expect(await exported("Terraform (HCL)", "main.tf")).toBe(saved);
  expect(await exported("CDKTF (TypeScript)", "main.ts")).toContain('cidrBlock: "10.0.1.0/24"');

  const iconPixels = await page.evaluate(
    async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
      context.drawImage(image, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
      const variableIconColour = 0xff8d8b0f;
      return pixels.filter((pixel) => pixel === variableIconColour).length;
    },
    (await download("Picture (PNG)")).toString("base64"),
  );
  expect(iconPixels).toBeGreaterThan(1000);
  expect(errors).toEqual([]);
});
