import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { encloses } from "../src/diagram/geometry/geometry";
import { resources } from "../tests/support/diagram";
import { boxOf, canvas, dragTo, edge, findInProject, headerOf } from "./support/canvas";
import { node, openProject, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

const NETWORK = {
  "main.tf": resources({
    "aws_vpc.main": 'cidr_block = "10.0.0.0/16"',
    "aws_subnet.a": 'vpc_id = aws_vpc.main.id; cidr_block = "10.0.0.0/24"',
    "aws_subnet.b": 'vpc_id = aws_vpc.main.id; cidr_block = "10.0.1.0/24"',
    "aws_db_instance.db": 'engine = "postgres"; password = "hunter2"',
    "aws_instance.web": "subnet_id = aws_subnet.a.id; iam_instance_profile = aws_iam_role.web.name",
    "aws_iam_role.web": "",
    "aws_iam_role_policy_attachment.read": "role = aws_iam_role.web.name",
  }),
};

async function expectInside(page: Page, inner: string, outer: string) {
  await expect(async () => {
    expect(encloses(await boxOf(node(page, outer)), await boxOf(node(page, inner)))).toBe(true);
  }).toPass({ timeout: 20_000 });
}

async function dropFromPalette(page: Page, type: string, box: string) {
  await page.getByRole("searchbox", { name: "Search resources" }).fill(type);
  const result = page.getByRole("option", { name: type }).first();
  await result.dragTo(node(page, box).locator("header"));
}

test("what is dropped into a box gets its reference, and a subnet the next free range", async ({ page }) => {
  await openProject(page, NETWORK);
  await dropFromPalette(page, "aws_nat_gateway", "aws_subnet.b");
  await expectInside(page, "aws_nat_gateway.main", "aws_subnet.b");
  await canvas(page).press("Shift+1");
  await dropFromPalette(page, "aws_subnet", "aws_vpc.main");
  await expectInside(page, "aws_subnet.main", "aws_vpc.main");
  await expect(node(page, "aws_subnet.main")).toContainText("10.0.2.0/24");
  expect((await projectFiles(page))["main.tf"]).toMatch(
    /"aws_nat_gateway" "main" \{\n +subnet_id = aws_subnet.b.id\n/,
  );
});

test("only a box that will take a new block lights up", async ({ page }) => {
  await openProject(page, NETWORK);
  await page.getByRole("searchbox", { name: "Search resources" }).fill("aws_security_group");
  const { x, y } = await boxOf(page.getByRole("option", { name: "aws_security_group" }).first());
  await dragTo(page, { x: x + 60, y: y + 10 }, await headerOf(page, "aws_subnet.b"));
  await expect(page.locator("[data-accepts-drop]")).toHaveAttribute("data-address", "aws_vpc.main");
  await page.mouse.up();
  await expectInside(page, "aws_security_group.main", "aws_vpc.main");
});

test("grouped by file, a card is dragged to another file with its comment", async ({ page }) => {
  const [moved, staying] = [
    '# Keep a year.\nresource "aws_s3_bucket" "logs" {}\n',
    'resource "aws_sqs_queue" "jobs" {}\n',
  ];
  const other = 'resource "aws_sns_topic" "alerts" {}\n';
  await openProject(page, { "main.tf": `${staying}\n${moved}`, "other.tf": other });
  await canvas(page).press("g");
  const file = page.getByRole("group", { name: "other.tf" });
  const { x, y, width } = await boxOf(file.locator("header"));
  await dragTo(page, await headerOf(page, "aws_s3_bucket.logs"), { x: x + width / 2, y: y + 10 });
  await expect(file.locator("[data-accepts-drop]")).toBeVisible();
  await page.mouse.up();
  expect(await projectFiles(page)).toEqual({ "main.tf": staying, "other.tf": `${other}\n${moved}` });
  const [card, box] = [await boxOf(node(page, "aws_s3_bucket.logs")), await boxOf(file)];
  expect(encloses(box, card)).toBe(true);
});

test("moving between subnets rewrites the reference, and one undo restores text and place", async ({
  page,
}) => {
  await openProject(page, NETWORK);
  const before = await boxOf(node(page, "aws_instance.web"));
  await dragTo(page, await headerOf(page, "aws_instance.web"), await headerOf(page, "aws_subnet.b"));
  await expect(node(page, "aws_subnet.b")).toHaveAttribute("data-accepts-drop", "yes");
  await page.mouse.up();
  await expectInside(page, "aws_instance.web", "aws_subnet.b");
  expect((await projectFiles(page))["main.tf"]).toBe(
    NETWORK["main.tf"].replace("aws_subnet.a.id", "aws_subnet.b.id"),
  );

  await page.keyboard.press("Control+z");
  await expectInside(page, "aws_instance.web", "aws_subnet.a");
  expect(await boxOf(node(page, "aws_instance.web"))).toEqual(before);
  expect((await projectFiles(page))["main.tf"]).toBe(NETWORK["main.tf"]);
});

test("boxes collapse, auxiliary resources fold, focus hides the rest, and Find undoes each", async ({
  page,
}) => {
  await openProject(page, NETWORK);
  await page.getByRole("button", { name: "Collapse aws_vpc.main" }).click();
  await expect(node(page, "aws_vpc.main")).toContainText("3 blocks inside");
  await expect(node(page, "aws_instance.web")).toHaveCount(0);
  await expect(edge(page, "aws_vpc.main", "aws_iam_role.web")).toBeAttached();

  await expect(node(page, "aws_iam_role_policy_attachment.read")).toHaveCount(0);
  await page.getByRole("button", { name: "Unfold policy attachment" }).click();
  await expect(node(page, "aws_iam_role_policy_attachment.read")).toBeAttached();

  await findInProject(page, "aws_instance.web");
  await expect(node(page, "aws_iam_role.web")).toHaveAttribute("data-relation", "needed");
  await page.keyboard.press("f");
  await expect(node(page, "aws_db_instance.db")).toHaveCount(0);
  await findInProject(page, "aws_db_instance.db");

  await page.keyboard.press("g");
  await expect(page.getByRole("group", { name: "main.tf" })).toBeVisible();
  await expect(edge(page, "aws_subnet.a", "aws_vpc.main")).toBeAttached();
});

async function picture(page: Page, name: string): Promise<Buffer> {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await page.getByRole("menuitem", { name }).click();
  return readFile(await (await started).path());
}

test("the pictures hold the whole diagram with its edges and icons, and no secret", async ({
  page,
  context,
}) => {
  await openProject(page, NETWORK);
  await findInProject(page, "aws_db_instance.db");
  expect(String(await picture(page, "Diagram (Mermaid)"))).toMatch(
    /subgraph n\d\["aws_subnet.a[^]*-->\|"iam_instance_profile"\|/,
  );
  const svg = String(await picture(page, "Picture (SVG)"));
  const png = (await picture(page, "Picture (PNG)")).toString("base64");
  const drawio = String(await picture(page, "Diagram (draw.io)"));
  expect(svg + drawio).not.toContain("hunter2");
  const cells = await page.evaluate((xml) => {
    const file = new DOMParser().parseFromString(xml, "application/xml");
    const nameOf = (id: string | null) => file.querySelector(`[id="${id}"]`)?.getAttribute("value");
    return {
      errors: file.querySelectorAll("parsererror").length,
      nested: [...file.querySelectorAll("[vertex]")].map(
        (cell) => `${cell.getAttribute("value")} in ${nameOf(cell.getAttribute("parent"))}`,
      ),
      edges: [...file.querySelectorAll("[edge]")].map(
        (cell) => `${nameOf(cell.getAttribute("source"))} to ${nameOf(cell.getAttribute("target"))}`,
      ),
    };
  }, drawio);
  expect(cells.errors).toBe(0);
  expect(cells.nested).toContainEqual(expect.stringMatching(/aws_instance.* in .*aws_subnet/s));
  expect(cells.edges).toContainEqual(expect.stringMatching(/aws_instance.* to .*aws_iam_role/s));

  const viewer = await context.newPage();
  await viewer.setContent(`${svg}<img src="data:image/png;base64,${png}">`);
  await expect(viewer.locator("[data-block]")).toHaveCount(6);
  const colours = await viewer.evaluate(() => {
    const [image, view] = [document.images[0]!, document.querySelector("svg")!.viewBox.baseVal];
    const bitmap = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d")!;
    bitmap.drawImage(image, 0, 0);
    const scale = image.naturalWidth / view.width;
    const at = ({ x, y }: DOMPoint) =>
      [...bitmap.getImageData((x - view.x) * scale, (y - view.y) * scale, 1, 1).data].slice(0, 3);
    const card = document.querySelector<SVGGElement>('[data-block="aws_instance.web"]')!.transform.baseVal[0]!
      .matrix;
    return {
      edge: at(document.querySelector<SVGPathElement>(".edge path")!.getPointAtLength(4)),
      icon: at(new DOMPoint(card.e + 14, card.f + 12)),
    };
  });
  expect(colours.edge, "the PNG has the line's grey where the SVG has the edge").toEqual([0x8a, 0x8c, 0x9b]);
  expect(colours.icon[0]! - colours.icon[2]!, "and EC2's orange where it has the icon").toBeGreaterThan(150);
});
