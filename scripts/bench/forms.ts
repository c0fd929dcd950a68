import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "@playwright/test";
import { build } from "vite";
import { CHROMIUM_FLAGS, ensureChromium, findChromium } from "../../e2e/support/chromium";
import { startStaticHost } from "../../e2e/support/static-host";
import { Meter } from "./canvas/meter";
import { median } from "./timing";

const SIMPLE = "aws_vpc";
const DEEP = "aws_wafv2_web_acl";
const ROUNDS = 5;
const MOST_TIMES = 3;
const KEYSTROKES = 20;

interface Costs {
  readonly open: number;
  readonly keystroke: number;
  readonly filter: number;
}

/** Types a name in the palette, and gives the step that adds it and waits for its form. */
async function prepareAdding(page: Page, type: string): Promise<() => Promise<void>> {
  await page.getByRole("searchbox", { name: "Search resources" }).fill(type);
  return async () => {
    await page.keyboard.press("Enter");
    // The link is there once the schema is; a CSS selector keeps the waiting itself cheap.
    await page.locator(`[aria-label="Inspector"] header a[href$="/${type.replace("aws_", "")}"]`).waitFor();
  };
}

/** A new page each time, so that the type's schema is fetched and decoded within the measurement. */
async function measure(browser: Browser, url: string, type: string): Promise<Costs> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(url);
  const meter = await Meter.attach(page);
  // Another type first, so that neither pays for loading the canvas, the forms and the checks.
  await (await prepareAdding(page, "aws_sqs_queue"))();
  await meter.untilQuiet();
  const add = await prepareAdding(page, type);
  await meter.untilQuiet();
  const open = await meter.cost(async () => {
    await add();
    await meter.untilQuiet();
  });

  await page.locator('[data-path="tags"]').getByLabel("tags").fill("Name");
  await page.keyboard.press("Tab");
  const keystroke = await meter.costPerStep(KEYSTROKES, () => page.keyboard.insertText("a"));

  const box = page.getByRole("searchbox", { name: "Filter fields" });
  await box.focus();
  const filter = await meter.cost(async () => {
    await page.keyboard.type("name", { delay: 150 });
    await meter.untilQuiet();
  });
  await page.close();
  return { open, keystroke, filter: filter / "name".length };
}

const usual = (runs: readonly Costs[], name: keyof Costs): number => median(runs.map((run) => run[name]));

ensureChromium();
const out = mkdtempSync(join(tmpdir(), "groundplan-forms-"));
await build({ logLevel: "warn", build: { outDir: out, emptyOutDir: true } });
const host = await startStaticHost(out);
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
try {
  const simple: Costs[] = [];
  const deep: Costs[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    simple.push(await measure(browser, host.url, SIMPLE));
    deep.push(await measure(browser, host.url, DEEP));
  }
  console.log(`Main-thread milliseconds, the median of ${ROUNDS} pages: ${SIMPLE}, ${DEEP}`);
  const rows = {
    open: "Add and open",
    keystroke: "A key in a field",
    filter: "A key in the filter",
  } as const;
  for (const name of ["open", "keystroke", "filter"] as const) {
    const [low, high] = [usual(simple, name), usual(deep, name)];
    console.log(
      `${rows[name].padEnd(20)} ${low.toFixed(1)}, ${high.toFixed(1)} (${(high / low).toFixed(2)} times)`,
    );
  }
  if (!(usual(deep, "open") <= MOST_TIMES * usual(simple, "open"))) {
    console.error(`${DEEP} must open within ${MOST_TIMES} times as long as ${SIMPLE}.`);
    process.exitCode = 1;
  }
} finally {
  await browser.close();
  host.close();
  rmSync(out, { recursive: true, force: true });
}
