import AxeBuilder from "@axe-core/playwright";
import { centreOf, distance, overlaps } from "../src/diagram/geometry/geometry";
import { resources } from "../tests/support/diagram";
import { boxOf, canvas, dragCard, dragTo, edge, findInProject, headerOf, startEdge } from "./support/canvas";
import { addFromPalette, node, openProject, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

const CARDS = {
  "main.tf": resources({
    "aws_instance.web": 'instance_type = "t3.micro"; ami = "ami-1"',
    "aws_key_pair.admin": 'public_key = "ssh-ed25519 AAAA"',
    "aws_security_group.web": 'name = "web"',
    "aws_sqs_queue.jobs": "",
    "aws_sqs_queue.failed": "",
  }),
};

test("a drag is one step, moves nothing else, and is there after a reload", async ({ page }) => {
  await openProject(page, CARDS);
  const offset = async () => {
    const [moved, other] = [
      await boxOf(node(page, "aws_instance.web")),
      await boxOf(node(page, "aws_key_pair.admin")),
    ];
    return [moved.x - other.x, moved.y - other.y].map((length) => Math.round((length / other.width) * 256));
  };
  const [before, other] = [await offset(), await boxOf(node(page, "aws_key_pair.admin"))];
  const start = await headerOf(page, "aws_instance.web");
  await dragCard(page, "aws_instance.web", { x: start.x + 30, y: start.y - 110 });
  const after = await offset();
  expect(after[1]).toBeLessThan(before[1]! - 90);
  expect(await boxOf(node(page, "aws_key_pair.admin"))).toEqual(other);

  await page.keyboard.press("Control+z");
  expect(await offset()).toEqual(before);
  await page.keyboard.press("Control+Shift+z");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await page.reload();
  expect(await offset()).toEqual(after);
});

test("a note lands on no card, is dragged as one step, and is reached by the arrow keys", async ({
  page,
}) => {
  await openProject(page, { "main.tf": resources({ "aws_sqs_queue.jobs": "" }) });
  await canvas(page).press("n");
  await page.getByRole("textbox", { name: "Note" }).fill("Ask first");
  await page.keyboard.press("Escape");
  const note = page.getByRole("note");
  const [before, card] = [await boxOf(note), await boxOf(node(page, "aws_sqs_queue.jobs"))];
  expect(overlaps(before, card)).toBe(false);

  await dragTo(page, centreOf(before), { x: centreOf(before).x, y: card.y - 120 });
  await page.mouse.up();
  const after = await boxOf(note);
  expect(Math.abs(centreOf(after).y - (card.y - 120))).toBeLessThan(8);
  await page.keyboard.press("Control+z");
  expect(await boxOf(note)).toEqual(before);
  await page.keyboard.press("Control+Shift+z");

  await node(page, "aws_sqs_queue.jobs").click();
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("textbox", { name: "Note" })).toHaveValue("Ask first");
});

test("a new edge starts at its dot, and Escape gives it up", async ({ page }) => {
  await openProject(page, CARDS);
  await startEdge(page, "aws_instance.web", "aws_key_pair.admin");
  const line = page.locator(".react-flow__connection-path");
  const start = await line.evaluate((path: SVGPathElement) => {
    const { x, y } = path.getPointAtLength(0).matrixTransform(path.getScreenCTM()!);
    return { x, y };
  });
  const dot = await boxOf(node(page, "aws_instance.web").locator(".source"));
  expect(distance(start, centreOf(dot))).toBeLessThan(3);
  await page.keyboard.press("Escape");
  await expect(line).toHaveCount(0);
  await page.mouse.up();
  expect(await projectFiles(page)).toEqual(CARDS);
});

