// Draws the README's picture: the AWS web service template in the Architecture view.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "../e2e/support/chromium";
import { startGroundplan } from "../tests/support/groundplan";

const parent = mkdtempSync(join(tmpdir(), "groundplan-"));
const dir = join(parent, "web-service");
cpSync("templates/aws-service", dir, { recursive: true });
const server = await startGroundplan([dir, "--port", "0"]);
try {
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1.5 });
  await page.goto(server.url);
  await page.getByRole("tab", { name: "Architecture", exact: true }).click();
  await page.locator('[data-address="aws_lb.web"]').click();
  await page.locator('[data-path="load_balancer_type"]').waitFor();
  await page.mouse.move(0, 0);
  // The checks finish, and the picture settles in the room that the inspector leaves it.
  await page.waitForTimeout(5000);
  await page.screenshot({ path: "docs/screenshot.png" });
  await browser.close();
} finally {
  await server.stop();
  rmSync(parent, { recursive: true });
}
