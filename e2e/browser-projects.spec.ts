import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { RECORD_VERSION } from "../src/app/storage/records/record-format";
import { addFromPalette, downloaded, dropFiles, node, openProject, projectFiles } from "./support/project";
import {
  browserStore,
  button,
  expectRange,
  expectStatus,
  kill,
  network,
  projectMenu,
  rangeOf,
  setRange,
} from "./support/storage";
import { expect, test } from "./support/test";

const PROJECT = { "Network/main.tf": network("10.0.0.0/16") };

function fixture(version: number) {
  const text = readFileSync(`tests/fixtures/formats/browser-store-${version}.json`, "utf8");
  return JSON.parse(text, (key, value) => (key === "bytes" ? Uint8Array.from(value) : value));
}

test("what was shown as saved survives a reload, and a page that is killed in mid-edit", async ({
  page,
  context,
}) => {
  await openProject(page, PROJECT);
  await setRange(page, "10.1.0.0/16");
  await expectStatus(page, "Saved");
  await page.reload();
  await expectRange(page, "10.1.0.0/16");

  await setRange(page, "10.2.0.0/16");
  await expectStatus(page, "Saved");
  await (await rangeOf(page)).fill("10.2.0.0/1");
  await kill(page);
  const next = await context.newPage();
  await next.goto("./");
  await expectStatus(next, "Saved");
  expect([network("10.2.0.0/16"), network("10.2.0.0/1")]).toContain((await projectFiles(next))["main.tf"]);
});

test("a second tab follows the first, and one that has missed a change can't overwrite it", async ({
  page,
  context,
}) => {
  await openProject(page, PROJECT);
  await expectStatus(page, "Saved");
  const second = await context.newPage();
  await second.goto("./");
  await setRange(second, "10.1.0.0/16");
  await expectRange(page, "10.1.0.0/16");

  // As a tab that the browser has frozen, it hears nothing from the others.
  await second.addInitScript(() =>
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }),
  );
  await second.reload();
  await expectStatus(second, "Saved");
  await setRange(page, "10.2.0.0/16");
  await expectStatus(page, "Saved");
  await setRange(second, "10.3.0.0/16");
  await expect(second.getByText("this tab now works on a copy")).toBeVisible();
  await expectStatus(second, "Saved");

  const texts = Object.values(await browserStore(page)).map(({ entries }) => entries["main.tf"] as string);
  expect(texts.sort()).toEqual([network("10.2.0.0/16"), network("10.3.0.0/16")]);
  await page.reload();
  await expectRange(page, "10.2.0.0/16");
});

test("a full store warns until there is room, offers a download, and keeps the last commit whole", async ({
  page,
  context,
  baseURL,
}) => {
  const session = await context.newCDPSession(page);
  const origin = new URL(baseURL!).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 300_000 });
  await openProject(page, PROJECT);
  await expectStatus(page, "Saved");
  const before = await browserStore(page);

  const added = { "small.tf": "# small\n", "large.tf": `# ${randomBytes(600_000).toString("base64")}\n` };
  await dropFiles(page, added);
  await button(page, "Add to this module").click();
  const warning = page.getByRole("alert").filter({ hasText: "storage is full" });
  await expect(warning).toBeVisible();
  await expectStatus(page, "Not saved");
  expect(await browserStore(page)).toEqual(before);
  expect(await downloaded(page, () => button(warning, "Download the files").click())).toMatchObject(added);

  await dropFiles(page, { "other.zip": zipSync({ "main.tf": new Uint8Array() }) });
  await button(page.getByRole("dialog", { name: /not saved/ }), "Stay").click();
  await expect(page.getByText("Opening…")).toBeHidden();
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await expectStatus(page, "Saved");
  await expect(warning).toBeHidden();
  expect(Object.values(await browserStore(page))[0]!.entries).toMatchObject(added);
});