test("an edge proposes the likeliest reference in either direction, and can be deleted", async ({ page }) => {
  // A value that would be replaced makes the app ask.
  const main = CARDS["main.tf"].replace('"ami-1"', '"ami-1"\n  vpc_security_group_ids = var.groups');
  await openProject(page, { "main.tf": `${main}\nvariable "groups" {\n  default = []\n}\n` });
  await expect(page.getByText("No problems")).toBeVisible();
  await startEdge(page, "aws_security_group.web", "aws_instance.web");
  await expect(node(page, "aws_instance.web")).toHaveAttribute("data-accepts-drop", "yes");
  await expect(node(page, "aws_sqs_queue.jobs")).toHaveAttribute("data-accepts-drop", "no");
  await page.mouse.up();
  await expect(page.getByRole("option", { selected: true })).toContainText("vpc_security_group_ids");
  await expect(page.getByRole("searchbox", { name: "Filter references" })).toBeFocused();
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    const axe = new AxeBuilder({ page }).include('[role="application"]').include('[role="dialog"]');
    const { violations } = await axe.options({ resultTypes: ["violations"], preload: false }).analyze();
    expect.soft(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
  }
  await page.keyboard.press("Enter");
  await expect(edge(page, "aws_instance.web", "aws_security_group.web")).toHaveText("vpc_security_group_ids");

  await startEdge(page, "aws_sqs_queue.jobs", "aws_sqs_queue.failed");
  await page.mouse.up();
  await page.getByRole("option", { name: "depends_on = [aws_sqs_queue.failed]" }).click();
  await expect(edge(page, "aws_sqs_queue.jobs", "aws_sqs_queue.failed")).toHaveText("depends_on");
  expect((await projectFiles(page))["main.tf"]).toMatch(
    /vpc_security_group_ids += \[aws_security_group.web.id\]/,
  );

  await edge(page, "aws_instance.web", "aws_security_group.web").locator("text").click();
  await page.keyboard.press("Delete");
  expect((await projectFiles(page))["main.tf"]).not.toContain("vpc_security_group_ids");
});

test("many cards are selected, copied as HCL, pasted, duplicated and deleted", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openProject(page, {
    "main.tf": resources({ "aws_sqs_queue.a": "", "aws_sqs_queue.b": "name = aws_sqs_queue.a.name" }),
  });
  const pane = await boxOf(canvas(page));
  await page.keyboard.down("Shift");
  await dragTo(
    page,
    { x: pane.x + 45, y: pane.y + 45 },
    { x: pane.x + pane.width - 45, y: pane.y + pane.height - 100 },
  );
  await page.mouse.up();
  await page.keyboard.up("Shift");
  await expect(page.locator("[data-address][data-selected]")).toHaveCount(2);

  await page.keyboard.press("Control+c");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
    'resource "aws_sqs_queue" "a" {}',
  );
  await page.keyboard.press("Control+v");
  await expect(edge(page, "aws_sqs_queue.b_2", "aws_sqs_queue.a_2")).toBeAttached();
  await expect(node(page, "aws_sqs_queue.b_2")).toBeInViewport();

  await node(page, "aws_sqs_queue.a").click();
  await page.keyboard.press("Control+d");
  await expect(node(page, "aws_sqs_queue.a_3")).toHaveAttribute("data-selected");
  await node(page, "aws_sqs_queue.a").click({ modifiers: ["Shift"] });
  await node(page, "aws_sqs_queue.a").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(page.getByText("aws_sqs_queue.a is still referred to by aws_sqs_queue.b.")).toBeVisible();
  await expect(page.locator("[data-address]")).toHaveCount(3);
});

test("cards show repetition, problems, cycles, damage and what is not checked, and a module opens", async ({
  page,
}) => {
  await openProject(page, {
    "main.tf": `module "child" { source = "./child" }\n${resources({
      "aws_sqs_queue.a": "count = 3; name = aws_sqs_queue.b.name",
      "aws_sqs_queue.b": "name = aws_sqs_queue.a[0].name",
      "aws_key_pair.lacking": "key_name = []",
      "pagerduty_team.ops": "",
    })}`,
    "broken.tf": resources({ "aws_s3_bucket.broken": "bucket =" }),
    "child/main.tf": resources({ "aws_sqs_queue.inner": "" }),
  });
  await expect(node(page, "aws_sqs_queue.a")).toContainText("×3");
  await expect(node(page, "aws_sqs_queue.b")).toContainText("cycle");
  await expect(node(page, "pagerduty_team.ops")).toContainText("not checked");
  await expect(node(page, "aws_s3_bucket.broken")).toContainText("syntax error");
  await expect(node(page, "aws_key_pair.lacking").getByRole("img", { name: "1 error" })).toBeVisible();
  await expect(node(page, "aws_key_pair.lacking")).toContainText("1 needed");
  await node(page, "module.child").dblclick();
  await expect(page.locator("[data-address]")).toHaveAttribute("data-address", "aws_sqs_queue.inner");
  await findInProject(page, "pagerduty_team.ops");
});

