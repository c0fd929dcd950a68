import { expect, type Locator, type Page } from "@playwright/test";
import { node } from "./project";

interface Point {
  readonly x: number;
  readonly y: number;
}

type Box = Point & { readonly width: number; readonly height: number };

export function canvas(page: Page): Locator {
  return page.getByRole("application", { name: "Canvas" });
}

export function edge(page: Page, from: string, to: string): Locator {
  return page.getByRole("img", { name: `${from} refers to ${to} in` });
}

export async function boxOf(locator: Locator): Promise<Box> {
  await expect(locator).toBeVisible();
  return (await locator.boundingBox())!;
}

export async function headerOf(page: Page, address: string): Promise<Point> {
  const { x, y, width, height } = await boxOf(node(page, address).locator("header"));
  return { x: x + width / 2, y: y + height / 2 };
}

/** Selects a block and brings it into view. */
export async function findInProject(page: Page, address: string): Promise<void> {
  await canvas(page).press("Control+f");
  await page.getByRole("searchbox", { name: "Find in project" }).fill(address);
  await page.keyboard.press("Enter");
  await expect(node(page, address)).toBeInViewport();
}

/** Presses at one point and moves to another. The button stays down. */
export async function dragTo(page: Page, from: Point, to: Point): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
}

export async function dragCard(page: Page, address: string, to: Point): Promise<void> {
  await dragTo(page, await headerOf(page, address), to);
  await page.mouse.up();
}

/** Draws an edge from one node's handle to another's header. The button stays down. */
export async function startEdge(page: Page, from: string, to: string): Promise<void> {
  const { x, y, width, height } = await boxOf(node(page, from).locator(".react-flow__handle.source"));
  await dragTo(page, { x: x + width / 2, y: y + height / 2 }, await headerOf(page, to));
}
