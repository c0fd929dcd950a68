import { expect, type Locator, type Page } from "@playwright/test";
import { canvas, dragCard, findInProject, headerOf } from "../../../e2e/support/canvas";
import { dropFiles, node } from "../../../e2e/support/project";
import type { Point } from "../../../src/io/document";
import { median } from "../timing";
import type { Meter } from "./meter";
import { generatedProject } from "./project";

const FRAMES = 60;
const KEYSTROKES = 20;
const MACHINE = "aws_instance.web_2_1_3";
const SUBNET = "aws_subnet.zone_2_1";
const LONG_TIMEOUT = { timeout: 180_000 };

export interface Opening {
  readonly mainThreadMs: number;
  readonly wallMs: number;
  readonly showedProgress: boolean;
}

/** From the drop of the file until the diagram is drawn, checked and saved. */
export async function open(meter: Meter, resources: number): Promise<Opening> {
  const { page } = meter;
  await page.evaluate(
    "new MutationObserver(() => (window.sawProgress ||= !!document.querySelector('progress'))).observe(document.body, { childList: true, subtree: true })",
  );
  await meter.untilQuiet();
  const started = performance.now();
  let wallMs = 0;
  const mainThreadMs = await meter.cost(async () => {
    await dropFiles(page, generatedProject(resources));
    await page.locator("[data-address]").first().waitFor(LONG_TIMEOUT);
    wallMs = performance.now() - started;
    await page.getByText("No problems").first().waitFor(LONG_TIMEOUT);
    await meter.untilQuiet();
  });
  return { mainThreadMs, wallMs, showedProgress: (await page.evaluate("window.sawProgress")) === true };
}

async function circle(
  meter: Meter,
  start: Point,
  radius: number,
  button: "left" | "middle",
): Promise<number> {
  const { mouse } = meter.page;
  await mouse.move(start.x, start.y);
  await mouse.down({ button });
  return meter.costPerStep(FRAMES, (index) => {
    const angle = ((index + 1) / FRAMES) * 4 * Math.PI;
    return mouse.move(start.x + radius * Math.sin(angle), start.y + radius * (1 - Math.cos(angle)) * 0.5);
  });
}

function transformOf(page: Page): Promise<string> {
  return page.locator(".react-flow__viewport").evaluate((element) => element.style.transform);
}

export async function panFrame(meter: Meter, radius: number): Promise<number> {
  const { page } = meter;
  const pane = await page.locator(".react-flow").boundingBox();
  if (!pane) throw new Error("There is no canvas.");
  const before = await transformOf(page);
  const cost = await circle(meter, { x: pane.x + pane.width / 2, y: pane.y + 8 }, radius, "middle");
  await page.mouse.up({ button: "middle" });
  expect(await transformOf(page), "the view moved").not.toBe(before);
  return cost;
}

export async function zoomIn(page: Page): Promise<void> {
  await findInProject(page, MACHINE);
}

export async function dragFrame(meter: Meter): Promise<number> {
  const { page } = meter;
  await zoomIn(page);
  const before = await node(page, MACHINE).boundingBox();
  if (!before) throw new Error(`${MACHINE} is not in view.`);
  const cost = await circle(meter, { x: before.x + 100, y: before.y + 20 }, 150, "left");
  expect(await node(page, MACHINE).boundingBox(), "the card moved").not.toEqual(before);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  return cost;
}

/** Resolves in the page, since polling from here would cost the main thread more the longer the checks take. */
const WATCH_NEXT_CHECK = `void (window.checked = new Promise((done) => {
  const button = document.querySelector('[aria-label^="Problems:"]');
  let pressed;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), { once: true, capture: true });
  new MutationObserver((_, observer) => {
    if (button.ariaBusy !== "false") return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressed)));
  }).observe(button, { attributeFilter: ["aria-busy"] });
}))`;

export interface Keystroke {
  readonly mainThreadMs: number;
  /** The median time by the clock from the key until its diagnostics are painted. Most of it is the worker's. */
  readonly diagnosticsAfterMs: number;
}

function field(page: Page, name: string): Locator {
  return page.locator(`[data-path="${name}"]`).getByLabel(name, { exact: true });
}

/** Each keystroke changes a value that the card shows. The next one waits for its diagnostics, so that every size pays for them. */
export async function formEdit(meter: Meter, keystrokes = KEYSTROKES): Promise<Keystroke> {
  const { page } = meter;
  await zoomIn(page);
  let typed = "ami-";
  await field(page, "ami").fill(typed);
  await page.locator('[aria-label^="Problems:"][aria-busy="false"]').waitFor();
  const delays: number[] = [];
  const mainThreadMs = await meter.costPerFinishedStep(keystrokes, async (index) => {
    const key = index % 3 === 2 ? "Backspace" : String(index % 10);
    typed = key === "Backspace" ? typed.slice(0, -1) : typed + key;
    await page.evaluate(WATCH_NEXT_CHECK);
    await page.keyboard.press(key);
    delays.push(await page.evaluate<number>("window.checked"));
  });
  await expect(node(page, MACHINE), "the card shows what was typed").toContainText(typed);
  return { mainThreadMs, diagnosticsAfterMs: median(delays.slice(-keystrokes)) };
}

/** Only the checks on the preview can tell that this subnet is outside its network. */
export async function provokeWarning({ page }: Meter): Promise<void> {
  await findInProject(page, SUBNET);
  await field(page, "cidr_block").fill("192.168.0.0/24");
  await page.locator('[aria-label="Problems: 0 errors, 1 warning"]').waitFor();
}

export async function dropCard({ page }: Meter): Promise<void> {
  await zoomIn(page);
  const { x, y } = await headerOf(page, MACHINE);
  await dragCard(page, MACHINE, { x: x + 12, y: y + 12 });
}

/** Drops a machine into the nearest other subnet that is in view, which rewrites its `subnet_id`. */
export async function moveToSubnet({ page }: Meter): Promise<void> {
  await zoomIn(page);
  await canvas(page).press("-");
  await canvas(page).press("-");
  const others = page.locator(`[data-address^="aws_subnet."]:not([data-address="${SUBNET}"]) > header`);
  const target = await others.evaluateAll((headers) =>
    headers
      .map((header) => ({ header, box: header.getBoundingClientRect() }))
      .map(({ header, box }) => ({ header, x: box.x + box.width / 2, y: box.y + box.height / 2 }))
      .flatMap(({ header, x, y }) => (header.contains(document.elementFromPoint(x, y)) ? [{ x, y }] : []))
      .at(0),
  );
  if (!target) throw new Error("No other subnet is in view.");
  await dragCard(page, MACHINE, target);
  await expect(field(page, "subnet_id")).not.toHaveValue(`${SUBNET}.id`);
}

export async function undoMove({ page }: Meter): Promise<void> {
  await canvas(page).press("Control+z");
  await expect(field(page, "subnet_id")).toHaveValue(`${SUBNET}.id`);
}

export async function addResource({ page }: Meter): Promise<void> {
  await page.getByRole("searchbox", { name: "Search resources" }).fill("aws_sns_topic");
  await page.keyboard.press("Enter");
  await page.locator('[data-address^="aws_sns_topic."]').waitFor();
}

export async function openInputs({ page }: Meter): Promise<void> {
  await page.getByRole("tab", { name: "Inputs" }).click();
  await page.locator('[data-input="var.public_key"]').waitFor();
}
