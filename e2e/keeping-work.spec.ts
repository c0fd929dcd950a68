import type { Page } from "@playwright/test";
import { dragCard } from "./support/canvas";
import { dropFiles, node, openProject } from "./support/project";
import { test } from "./support/served";
import { browserStore, button, expectRange, expectStatus, network, rangeOf } from "./support/storage";
import { expect } from "./support/test";

const MAIN = network("10.0.0.0/16");

/** Types and closes the tab while the browser store is busy, as it is for a moment after every key. */
async function typeAndClose(page: Page, cidr: string) {
  const input = await rangeOf(page);
  await page.evaluate(async () => {
    const request = indexedDB.open("groundplan");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const store = request.result.transaction("headers", "readwrite").objectStore("headers");
    const keepBusy = () => (store.count().onsuccess = keepBusy);
    keepBusy();
  });
  await input.fill("10.5.0.0/16");
  await input.fill(cidr);
  const [url, context] = [page.url(), page.context()];
  await page.close();
  const next = await context.newPage();
  await next.goto(url);
  return next;
}

test("what was typed just before the tab closed is there, in a browser project and in a folder", async ({
  page,
  context,
  serve,
}) => {
  const other = await context.newPage();
  await openProject(other, { "main.tf": MAIN });
  await expectStatus(other, "Saved");
  await expectRange(await typeAndClose(other, "10.1.0.0/16"), "10.1.0.0/16");

  await serve({ "main.tf": MAIN });
  await expectRange(await typeAndClose(page, "10.2.0.0/16"), "10.2.0.0/16");
});

test("edits of a large file, which a worker stores, are stored exactly, and outlast the tab", async ({
  page,
  serve,
}) => {
  const large = (cidr: string) => `${network(cidr)}${"# Ünïcode 🌍, to make the file large\n".repeat(4000)}`;
  const storedTexts = async (tab: Page) => JSON.stringify(await browserStore(tab));
  for (const open of [
    () => openProject(page, { "main.tf": large("10.0.0.0/16") }),
    () => serve({ "main.tf": large("10.0.0.0/16") }),
  ]) {
    await open();
    for (const cidr of ["10.1.0.0/16", "10.22.0.0/16", "10.3.0.0/24"]) await (await rangeOf(page)).fill(cidr);
    await expect
      .poll(async () => (await storedTexts(page)).includes(JSON.stringify(large("10.3.0.0/24"))))
      .toBe(true);
    expect(page.workers().filter((worker) => worker.url().includes("commit.worker"))).toHaveLength(1);
  }
  await expectRange(await typeAndClose(page, "10.4.0.0/16"), "10.4.0.0/16");
});

test("imported files that can't be read are still named after a reload, and a layout is replaced only on request", async ({
  page,
}) => {
  const damaged = '{ "version": 1, "notes": [{ "text": "Agreed';
  await page.goto("./");
  await expect(button(page, "Open a project")).toBeVisible();
  const wide = Buffer.from("\uFEFFlocals {}", "utf16le");
  await dropFiles(page, { "main.tf": MAIN, "groundplan.json": damaged, "wide.tf": wide });
  const storedLayout = async () => Object.values(await browserStore(page))[0]!.entries["groundplan.json"];
  await dragCard(page, "aws_vpc.main", { x: 600, y: 300 });
  await expectStatus(page, "Saved");
  await page.reload();
  await expect(page.getByText("wide.tf is saved as UTF-16")).toBeVisible();
  await expect(page.getByText("groundplan.json is damaged")).toBeVisible();
  expect(await storedLayout()).toBe(damaged);

  await dragCard(page, "aws_vpc.main", { x: 640, y: 320 });
  await button(page, "Replace it").click();
  await expect(page.getByText("groundplan.json is damaged")).toBeHidden();
  await expect.poll(storedLayout).toContain("aws_vpc.main");
});

test("each file that is refused is named, whatever came with it", async ({ page }) => {
  const schema = (providers: string) => `{"format_version":"1.0","provider_schemas":{${providers}`;
  await openProject(page, { "main.tf": MAIN });
  await dropFiles(page, { "README.md": "# Network", "a.tfstate": "{}" });
  await expect(
    page.getByText(/README\.md is a README.*a\.tfstate is a Terraform state/).first(),
  ).toBeVisible();
  await dropFiles(page, {
    "cut.json": schema(""),
    "empty.json": schema("}}"),
    "good.json": schema('"acme/a":{}}}'),
  });
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("list", { name: "Loaded schemas" })).toContainText("acme/a");
  await expect(dialog.getByRole("alert")).toHaveText([/cut\.json is cut short/, /empty\.json holds no/]);
});

test("without git, a link that leaves the folder is checked as the command line checks it, and is read-only", async ({
  page,
  serve,
}) => {
  const folder = await serve({
    "../shared/network.tf": MAIN,
    "network.tf": { link: "../shared/network.tf" },
    "main.tf": 'output "id" {\n  value = aws_vpc.main.id\n}\n',
  });
  await expect(node(page, "aws_vpc.main")).toBeVisible();
  await expect(button(page, "Problems: No problems")).toBeVisible();
  await expect(
    page.getByText("Read-only, because linked from outside this folder: network.tf"),
  ).toBeVisible();
  await (await rangeOf(page)).fill("10.1.0.0/16");
  await expect(page.getByText("so Groundplan doesn't change it").first()).toBeVisible();
  await expectStatus(page, "Saved");
  expect(folder.read("network.tf")).toBe(MAIN);
});
