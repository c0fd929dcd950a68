import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { encloses, overlaps } from "../src/diagram/geometry/geometry";
import { resources } from "../tests/support/diagram";
import { boxOf, canvas, dragCard, headerOf } from "./support/canvas";
import { addFromPalette, node, openProject, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

const rule = (group: string, source: string) =>
  `security_group_id = aws_security_group.${group}.id; source_security_group_id = aws_security_group.${source}.id`;

const FILES = {
  "main.tf": resources({
    "aws_vpc.main": 'cidr_block = "10.0.0.0/16"',
    "aws_subnet.a": 'vpc_id = aws_vpc.main.id; cidr_block = "10.0.0.0/24"',
    "aws_instance.web": "vpc_security_group_ids = [aws_security_group.app.id]",
    "aws_security_group.app": "",
    "aws_security_group.db": "",
    "aws_security_group_rule.out": rule("app", "db"),
    "aws_security_group_rule.in": rule("db", "app"),
  }),
};

const cards = (page: Page) => page.locator("[data-address]");

test("the legend counts the reference graph, and folded blocks are selected and duplicated too", async ({
  page,
}) => {
  await openProject(page, FILES);
  await node(page, "aws_security_group.app").locator("header").click();
  const legend = page.getByRole("list", { name: "Legend" });
  await expect(legend.getByRole("listitem")).toHaveText([
    "Needs 0 blocks",
    "Needed by 3 blocks",
    "Folded inside",
  ]);
  await expect(node(page, "aws_security_group.db")).toHaveAttribute("data-relation", "dependent");
  expect(overlaps(await boxOf(legend), await boxOf(page.getByRole("group", { name: "Canvas tools" })))).toBe(
    false,
  );

  await page.keyboard.press("Control+d");
  await expect(page.getByText("Also duplicated 1 folded block: aws_security_group_rule.out.")).toBeVisible();
  await expect(node(page, "aws_security_group.app_2")).toContainText("rule");

  await node(page, "aws_security_group.app_2").locator("header").click();
  for (const key of ["f", "Delete"]) await canvas(page).press(key);
  await expect(node(page, "aws_subnet.a")).toBeInViewport();
  await expect(page.getByRole("group", { name: "Canvas tools" })).toBeVisible();

  for (const key of ["Control+a", "Delete"]) await canvas(page).press(key);
  await expect(page.getByRole("region", { name: "Welcome" })).toBeVisible();
});

test("a card joins no box that is under the palette, and is in sight after a drop into a collapsed one", async ({
  page,
}) => {
  const inBox = resources({ "aws_nat_gateway.nat": "subnet_id = aws_subnet.a.id" });
  const files = {
    "main.tf": `${FILES["main.tf"]}
${inBox}`,
  };
  await openProject(page, files);
  const pane = await boxOf(canvas(page));
  const subnet = await headerOf(page, "aws_subnet.a");
  const hidden = { x: pane.x - 30, y: subnet.y };
  await page.mouse.move(subnet.x, pane.y + 6);
  await page.mouse.down({ button: "middle" });
  await page.mouse.move(hidden.x, pane.y + 6, { steps: 4 });
  await page.mouse.up({ button: "middle" });
  const machine = await headerOf(page, "aws_instance.web");
  expect(machine.x).toBeGreaterThan(pane.x);
  await dragCard(page, "aws_instance.web", hidden);
  await expect.poll(() => headerOf(page, "aws_instance.web")).toEqual(machine);
  expect(await projectFiles(page)).toEqual(files);

  await canvas(page).press("Shift+1");
  await page.getByRole("button", { name: "Collapse aws_subnet.a" }).click();
  await dragCard(page, "aws_instance.web", await headerOf(page, "aws_subnet.a"));
  await expect(node(page, "aws_nat_gateway.nat")).toBeAttached();
  await expect(node(page, "aws_instance.web")).toHaveAttribute("data-selected");
  await expect(node(page, "aws_instance.web")).toBeInViewport();
});

/** Each card's place, whatever the viewport. */
async function arrangement(page: Page) {
  const boxes = await cards(page).evaluateAll((all) =>
    all.map((card) => [(card as HTMLElement).dataset.address, card.parentElement!.style.transform]),
  );
  return Object.fromEntries(boxes);
}

test("a template opens in view, and a reload shows the same cards in the same places", async ({ page }) => {
  await page.goto("./");
  // The canvas loads at the first pointer move, and has drawn the empty project by the time of the click.
  await page.mouse.move(600, 300);
  await canvas(page).waitFor({ state: "attached" });
  await page.getByRole("button", { name: "AWS virtual machine" }).click();
  await expect(page.getByRole("tab", { name: "Architecture" })).toHaveAttribute("aria-selected", "true");
  await page.getByRole("tab", { name: "Blocks" }).click();
  await expect(cards(page).first()).toBeAttached();
  await expect(async () => {
    const pane = await boxOf(canvas(page));
    for (const card of await cards(page).all()) expect(encloses(pane, await boxOf(card))).toBe(true);
  }).toPass({ timeout: 10_000 });

  await addFromPalette(page, "aws_sqs_queue");
  await expect(node(page, "aws_sqs_queue.main")).toBeAttached();
  const before = await arrangement(page);
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await page.reload();
  await expect.poll(() => arrangement(page)).toEqual(before);
});

test("undo in a note stays in the note, and a picture holds all of a long note", async ({ page }) => {
  await openProject(page, { "main.tf": resources({ "aws_sqs_queue.jobs": "" }) });
  await node(page, "aws_sqs_queue.jobs").click();
  await page.keyboard.press("Control+d");
  await expect(cards(page)).toHaveCount(2);
  await canvas(page).press("n");
  const note = page.getByRole("textbox", { name: "Note" });
  const text = `${"本番環境のデータベースは削除しないでください。".repeat(3)}
${"WWW MMM ".repeat(12)}https://example.com/${"w".repeat(70)}`;
  await note.fill(text);
  for (let times = 0; times < 3; times++) await page.keyboard.press("Control+z");
  await expect(note).toHaveValue("");
  await expect(cards(page)).toHaveCount(2);
  await page.keyboard.press("Control+Shift+z");
  await expect(note).toHaveValue(text);
  await page.keyboard.press("Escape");

  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await page.getByRole("menuitem", { name: "Picture (SVG)" }).click();
  const picture = await page.context().newPage();
  await picture.setContent(await readFile(await (await started).path(), "utf8"));
  const paper = await boxOf(picture.locator(".note rect"));
  const lines = await picture.locator(".note text").all();
  // A machine without a Japanese font draws narrower boxes in place of the characters, so their number is checked too.
  expect((await lines[0]!.textContent())!.length).toBeLessThanOrEqual(18);
  for (const line of lines) expect(encloses(paper, await boxOf(line))).toBe(true);
});
