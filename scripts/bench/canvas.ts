import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import react from "@vitejs/plugin-react";
import { build } from "vite";
import { CHROMIUM_FLAGS, ensureChromium, findChromium } from "../../e2e/support/chromium";
import { startStaticHost } from "../../e2e/support/static-host";
import type { Size } from "../../src/diagram/geometry/geometry";
import {
  addResource,
  dragFrame,
  dropCard,
  formEdit,
  type Keystroke,
  moveToSubnet,
  type Opening,
  open,
  openInputs,
  panFrame,
  provokeWarning,
  undoMove,
  zoomIn,
} from "./canvas/gestures";
import { type LongestTask, Meter } from "./canvas/meter";
import { RESOURCES_PER_NETWORK } from "./canvas/project";
import { showPlain } from "./canvas/baseline";
import { median } from "./timing";

const USAGE = "npm run bench -- [--editing] [SMALL LARGE]";
/** Measures only the keystroke, the drag and the longest task. */
const ONLY_EDITING = process.argv.includes("--editing");
const ROUNDS = 3;
const MAX_EDITING_RATIO = 1.3;
const LONGEST_TASK = { resources: 2000, maxMs: 50 };
/** The gestures work on a machine in the third network. */
const MIN_RESOURCES = 3 * RESOURCES_PER_NETWORK;

