import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";
import { unzipSync } from "fflate";

export type Files = Record<string, string>;

/** Drops files on the page, as from a file manager. */
export async function dropFiles(page: Page, files: Record<string, string | Uint8Array>): Promise<void> {
  const encoded = Object.entries(files).map(([name, content]) => [
    name,
    Buffer.from(content).toString("base64"),
  ]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of entries) {
      transfer.items.add(new File([Uint8Array.from(atob(base64!), (char) => char.charCodeAt(0))], name!));
    }
    return transfer;
  }, encoded);
  for (const type of ["dragenter", "dragover", "drop"]) {
    await page.getByRole("main").dispatchEvent(type, { dataTransfer });
  }
}

/** Drops files or folders from the disk. Only the browser itself can start such a drop. */
export async function dropPaths(page: Page, paths: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
}

/** Opens the app on a new browser project with these files. Paths may have folders. */
export async function openProject(page: Page, files: Files): Promise<void> {
  await page.goto("./");
  await expect(page.getByRole("button", { name: "Open a project" })).toBeVisible();
  await dropFiles(page, files);
  await expect(page.locator("[data-address]").first()).toBeAttached();
}

/** The files, as text, of the zip that a step downloads. The step is given the download's start to wait on. */
export async function downloaded(
  page: Page,
  step: (started: Promise<unknown>) => Promise<void>,
): Promise<Files> {
  const started = page.waitForEvent("download");
  const [download] = await Promise.all([started, step(started)]);
  const zip = Object.entries(unzipSync(await readFile(await download.path())));
  return Object.fromEntries(zip.map(([path, bytes]) => [path, Buffer.from(bytes).toString()]));
}

/** Downloads an export, going on past any list of problems. */
export function download(page: Page, item: "Terraform (HCL)" | "CDKTF (TypeScript)"): Promise<Files> {
  return downloaded(page, async (started) => {
    await page.getByRole("button", { name: "Export", exact: true }).click();
    await page.getByRole("menuitem", { name: item }).click();
    const goOn = page.getByRole("dialog").getByRole("button", { name: /^(Download|Export)/ });
    const asked = goOn.waitFor().then(
      () => true,
      () => false,
    );
    if (await Promise.race([started.then(() => false), asked])) await goOn.click();
  });
}

/** The project's files as they are now, byte for byte. */
export function projectFiles(page: Page): Promise<Files> {
  return download(page, "Terraform (HCL)");
}

export function node(page: Page, address: string): Locator {
  return page.locator(`[data-address="${address}"]`);
}

/** Adds the palette's first result for a query. */
export async function addFromPalette(page: Page, query: string): Promise<void> {
  const search = page.getByRole("searchbox", { name: "Search resources" });
  await search.fill(query);
  await search.press("Enter");
  await expect(page.getByPlaceholder("Search resources")).toHaveValue("");
}
