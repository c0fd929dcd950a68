import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import react from "@vitejs/plugin-react";
import { build } from "vite";
import { CHROMIUM_FLAGS, ensureChromium, findChromium } from "../../e2e/support/chromium";
import { startStaticHost } from "../../e2e/support/static-host";
import type { Size } from "../../src/diagram/geometry/geometry";
import { dragFrame, formEdit, type Opening, open, panFrame, zoomIn } from "./canvas/gestures";
import { Meter } from "./canvas/meter";
import { RESOURCES_PER_NETWORK } from "./canvas/project";
import { showPlain } from "./canvas/baseline";

const USAGE = "npm run bench -- [SMALL LARGE]";
/** The gestures work on a machine in the third network. */
const MIN_RESOURCES = 3 * RESOURCES_PER_NETWORK;

function sizesFromArguments(): [number, number] {
  const given = process.argv.slice(2).map(Number);
  const [small = 200, large = 2000] = given;
  const isSize = (size: number): boolean => size >= MIN_RESOURCES && size % RESOURCES_PER_NETWORK === 0;
  if ((given.length === 0 || given.length === 2) && given.every(isSize)) return [small, large];
  console.error(
    `Usage: ${USAGE}\nEach size is a number of resources: a multiple of ${RESOURCES_PER_NETWORK}, from ${MIN_RESOURCES}.`,
  );
  process.exit(2);
}

const [SMALL, LARGE] = sizesFromArguments();
/** In pixels. Zoomed in, a pan goes far enough to bring new cards in; zoomed out, all stay in view. */
const PAN_RADIUS = { near: 300, far: 20 };

interface Figures extends Opening {
  readonly heap: number;
  readonly farPan: number;
  readonly pan: number;
  readonly drag: number;
  readonly edit: number;
  readonly longestTaskMs: { readonly opening: number; readonly afterOpening: number };
  readonly pane: Size;
}

async function withPage<Result>(
  browser: Browser,
  url: string,
  measure: (meter: Meter) => Promise<Result>,
): Promise<Result> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 780 } });
  page.setDefaultTimeout(60_000);
  await page.goto(url);
  const result = await measure(await Meter.attach(page));
  await page.close();
  return result;
}

async function figuresFor(meter: Meter, resources: number): Promise<Figures> {
  console.error(`Measuring ${resources} resources…`);
  const opening = await open(meter, resources);
  const longestInOpening = await meter.takeLongestTaskMs();
  const heap = await meter.heapMegabytes();
  // The forced garbage collection is the benchmark's own task.
  await meter.untilQuiet();
  await meter.takeLongestTaskMs();
  const pane = (await meter.page.locator(".react-flow").boundingBox()) ?? { width: 0, height: 0 };
  const farPan = await panFrame(meter, PAN_RADIUS.far);
  await zoomIn(meter.page);
  const pan = await panFrame(meter, PAN_RADIUS.near);
  const [drag, edit] = [await dragFrame(meter), await formEdit(meter)];
  const longestTaskMs = { opening: longestInOpening, afterOpening: await meter.takeLongestTaskMs() };
  return { ...opening, heap, pane, farPan, pan, drag, edit, longestTaskMs };
}

async function plainPan(meter: Meter, pane: Size): Promise<number> {
  const { nodes, edges } = await showPlain(meter, LARGE, pane);
  console.error(`Measuring plain React Flow with ${nodes.length} nodes and ${edges.length} edges…`);
  return panFrame(meter, PAN_RADIUS.far);
}

function report(small: Figures, large: Figures, plain: number): boolean {
  const ratio = (what: string, base: number, measured: number, max: number): [string, boolean] => [
    `${what}: ${measured.toFixed(1)} ms against ${base.toFixed(1)} ms, ratio ${(measured / base).toFixed(2)} (at most ${max})`,
    measured / base <= max,
  ];
  const lines: [string, boolean][] = [
    ratio("Drag frame, zoomed in", small.drag, large.drag, 2),
    ratio("Pan frame, zoomed in", small.pan, large.pan, 2),
    ratio("Keystroke in a form, with its checks", small.edit, large.edit, 2),
    ratio("Pan frame with all in view, against plain React Flow", plain, large.farPan, 0.5),
    ratio("Opening", small.mainThreadMs, large.mainThreadMs, LARGE / SMALL),
    ratio("Opening by the clock, until the first card", small.wallMs, large.wallMs, LARGE / SMALL),
    [`Heap after opening: ${large.heap.toFixed(0)} MB (under 300)`, large.heap < 300],
    ["Opening shows progress", large.showedProgress],
  ];
  console.log(`Main-thread CPU time at ${LARGE} resources against ${SMALL}:`);
  for (const [text, holds] of lines) console.log(`${holds ? "ok  " : "MISS"} ${text}`);
  const task = (ms: number): string => (ms > 0 ? `${ms.toFixed(0)} ms` : "under 50 ms");
  for (const [size, { longestTaskMs }] of [
    [SMALL, small],
    [LARGE, large],
  ] as const) {
    console.log(
      `Longest main-thread task at ${size}, by the clock: ${task(longestTaskMs.afterOpening)} after opening, ${task(longestTaskMs.opening)} while opening`,
    );
  }
  return lines.every(([, holds]) => holds);
}

ensureChromium();
const out = mkdtempSync(join(tmpdir(), "groundplan-bench-"));
await build({ logLevel: "warn", build: { outDir: join(out, "app") } });
await build({
  logLevel: "error",
  configFile: false,
  root: "scripts/bench/canvas/plain",
  base: "./",
  plugins: [react()],
  build: { outDir: join(out, "plain"), emptyOutDir: true },
});
const host = await startStaticHost(out);
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
try {
  const small = await withPage(browser, `${host.url}app/`, (meter) => figuresFor(meter, SMALL));
  const large = await withPage(browser, `${host.url}app/`, (meter) => figuresFor(meter, LARGE));
  const plain = await withPage(browser, `${host.url}plain/`, (meter) => plainPan(meter, large.pane));
  if (!report(small, large, plain)) process.exitCode = 1;
} finally {
  await browser.close();
  host.close();
  rmSync(out, { recursive: true });
}
