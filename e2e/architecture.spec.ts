import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { PROGRAM } from "../tests/support/groundplan";
import { expectNoSeriousViolation } from "./support/axe";
import { boxOf, canvas, dragCard, dragTo, findInProject, headerOf } from "./support/canvas";
import { node } from "./support/project";
import { expect } from "./support/test";
import { type Served, test } from "./support/served";

const MAIN = `variable "admin" {
  type = string
}

variable "queues" {
  default = 1
}

module "net" {
  source = "./net"
}

resource "aws_security_group" "web" {
  vpc_id = module.net.vpc_id

  ingress {
    from_port   = 22
    to_port     = 22
    protocol    = "tcp"
    cidr_blocks = [var.admin]
  }
}

resource "aws_instance" "web" {
  ami                         = "ami-12345678"
  instance_type               = "t3.micro"
  subnet_id                   = module.net.subnet_ids[0]
  associate_public_ip_address = true
  vpc_security_group_ids      = [aws_security_group.web.id]
}

resource "aws_s3_bucket" "logs" {
  bucket = var.missing
}

resource "aws_sqs_queue" "jobs" {
  count = var.queues
}
`;

const NET = `resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "public" {
  count             = 2
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.\${count.index}.0/24"
  availability_zone = ["eu-west-1a", "eu-west-1b"][count.index]
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table" "public" {
  vpc_id = aws_vpc.main.id

  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = aws_internet_gateway.main.id
  }
}

resource "aws_route_table_association" "public" {
  count          = 2
  subnet_id      = aws_subnet.public[count.index].id
  route_table_id = aws_route_table.public.id
}

output "vpc_id" {
  value = aws_vpc.main.id
}

output "subnet_ids" {
  value = aws_subnet.public[*].id
}
`;

const FILES = {
  "main.tf": MAIN,
  "net/main.tf": NET,
  "prod.tfvars": 'admin = "203.0.113.0/24"\nqueues = 3\n',
};
const SUBNET = "module.net.aws_subnet.public[1]";

const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });
const inspector = (page: Page) => page.getByRole("region", { name: "Inspector" });

async function middleOf(locator: Locator) {
  const { x, y, width, height } = await boxOf(locator);
  return { x: x + width / 2, y: y + height - 12 };
}

async function saved(page: Page, served: Served, path: string) {
  await page.keyboard.press("Control+s");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  return served.read(path);
}

async function name(page: Page, label: string, text: string) {
  await page.getByRole("textbox", { name: label }).fill(text);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

async function choose(page: Page, button: RegExp | string, item: string) {
  await page.getByRole("button", { name: button, exact: true }).click();
  await page.getByRole("menu").getByText(item, { exact: true }).click();
}

async function exported(page: Page, item: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), choose(page, "Export", item)]);
  return readFileSync(await download.path());
}

test("the Architecture view selects, explains, moves, drops and deletes", async ({ page, serve }) => {
  const served = await serve(FILES);
  await expect(tab(page, "Blocks")).toHaveAttribute("aria-selected", "true");
  await tab(page, "Architecture").click();
  const [web, details] = [
    node(page, "aws_instance.web"),
    inspector(page).getByRole("group", { name: "Selected in the picture" }),
  ];
  await expect(node(page, "aws_s3_bucket.logs").getByRole("img", { name: "1 error" })).toBeVisible();
  await expect(node(page, "aws_security_group.web")).toHaveCount(0);

  await test.step("a node opens its form, which changes the picture, and a part opens its own", async () => {
    await web.click();
    await inspector(page).locator('[data-path="instance_type"] input').fill("t3.large");
    await expect(web).toContainText("t3.large");
    await details.getByRole("button", { name: "aws_security_group.web" }).click();
    await expect(inspector(page).getByRole("group", { name: "ingress" }).first()).toBeVisible();
    await expectNoSeriousViolation(page, "a node and its parts");
    await node(page, SUBNET).locator("header").click();
    await expect(inspector(page).locator('[data-path="cidr_block"]')).toContainText("10.0.1.0/24");
  });

  await test.step("a dashed flow says why, and the environment settles it", async () => {
    await web.click();
    await details.getByRole("button", { name: /^Flows/ }).click();
    await details.getByRole("button", { name: /^Internet → web/ }).click();
    await expect(details).toContainText("var.admin, with no known value");
    await page.getByRole("combobox", { name: "Environment" }).click();
    await page.getByRole("option", { name: "prod" }).click();
    await expect(node(page, "aws_sqs_queue.jobs")).toContainText("×3");
    await expect(
      page.getByRole("img", { name: "Traffic from Internet to web: 22 from listed addresses", exact: true }),
    ).toBeAttached();
    await canvas(page).press("Escape");
    await canvas(page).getByText("22 from listed addresses", { exact: true }).click();
    await expect(details.getByRole("button", { name: /aws_route_table\.public/ })).toBeVisible();
  });

  await test.step("a move and a drop refer to the subnet through the module's output", async () => {
    await dragCard(page, "aws_instance.web", await middleOf(node(page, SUBNET)));
    await expect(page.getByText(`aws_instance.web now refers to ${SUBNET}.`)).toBeVisible();
    await page.getByRole("searchbox", { name: "Search resources" }).fill("aws_nat_gateway");
    await dragTo(page, await middleOf(page.getByRole("option").first()), await headerOf(page, SUBNET));
    await page.mouse.up();
    await expect(node(page, "aws_nat_gateway.main")).toBeVisible();
    expect((await saved(page, served, "main.tf")).match(/= module\.net\.subnet_ids\[1\]/g)).toHaveLength(2);
  });

  await test.step("find goes to a part, and deleting names the parts that go", async () => {
    await canvas(page).press("Control+f");
    await page.getByRole("searchbox", { name: "Find in project" }).fill("aws_security_group.web");
    await page.keyboard.press("Enter");
    await expect(details.getByRole("button", { name: "aws_security_group.web" })).toHaveAttribute(
      "aria-current",
      "true",
    );
    await findInProject(page, "aws_instance.web");
    await page.keyboard.press("Delete");
    await expect(
      page.getByText("Deleted aws_instance.web, with 1 part: aws_security_group.web."),
    ).toBeVisible();
    await expect(web).toHaveCount(0);
    await page.keyboard.press("Control+z");
    await expect(web).toBeAttached();
  });

  await page.keyboard.press("Control+\\");
  await expect(page.getByRole("region", { name: "Palette" })).toBeHidden();
  await expect(inspector(page)).toBeHidden();
  await page.reload();
  await expect(tab(page, "Architecture")).toHaveAttribute("aria-selected", "true");
});