test("without a store the app still works, warns and offers a download", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await page.goto("./");
  await addFromPalette(page, "aws_vpc");
  await expect(page.locator('[data-address^="aws_vpc."]')).toBeVisible();
  const warning = page.getByRole("alert").filter({ hasText: "storage is unavailable" });
  const files = await downloaded(page, () => button(warning, "Download the files").click());
  expect(files["main.tf"]).toContain('resource "aws_vpc"');

  await projectMenu(page, "New project");
  await button(page, "Leave anyway").click();
  await expect(button(page, "Open a project")).toBeVisible();
});

const { header, entries } = fixture(RECORD_VERSION);
const UNREADABLE = {
  "a corrupt header": [{ header: "\u0000garbage", entries }, /damaged/],
  "a corrupt entry": [{ header, entries: { ...entries, "groundplan.json": 7 } }, /damaged/],
  "a lost entry": [{ header, entries: { "main.tf": entries["main.tf"] } }, /damaged/],
  "a newer version": [{ header: { ...header, version: RECORD_VERSION + 1 }, entries }, /newer version/],
} as const;

for (const [name, [record, message]] of Object.entries(UNREADABLE)) {
  test(`a record with ${name} is named, left untouched, and can be downloaded`, async ({ page }) => {
    await page.goto("./");
    await expect(button(page, "Open a project")).toBeVisible();
    await browserStore(page, { stored: record });
    await page.reload();
    const warning = page.getByRole("alert").filter({ hasText: message });
    const files = await downloaded(page, () => button(warning, "Download it").click());
    expect(files["main.tf"]).toBe(entries["main.tf"]);
    await expect(button(page, "Project: Untitled project")).toBeVisible();

    await addFromPalette(page, "variable");
    await expectStatus(page, "Saved");
    expect((await browserStore(page)).stored).toEqual(record);
  });
}

for (let version = 1; version <= RECORD_VERSION; version++) {
  test(`a record of version ${version} opens, with its layout and the script that it reads`, async ({
    page,
  }) => {
    await page.goto("./");
    await expect(button(page, "Open a project")).toBeVisible();
    await browserStore(page, { stored: fixture(version) });
    await page.reload();
    await expect(node(page, "aws_vpc.main")).toBeVisible();
    expect(await projectFiles(page)).toEqual({ ...entries, "boot.sh": "echo\n" });
    expect((await browserStore(page)).stored, "opening writes nothing").toEqual(fixture(version));
  });
}

test("projects are renamed, duplicated, deleted and brought back", async ({ page }) => {
  await openProject(page, PROJECT);
  await projectMenu(page, "Projects in this browser");
  const dialog = page.getByRole("dialog");
  await button(dialog, "Duplicate Network").click();
  await button(dialog, "Rename Network (copy)").click();
  await dialog.getByLabel("Project name").fill("<b>Staging</b>");
  await page.keyboard.press("Enter");
  await button(dialog, "Open <b>Staging</b>").click();
  await expect(button(page, "Project: <b>Staging</b>")).toBeVisible();
  await setRange(page, "10.9.0.0/16");

  await projectMenu(page, "Projects in this browser");
  await button(dialog, "Delete <b>Staging</b>").click();
  await expect(dialog.getByRole("listitem")).toHaveText([/^NetworkOpen/]);
  await button(dialog, "Undo").click();
  await button(dialog, "Open <b>Staging</b>").click();
  await expect(button(page, "Project: <b>Staging</b>")).toBeVisible();
  await expectRange(page, "10.9.0.0/16");
});

test("a deleted project is erased a day later, and no other is", async ({ page }) => {
  await page.goto("./");
  await expect(button(page, "Open a project")).toBeVisible();
  const deleted = (hoursAgo: number, version = RECORD_VERSION) => ({
    header: { ...header, version, deletedAt: Date.now() - hoursAgo * 3_600_000 },
    entries,
  });
  await browserStore(page, { old: deleted(25), recent: deleted(23), newer: deleted(25, RECORD_VERSION + 1) });
  await page.reload();
  await expect.poll(async () => Object.keys(await browserStore(page))).toEqual(["newer", "recent"]);
});
