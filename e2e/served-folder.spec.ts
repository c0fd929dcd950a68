import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Page, Route } from "@playwright/test";
import { downloaded, dropFiles, node, projectFiles } from "./support/project";
import { test } from "./support/served";
import { button, expectRange, expectStatus, kill, network, projectMenu, setRange } from "./support/storage";
import { expect } from "./support/test";

const MAIN = network("10.0.0.0/16");

async function save(page: Page) {
  await button(page, "Save").click();
  await expectStatus(page, "Saved");
}

/** The count stops being busy once the edits are in the browser store. */
async function expectKept(page: Page, count: string) {
  await expect(button(page, count)).toHaveAttribute("aria-busy", "false");
}

async function drag(page: Page, address: string) {
  await node(page, address).getByText(address.split(".")[1]!, { exact: true }).hover();
  await page.mouse.down();
  await page.mouse.move(600, 200, { steps: 4 });
  await page.mouse.up();
}

test("Save writes only the edit, after a look at the diff, and files keep their form", async ({
  page,
  serve,
}) => {
  const forms: Record<string, (text: string) => string | Buffer> = {
    crlf: (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    mixed: (text) => text.replace("\n", " déjà vu\r\n").replace("  cidr", "\tcidr").trimEnd(),
    latin: (text) => Buffer.from(`# caf\xe9\n${text}`, "latin1"),
  };
  const tree = (cidr: string) =>
    Object.fromEntries(
      Object.entries(forms).map(([name, form]) => [`réseau ${name}.tf`, form(network(cidr, name))]),
    );
  const folder = await serve({ ...tree("10.0.0.0/16"), "other.tf": "locals {}" });
  const stamps = () =>
    readdirSync(folder.dir).map((name) => [name, statSync(join(folder.dir, name)).mtimeMs]);
  const before = stamps();
  await expect(page.getByText("réseau latin.tf is not valid UTF-8, from line 1")).toBeVisible();
  await save(page);
  expect(stamps(), "opening and saving").toEqual(before);

  for (const name of Object.keys(forms)) await setRange(page, "10.1.0.0/16", name);
  await button(page, "3 changed files").click();
  await expect(page.getByRole("region", { name: "réseau crlf.tf" })).toContainText(
    '+  cidr_block = "10.1.0.0/16" # keep',
  );
  expect(stamps(), "before Save").toEqual(before);
  await page.keyboard.press("Control+S");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expectStatus(page, "Saved");
  for (const [path, content] of Object.entries(tree("10.1.0.0/16"))) {
    expect(readFileSync(join(folder.dir, path)), path).toEqual(Buffer.from(content));
  }
  expect(stamps()).toContainEqual(before.find(([name]) => name === "other.tf"));
  expect(stamps()).toHaveLength(before.length);
});

test("outside edits appear, and undo never reverts one", async ({ page, serve }) => {
  const folder = await serve({ "main.tf": MAIN, "old.tf": network("10.8.0.0/16", "old") });
  await setRange(page, "10.1.0.0/16");
  await save(page);
  folder.write({ "main.tf": network("10.2.0.0/16"), "new.tf": network("10.9.0.0/16", "new") });
  rmSync(join(folder.dir, "old.tf"));
  await expect(node(page, "aws_vpc.new")).toBeAttached();
  await expect(node(page, "aws_vpc.old")).toBeHidden();
  await expect(page.locator('[data-path="cidr_block"] input').first()).toHaveValue("10.2.0.0/16");
  await page.keyboard.press("Control+Z");
  await save(page);
  expect(folder.read("main.tf")).toBe(network("10.2.0.0/16"));
});

test("a file changed on both sides is not overwritten until the user chooses", async ({ page, serve }) => {
  const folder = await serve({ "main.tf": MAIN });
  const dialog = page.getByRole("dialog", { name: /main\.tf was also changed/ });
  async function conflict(mine: string, theirs: string, choice: string) {
    await setRange(page, mine);
    await expectKept(page, "1 changed file");
    folder.write({ "main.tf": theirs });
    await button(page, "Save").click();
    await expect(dialog.getByRole("region", { name: "My version" })).toContainText(mine);
    await expect(dialog.getByRole("region", { name: "On disk" })).toContainText(theirs.split("\n")[0]!);
    expect(folder.read("main.tf")).toBe(theirs);
    await button(dialog, choice).click();
    await save(page);
    return folder.read("main.tf");
  }
  expect(await conflict("10.1.0.0/16", network("10.2.0.0/16"), "Use the disk's version")).toBe(
    network("10.2.0.0/16"),
  );
  expect(await conflict("10.3.0.0/16", network("10.4.0.0/16"), "Keep my version")).toBe(
    network("10.3.0.0/16"),
  );
});

test("an outside change that arrives while a save waits its turn is not overwritten", async ({
  page,
  serve,
}) => {
  const folder = await serve({ "main.tf": MAIN });
  await setRange(page, "10.1.0.0/16");
  const held = new Promise<Route>((resolve) => void page.route("**/api/folder?*", resolve, { times: 1 }));
  await button(page, "Save").click();
  const look = await held;
  const response = await look.fetch();
  folder.write({ "main.tf": network("10.2.0.0/16") });
  // Queues a second look at the folder, which comes between the save's own look and its write.
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await look.fulfill({ response });
  await expect(page.getByRole("dialog", { name: /main\.tf was also changed/ })).toBeVisible();
  expect(folder.read("main.tf")).toBe(network("10.2.0.0/16"));
});

test("undoing the discard of an edit brings its conflict back, and the outside change is not overwritten", async ({
  page,
  serve,
}) => {
  const folder = await serve({ "main.tf": MAIN });
  await setRange(page, "10.1.0.0/16");
  folder.write({ "main.tf": network("10.2.0.0/16") });
  await expect(button(page, "Compare")).toBeVisible();
  await button(page, "1 changed file").click();
  await button(page, "Discard changes to main.tf").click();
  await button(page.getByRole("dialog"), "Close").click();
  await page.keyboard.press("Control+Z");
  await button(page, "Save").click();
  await expect(page.getByRole("region", { name: "My version" })).toContainText("10.1.0.0/16");
  expect(folder.read("main.tf")).toBe(network("10.2.0.0/16"));
});

test("another project opens only once a slow save has ended, and is not taken for edits to the folder", async ({
  page,
  serve,
}) => {
  const folder = await serve({ "main.tf": MAIN });
  await setRange(page, "10.1.0.0/16");
  const held = new Promise<Route>((resolve) => void page.route("**/api/save?*", resolve));
  await button(page, "Save").click();
  const request = await held;
  await projectMenu(page, "New project");
  await request.continue();
  await expect(button(page, "Project: Untitled project")).toBeVisible();
  expect(folder.read("main.tf")).toBe(network("10.1.0.0/16"));
  await projectMenu(page, "Back to my infra");
  await expectRange(page, "10.1.0.0/16");
  await expectStatus(page, "Saved");
});

test("a hidden tab gives up its connection, and catches up when it is shown", async ({ page, serve }) => {
  const listening = page.waitForResponse("**/api/events?*");
  const folder = await serve({ "main.tf": MAIN });
  const events = (await listening).request();
  const setHidden = (value: boolean) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await Promise.all([page.waitForEvent("requestfailed", (request) => request === events), setHidden(true)]);
  folder.write({ "new.tf": network("10.9.0.0/16", "new") });
  await setHidden(false);
  await expect(node(page, "aws_vpc.new")).toBeAttached();
});

test("a failed write says what was written, and keeps the rest unsaved", async ({ page, serve }) => {
  const folder = await serve({ "main.tf": MAIN });
  await setRange(page, "10.1.0.0/16");
  await dropFiles(page, { "new.tf": "# new\n" });
  await button(page, "Add to this module").click();
  // Unlike a file's mode, this stops root too.
  mkdirSync(join(folder.dir, "new.tf"));
  await button(page, "Save").click();
  await expect(page.getByText("Could not write")).toContainText(
    /Could not write new\.tf: .* Written: main\.tf\./,
  );
  expect(folder.read("main.tf")).toBe(network("10.1.0.0/16"));
  await expectKept(page, "1 changed file");

  rmdirSync(join(folder.dir, "new.tf"));
  await button(page.getByRole("alert").filter({ hasText: "Could not write" }), "Try again").click();
  await expectStatus(page, "Saved");
  expect(folder.read("new.tf")).toBe("# new\n");
});

test("unsaved edits survive a reload, a killed page, and the server stopping and coming back", async ({
  page,
  context,
  serve,
}) => {
  const folder = await serve({ "main.tf": MAIN });
  await setRange(page, "10.1.0.0/16");
  await expectKept(page, "1 changed file");
  await page.reload();
  await expectRange(page, "10.1.0.0/16");
  await kill(page);
  const old = await context.newPage();
  await old.goto(folder.server.url);
  await expectRange(old, "10.1.0.0/16");

  await folder.server.stop();
  const stopped = old.getByRole("alert").filter({ hasText: "Your edits are kept in this browser" });
  await expect(stopped).toBeVisible();
  await setRange(old, "10.2.0.0/16");
  await button(old, "Save").click();
  await expect(old.getByText("Nothing was written")).toBeVisible();
  const rescued = await downloaded(old, () => button(stopped, "Download the files").click());
  expect(rescued).toEqual({ "main.tf": network("10.2.0.0/16") });
  folder.write({ "meanwhile.tf": network("10.9.0.0/16", "meanwhile") });

  await folder.start();
  await expect(old.getByText("Open the new address")).toBeVisible();
  const fresh = await context.newPage();
  await fresh.goto(folder.server.url);
  await expectRange(fresh, "10.2.0.0/16");
  expect(folder.read("main.tf")).toBe(MAIN);

  // The old tab carries on as well, now that the browser knows the new address.
  await expect(node(old, "aws_vpc.meanwhile")).toBeAttached();
  await save(old);
  await expectStatus(fresh, "Saved");
  expect(folder.read("main.tf")).toBe(network("10.2.0.0/16"));
  for (const tab of [old, fresh]) await expect(tab.getByText(/Another tab|changed on disk/)).toBeHidden();
});

test("a conflicted groundplan.json costs only positions, and is replaced only on request", async ({
  page,
  serve,
}) => {
  const conflicted = '{\n<<<<<<< HEAD\n  "version": 1\n=======\n>>>>>>> theirs\n}\n';
  const folder = await serve({ "main.tf": MAIN, "groundplan.json": conflicted });
  await expect(page.getByText("groundplan.json has a merge conflict")).toBeVisible();
  await drag(page, "aws_vpc.main");
  await setRange(page, "10.1.0.0/16");
  await save(page);
  expect([folder.read("main.tf"), folder.read("groundplan.json")]).toEqual([
    network("10.1.0.0/16"),
    conflicted,
  ]);

  await button(page, "Replace it").click();
  await expect(page.getByText("has a merge conflict")).toBeHidden();
  expect(Object.keys(JSON.parse(folder.read("groundplan.json")).nodes)).toEqual(["aws_vpc.main"]);
});

test("a groundplan.json that can't be opened doesn't hold the other files back", async ({ page, serve }) => {
  const folder = await serve({ "main.tf": MAIN, "groundplan.json": { link: "gone" } });
  await drag(page, "aws_vpc.main");
  await setRange(page, "10.1.0.0/16");
  await save(page);
  expect(folder.read("main.tf")).toBe(network("10.1.0.0/16"));
});

test("an export takes along the script that an unsaved edit reads, and no other file", async ({
  page,
  serve,
}) => {
  await serve({ "main.tf": MAIN, "boot.sh": "echo\n", "notes.txt": "", "terraform.tfstate": "{}" });
  await projectMenu(page, "Paste HCL");
  await page
    .getByLabel("HCL", { exact: true })
    .fill('output "boot" {\n  value = file("${path.module}/boot.sh")\n}\n');
  await button(page, "Add to this module").click();
  expect(Object.keys(await projectFiles(page)).filter((path) => !/\.tf$|groundplan/.test(path))).toEqual([
    "boot.sh",
  ]);
});

test("a new file never replaces one that could not be read, waits through a visit elsewhere, and can be discarded", async ({
  page,
  serve,
}) => {
  const wide = Buffer.from("\uFEFFlocals {}", "utf16le");
  const folder = await serve({ "main.tf": MAIN, "wide.tf": wide });
  await expect(page.getByText("wide.tf is saved as UTF-16")).toBeVisible();
  await expect(page.getByRole("button", { name: "Problems: 1 error, 0 warnings" })).toBeVisible();
  await dropFiles(page, { "wide.tf": "# new\n" });
  await button(page, "Add to this module").click();
  await projectMenu(page, "New project");
  await expect(button(page, "Project: Untitled project")).toBeVisible();
  await projectMenu(page, "Back to my infra");

  await button(page, "Save").click();
  await expect(page.getByText("Could not write")).toContainText("wide.tf");
  expect(readFileSync(join(folder.dir, "wide.tf"))).toEqual(wide);
  await button(page, "1 changed file").click();
  await button(page, "Discard changes to wide.tf").click();
  await button(page, "Close").click();
  await expectStatus(page, "Saved");
  await expect(page.getByText("Could not write")).toBeHidden();
});
