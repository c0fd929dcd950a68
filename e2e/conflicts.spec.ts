import type { Page } from "@playwright/test";
import { addFromPalette, node } from "./support/project";
import { test } from "./support/served";
import { button, expectRange, expectStatus, network, setRange } from "./support/storage";
import { expect } from "./support/test";

const MAIN = network("10.0.0.0/16");
const OTHER = network("10.9.0.0/16", "other");

async function save(page: Page) {
  await button(page, "Save").click();
  await expectStatus(page, "Saved");
}

async function undo(page: Page) {
  await button(page.getByRole("banner"), "Undo").click();
}

test("blocks added on both sides are merged without a question, and the merge can be undone", async ({
  page,
  serve,
}) => {
  const folder = await serve({ "main.tf": MAIN });
  await expect(node(page, "aws_vpc.main")).toBeVisible();
  await addFromPalette(page, "aws_sqs_queue");
  await expect(node(page, "aws_sqs_queue.main")).toBeVisible();
  folder.write({ "main.tf": `${MAIN}\n${OTHER}` });
  await expect(node(page, "aws_vpc.other")).toBeAttached();
  await expect(page.getByText("Your edits were merged").first()).toBeVisible();

  await undo(page);
  await expect(node(page, "aws_vpc.other")).toBeHidden();
  await button(page, "Save").click();
  await button(page, "Use the merged text").click();
  await save(page);
  expect(folder.read("main.tf")).toMatch(/"aws_vpc" "main"[^]*"aws_vpc" "other"[^]*"aws_sqs_queue" "main"/);
});

test("only what both sides changed is asked about, the merged text can be edited, and each choice undone", async ({
  page,
  serve,
}) => {
  const crlf = (text: string) => text.replaceAll("\n", "\r\n");
  const folder = await serve({ "main.tf": crlf(MAIN) });
  const theirs = crlf(`${network("10.2.0.0/16")}\n${OTHER}`);
  await setRange(page, "10.1.0.0/16");
  folder.write({ "main.tf": theirs });
  for (const choice of ["Use the disk's version", "Keep my version"]) {
    await button(page, "Compare").click();
    await button(page, choice).click();
    await expect(button(page, "Compare")).toBeHidden();
    await undo(page);
    await expectRange(page, "10.1.0.0/16");
  }

  await button(page, "Save").click();
  const question = page.getByRole("radiogroup");
  await expect(question).toHaveAccessibleName(/aws_vpc.*main.*cidr_block/);
  expect(folder.read("main.tf")).toBe(theirs);
  await expect(button(page, "Use the merged text")).toBeDisabled();
  const merged = page.getByRole("textbox", { name: "Merged text" });
  await merged.press("Control+End");
  await page.keyboard.type("# Typed\n");
  await page.keyboard.press("Escape");
  await button(page, "Compare").click();
  await question.getByText("My version").click();
  await button(page, "Use the merged text").click();
  await save(page);
  expect(folder.read("main.tf")).toBe(crlf(`${network("10.1.0.0/16")}\n${OTHER}# Typed\n`));
});

test("a block that was moved to a file goes back when the disk's version of that file is taken", async ({
  page,
  serve,
}) => {
  const folder = await serve({ "main.tf": MAIN, "other.tf": OTHER });
  await setRange(page, "10.8.0.0/16", "other");
  await node(page, "aws_vpc.main").getByText("main", { exact: true }).click();
  await page.getByRole("tab", { name: "other.tf" }).click();
  await button(page, "File menu").click();
  await page.getByRole("menu").getByText("Move the selected block here").click();
  folder.write({ "other.tf": network("10.7.0.0/16", "other") });
  await button(page, "Compare").click();
  await button(page, "Use the disk's version").click();
  await expect(page.getByText(/undid the move of resource "aws_vpc" "main"/).first()).toBeVisible();
  await save(page);
  expect([folder.read("main.tf"), folder.read("other.tf")]).toEqual([MAIN, network("10.7.0.0/16", "other")]);
});

test("a file that is rewritten as UTF-16 is named as that, and merged once it can be read", async ({
  page,
  serve,
}) => {
  const folder = await serve({ "main.tf": MAIN });
  await setRange(page, "10.1.0.0/16");
  folder.write({ "main.tf": Buffer.from(`\uFEFF${MAIN}\n${OTHER}`, "utf16le") });
  await button(page, "Compare").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("main.tf is saved as UTF-16");
  await expect(dialog).not.toContainText("Deleted");
  folder.write({ "main.tf": `${MAIN}\n${OTHER}` });
  await expect(dialog).toBeHidden();
  await save(page);
  expect(folder.read("main.tf")).toBe(`${network("10.1.0.0/16")}\n${OTHER}`);
});
