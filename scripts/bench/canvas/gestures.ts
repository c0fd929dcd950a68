import { expect, type Page } from "@playwright/test";
import { findInProject } from "../../../e2e/support/canvas";
import { dropFiles, node } from "../../../e2e/support/project";
import type { Point } from "../../../src/io/document";
import type { Meter } from "./meter";
import { generatedProject } from "./project";

const FRAMES = 60;
const KEYSTROKES = 20;
const MACHINE = "aws_instance.web_2_1_3";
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

/** Each keystroke changes a value that the card shows. The next one waits until the checks have run, so that every size pays for them. */
export async function formEdit(meter: Meter): Promise<number> {
  const { page } = meter;
  await zoomIn(page);
  let typed = "ami-";
  await page.locator('[data-path="ami"]').getByLabel("ami", { exact: true }).fill(typed);
  const cost = await meter.costPerFinishedStep(KEYSTROKES, (index) => {
    const key = index % 3 === 2 ? "Backspace" : String(index % 10);
    typed = key === "Backspace" ? typed.slice(0, -1) : typed + key;
    return page.keyboard.press(key);
  });
  await expect(node(page, MACHINE), "the card shows what was typed").toContainText(typed);
  return cost;
}
