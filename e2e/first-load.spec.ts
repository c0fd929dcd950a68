import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { addFromPalette, node } from "./support/project";
import { expect, test } from "./support/test";

/** Returns a function that gives the gzipped kilobytes fetched since it was last called. */
function meter(page: Page, appUrl: string) {
  const paths = new Set<string>();
  page.context().on("request", (request) => paths.add(request.url().replace(appUrl, "") || "index.html"));
  const kB = (some: string[]) =>
    Math.round(some.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/app/${path}`)).length / 1000, 0));
  return async () => {
    await page.waitForLoadState("networkidle");
    const all = [...paths];
    paths.clear();
    return {
      app: kB(all.filter((path) => !path.startsWith("schemas/"))),
      schemas: kB(all.filter((path) => path.startsWith("schemas/"))),
    };
  };
}

// That nothing comes from another origin is checked after every test.
test("the first load is at most 393 kB in all, and a resource's schemas at most 150 kB", async ({
  page,
  appUrl,
}) => {
  const fetched = meter(page, appUrl);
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
  expect(first.app + first.schemas).toBeLessThanOrEqual(393);
  expect(added.schemas).toBeLessThanOrEqual(150);
});