test("a saved view keeps its arrangement, undoes by steps, and exports as the command line does", async ({
  page,
  serve,
}) => {
  const served = await serve(FILES);
  await tab(page, "Architecture").click();
  const [bucket, queue] = [node(page, "aws_s3_bucket.logs"), node(page, "aws_sqs_queue.jobs")];
  const views = /^Saved views/;
  await choose(page, views, "Save as a new view…");
  await name(page, "Name of the view", "Draft");

  await bucket.click();
  await queue.click({ modifiers: ["Shift"] });
  await page.keyboard.press("Control+g");
  await name(page, "Name of the group", "Storage <b>");
  await expect(canvas(page).getByRole("group", { name: "Storage <b>" })).toBeAttached();
  await canvas(page).press("e");
  await expect(queue).toHaveCount(0);
  await findInProject(page, "aws_sqs_queue.jobs");
  await page.keyboard.press("Shift+1");
  const from = await headerOf(page, "aws_sqs_queue.jobs");
  await dragCard(page, "aws_sqs_queue.jobs", { x: from.x, y: from.y + 24 });
  await canvas(page).press("t");
  await name(page, "Title", "Shop & co");
  await canvas(page).press("n");
  await page.getByRole("textbox", { name: "Note" }).fill("Agreed with security");
  await page.keyboard.press("Escape");
  await bucket.click();
  await page.keyboard.press("h");
  await expect(bucket).toHaveCount(0);
  await choose(page, views, "Rename this view…");
  await name(page, "Name of the view", "Ops");

  expect(JSON.parse(await saved(page, served, "groundplan.json")).views.Ops).toMatchObject({
    title: "Shop & co",
    hidden: ["aws_s3_bucket.logs"],
    notes: [{ text: "Agreed with security" }],
  });
  expect(served.read("main.tf")).toBe(MAIN);

  // Find had opened the group without storing that.
  await page.getByRole("button", { name: "Expand Storage <b>" }).click();
  await saved(page, served, "groundplan.json");
  const formats = { svg: "Picture (SVG)", drawio: "Diagram (draw.io)", mermaid: "Diagram (Mermaid)" };
  for (const [format, item] of Object.entries(formats)) {
    const args = ["graph", served.dir, "--view", "architecture", "--saved-view", "Ops", "--format", format];
    const text = (await exported(page, item)).toString();
    expect(text).toContain("Storage");
    expect(text).toBe(execFileSync(process.execPath, [PROGRAM, ...args], { encoding: "utf8" }));
  }
  const png = await exported(page, "Picture (PNG)");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16) > 1000]).toEqual(["PNG", true]);

  await choose(page, views, "Default view");
  await expect(bucket).toBeVisible();
  await expect(canvas(page).getByRole("heading")).toHaveCount(0);
  await canvas(page).press("g");
  await expect(canvas(page).getByRole("button", { name: "Collapse net" })).toBeAttached();
  await choose(page, views, "Ops");
  await choose(page, "1 hidden", "Show logs");
  await expect(bucket).toBeVisible();
  await choose(page, views, "Delete this view");
  await expect(page.getByRole("button", { name: "Saved views: Default view" })).toBeVisible();

  // Each undo goes to the view that it changes.
  for (const view of ["Ops", "Ops", "Default view", "Ops", "Draft"]) {
    await page.keyboard.press("Control+z");
    await expect(page.getByRole("button", { name: `Saved views: ${view}` })).toBeVisible();
  }
  for (let step = 0; step < 7; step++) await page.keyboard.press("Control+z");
  await expect(page.getByRole("button", { name: "Undo", exact: true }).first()).toBeDisabled();
  await expect(page.getByRole("button", { name: "Saved views: Default view" })).toBeVisible();
});
