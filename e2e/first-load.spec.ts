import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { addFromPalette, node } from "./support/project";
import { expect, test } from "./support/test";

/** Returns a function that gives the gzipped kilobytes fetched since it was last called. */
function meter(page: Page) {
  let sizes: Promise<{ isSchema: boolean; kB: number }>[] = [];
  page.context().on("response", (response) => {
    const isSchema = response.url().includes("/schemas/");
    sizes.push(response.body().then((body) => ({ isSchema, kB: gzipSync(body).length / 1000 })));
  });
  return async () => {
    await page.waitForLoadState("networkidle");
    const all = await Promise.all(sizes);
    sizes = [];
    const sum = (wanted: boolean) =>
      Math.round(all.reduce((total, { isSchema, kB }) => total + (isSchema === wanted ? kB : 0), 0));
    return { app: sum(false), schemas: sum(true) };
  };
}

// That nothing comes from another origin is checked after every test.
test("the first load is at most 350 kB, and a resource's schemas at most 150 kB", async ({ page }) => {
  const fetched = meter(page);
  await page.goto("./");
  await expect(page.getByRole("treeitem", { name: "aws_vpc" })).toBeVisible();
  const first = await fetched();

  await addFromPalette(page, "aws_instance");
  await expect(node(page, "aws_instance.main")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Problems: (\d|No)/ })).toBeVisible();
  const added = await fetched();

  console.log("Gzipped kB:", { first, added });
  expect(first.app).toBeGreaterThan(100);
  expect(first.app).toBeLessThanOrEqual(350);
  expect(added.schemas).toBeLessThanOrEqual(150);
});