test("a large project is painted from afar, and any block of it can be picked or found", async ({ page }) => {
  const queues = Array.from({ length: 520 }, (_, index) => [`aws_sqs_queue.q${index}`, "name = var.name"]);
  await openProject(page, { "main.tf": `variable "name" {}\n${resources(Object.fromEntries(queues))}` });
  await expect(page.locator("[data-address]")).toHaveCount(1);
  const first = await boxOf(page.locator("[data-address]"));
  await page.mouse.click(first.x + first.width * 1.6, first.y + first.height / 2, { delay: 50 });
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.locator("[data-address][data-selected]")).toHaveCount(1);

  for (const address of ["aws_sqs_queue.q299", "var.name"]) {
    await findInProject(page, address);
    const [card, pane] = [await boxOf(node(page, address)), await boxOf(canvas(page))];
    expect(card.width).toBe(256);
    expect(Math.abs(card.x + card.width / 2 - pane.x - pane.width / 2)).toBeLessThan(2);
  }
  expect(await page.locator("[data-address]").count()).toBeLessThan(100);

  // At this size the drawing follows an edit a few tasks later. A dropped card must not jump meanwhile.
  const queue = "aws_sqs_queue.q299";
  await findInProject(page, queue);
  const [before, start] = [await boxOf(node(page, queue)), await headerOf(page, queue)];
  await dragTo(page, start, { x: start.x + 48, y: start.y });
  await expect.poll(async () => (await boxOf(node(page, queue))).x).toBeGreaterThan(before.x + 40);
  const places = await node(page, queue).evaluateHandle((card) => {
    const seen = new Set([card.getBoundingClientRect().x]);
    new MutationObserver(() => seen.add(card.getBoundingClientRect().x)).observe(card.parentElement!, {
      attributes: true,
    });
    return seen;
  });
  await page.mouse.up();
  await page.locator('[data-path="name"]').getByLabel("name", { exact: true }).fill('"orders"');
  await expect(node(page, queue)).toContainText("orders");
  expect(await places.evaluate((seen) => seen.size)).toBe(1);
  await canvas(page).press("Control+z");
  await canvas(page).press("Control+z");
  await expect.poll(() => node(page, queue).boundingBox()).toEqual(before);
});

test("the keys connect, open a form, come back from it, and go to a box", async ({ page }) => {
  await openProject(page, { "main.tf": resources({ "aws_subnet.a": "", "aws_instance.web": "" }) });
  await findInProject(page, "aws_instance.web");
  await page.keyboard.press("c");
  await page.keyboard.type("aws_subnet.a");
  await page.keyboard.press("Enter");
  await expect(node(page, "aws_subnet.a").getByRole("button", { name: /^Collapse/ })).toBeVisible();

  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "Inspector" }).locator(":focus")).toBeVisible();
  await page.keyboard.press("Control+.");
  await expect(canvas(page)).toBeFocused();
  await page.keyboard.press("ArrowUp");
  await expect(node(page, "aws_subnet.a")).toHaveAttribute("data-selected");
});

test("a new block lands in view and moves nothing", async ({ page }) => {
  await openProject(page, { "main.tf": resources({ "aws_sqs_queue.jobs": "" }) });
  const before = await boxOf(node(page, "aws_sqs_queue.jobs"));
  await addFromPalette(page, "aws_sns_topic");
  await expect(node(page, "aws_sns_topic.main")).toBeInViewport({ ratio: 1 });
  expect(await boxOf(node(page, "aws_sqs_queue.jobs"))).toEqual(before);
});