function sizesFromArguments(): [number, number] {
  const given = process.argv
    .slice(2)
    .filter((argument) => argument !== "--editing")
    .map(Number);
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

interface Editing {
  readonly drag: number;
  readonly keystroke: Keystroke;
}

interface Viewing extends Opening {
  readonly heap: number;
  readonly farPan: number;
  readonly pan: number;
  readonly pane: Size;
}

interface Figures {
  readonly editing: Editing;
  readonly viewing: Viewing | undefined;
}

interface Rounds {
  readonly meter: Meter;
  readonly viewing: Viewing | undefined;
  readonly drags: number[];
  readonly keystrokes: Keystroke[];
}

/** A line of the report, and whether it meets its target. */
type Verdict = readonly [string, boolean];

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

async function viewingAfter(meter: Meter, opening: Opening): Promise<Viewing> {
  const heap = await meter.heapMegabytes();
  const pane = (await meter.page.locator(".react-flow").boundingBox()) ?? { width: 0, height: 0 };
  const farPan = await panFrame(meter, PAN_RADIUS.far);
  await zoomIn(meter.page);
  return { ...opening, heap, pane, farPan, pan: await panFrame(meter, PAN_RADIUS.near) };
}

async function openAndView(meter: Meter, resources: number): Promise<Viewing | undefined> {
  console.error(`Opening ${resources} resources…`);
  const opening = await open(meter, resources);
  return ONLY_EDITING ? undefined : viewingAfter(meter, opening);
}

/** The machine's speed drifts, so the two sizes take turns, and each figure is the median of its rounds. */
async function figuresFor(small: Meter, large: Meter): Promise<[Figures, Figures]> {
  const sizeOf = async (meter: Meter, resources: number): Promise<Rounds> => ({
    meter,
    viewing: await openAndView(meter, resources),
    drags: [],
    keystrokes: [],
  });
  const sizes = [await sizeOf(small, SMALL), await sizeOf(large, LARGE)] as const;
  for (let round = 0; round < ROUNDS; round++) {
    for (const { meter, drags } of sizes) drags.push(await dragFrame(meter));
    for (const { meter, keystrokes } of sizes) keystrokes.push(await formEdit(meter));
  }
  for (const { meter } of sizes) await provokeWarning(meter);
  return [mediansOf(sizes[0]), mediansOf(sizes[1])];
}

function mediansOf({ viewing, drags, keystrokes }: Rounds): Figures {
  const keystroke = {
    mainThreadMs: median(keystrokes.map(({ mainThreadMs }) => mainThreadMs)),
    diagnosticsAfterMs: median(keystrokes.map(({ diagnosticsAfterMs }) => diagnosticsAfterMs)),
  };
  return { viewing, editing: { drag: median(drags), keystroke } };
}

async function longestTasks(meter: Meter): Promise<Map<string, LongestTask>> {
  console.error(`Tracing ${LONGEST_TASK.resources} resources…`);
  await open(meter, LONGEST_TASK.resources);
  const gestures = {
    "panning with all in view": () => panFrame(meter, PAN_RADIUS.far),
    "finding and selecting a card": () => zoomIn(meter.page),
    dragging: () => dragFrame(meter),
    "dropping a card": () => dropCard(meter),
    "moving it into another subnet": () => moveToSubnet(meter),
    "undoing that": () => undoMove(meter),
    typing: () => formEdit(meter, 2),
    "getting a warning": () => provokeWarning(meter),
    "adding a resource": () => addResource(meter),
    "opening the Inputs tab": () => openInputs(meter),
  };
  const tasks = new Map<string, LongestTask>();
  for (const [name, gesture] of Object.entries(gestures))
    tasks.set(name, await meter.longestTaskDuring(gesture));
  return tasks;
}

async function plainPan(meter: Meter, pane: Size): Promise<number> {
  const { nodes, edges } = await showPlain(meter, LARGE, pane);
  console.error(`Measuring plain React Flow with ${nodes.length} nodes and ${edges.length} edges…`);
  return panFrame(meter, PAN_RADIUS.far);
}

function ratio(what: string, base: number, measured: number, max: number): Verdict {
  return [
    `${what}: ${measured.toFixed(1)} ms against ${base.toFixed(1)} ms, ratio ${(measured / base).toFixed(2)} (at most ${max})`,
    measured / base <= max,
  ];
}

function editingVerdicts(small: Editing, large: Editing): Verdict[] {
  const keystroke = "Keystroke in a form, until its diagnostics are shown and it is stored";
  return [
    ratio("Drag frame, zoomed in", small.drag, large.drag, MAX_EDITING_RATIO),
    ratio(keystroke, small.keystroke.mainThreadMs, large.keystroke.mainThreadMs, MAX_EDITING_RATIO),
  ];
}

function viewingVerdicts(small: Viewing, large: Viewing, plain: number): Verdict[] {
  return [
    ratio("Pan frame, zoomed in", small.pan, large.pan, 2),
    ratio("Pan frame with all in view, against plain React Flow", plain, large.farPan, 0.5),
    ratio("Opening", small.mainThreadMs, large.mainThreadMs, LARGE / SMALL),
    ratio("Opening by the clock, until the first card", small.wallMs, large.wallMs, LARGE / SMALL),
    [`Heap after opening, without the workers': ${large.heap.toFixed(0)} MB (under 300)`, large.heap < 300],
    ["Opening shows progress", large.showedProgress],
  ];
}

function report(heading: string, verdicts: readonly Verdict[]): void {
  console.log(heading);
  for (const [text, holds] of verdicts) console.log(`${holds ? "ok  " : "MISS"} ${text}`);
  if (!verdicts.every(([, holds]) => holds)) process.exitCode = 1;
}

ensureChromium();
const out = mkdtempSync(join(tmpdir(), "groundplan-bench-"));
await build({ logLevel: "warn", build: { outDir: join(out, "app"), emptyOutDir: true } });
if (!ONLY_EDITING)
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
  const app = `${host.url}app/`;
  const [small, large] = await withPage(browser, app, (first) =>
    withPage(browser, app, (second) => figuresFor(first, second)),
  );
  const verdicts = editingVerdicts(small.editing, large.editing);
  if (small.viewing && large.viewing) {
    const { pane } = large.viewing;
    const plain = await withPage(browser, `${host.url}plain/`, (meter) => plainPan(meter, pane));
    verdicts.push(...viewingVerdicts(small.viewing, large.viewing, plain));
  }
  report(`Main-thread CPU time at ${LARGE} resources against ${SMALL}:`, verdicts);
  const delay = ({ editing }: Figures): string => `${editing.keystroke.diagnosticsAfterMs.toFixed(0)} ms`;
  console.log(
    `From a keystroke to its diagnostics, by the clock, with the worker's time, which grows with the project: ${delay(large)} against ${delay(small)}`,
  );
  report(
    `Longest main-thread task after opening ${LONGEST_TASK.resources} resources (at most ${LONGEST_TASK.maxMs} ms of CPU time):`,
    Array.from(await withPage(browser, app, longestTasks), ([name, { cpuMs, wallMs }]) => [
      `${name}: ${cpuMs.toFixed(0)} ms, and ${wallMs.toFixed(0)} ms by the clock`,
      cpuMs <= LONGEST_TASK.maxMs,
    ]),
  );
} finally {
  await browser.close();
  host.close();
  rmSync(out, { recursive: true });
}
