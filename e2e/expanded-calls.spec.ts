import { NETWORK_MODULE } from "../tests/support/network-module";
import { canvas, dragCard, findInProject, headerOf } from "./support/canvas";
import { node } from "./support/project";
import { test } from "./support/served";
import { expect } from "./support/test";

const SUBNET = "module.net.aws_subnet.private[1]";

test("a call expands in place, and a machine that is dropped into its subnet gets that output", async ({
  page,
  serve,
}) => {
  const folder = await serve({
    "main.tf": `module "net" {
  source = "./net"
  cidr   = "10.0.0.0/16"
}

resource "aws_instance" "web" {
  ami           = "ami-12345678"
  instance_type = "t3.micro"
}
`,
    "net/main.tf": NETWORK_MODULE,
    "groundplan.json": '{ "version": 1, "nodes": { "module.net": { "x": 0, "y": 0 } } }',
  });
  await expect(node(page, "module.net")).toContainText("5 resources");
  await expect(node(page, "module.net").getByTitle("4 × aws_subnet")).toBeVisible();
  await page.getByRole("button", { name: "Expand module.net" }).click();
  await expect(node(page, SUBNET)).toContainText("10.0.1.0/24");
  await canvas(page).press("Control+z");
  await expect(node(page, SUBNET)).toBeHidden();
  await canvas(page).press("Control+Shift+z");
  await expect(node(page, SUBNET)).toBeVisible();
  await canvas(page).press("Shift+1");

  await dragCard(page, "aws_instance.web", await headerOf(page, "module.net.aws_subnet.unlisted"));
  await expect(page.getByText("No output of module.net gives the id").first()).toBeVisible();
  await dragCard(page, "aws_instance.web", await headerOf(page, SUBNET));
  await canvas(page).press("Control+s");
  await expect.poll(() => folder.read("main.tf")).toContain("subnet_id     = module.net.private_subnets[1]");
  await expect
    .poll(() => JSON.parse(folder.read("groundplan.json")))
    .toMatchObject({
      expanded: ["module.net"],
      nodes: { "aws_instance.web": { in: SUBNET } },
    });

  await page.getByRole("button", { name: "2 blocks with no instance hidden" }).click();
  await expect(node(page, "module.net.aws_nat_gateway.this")).toContainText("×0");

  await findInProject(page, SUBNET);
  const inspector = page.getByRole("region", { name: "Inspector" });
  await expect(inspector).toContainText("2 of 2");
  await expect(inspector.locator('[data-path="cidr_block"]')).toContainText('= "10.0.1.0/24"');
  await expect(inspector.getByLabel("cidr_block", { exact: true })).not.toBeEditable();
  await page.keyboard.press("Delete");
  await expect(page.getByText("Open that module to delete it.").first()).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(node(page, "aws_subnet.private")).toHaveAttribute("data-selected");
  await expect(node(page, "aws_subnet.private")).toContainText("10.0.0.0/24, 10.0.1.0/24");
});

test("a fault that one call's input causes is marked inside that call alone", async ({ page, serve }) => {
  const call = (name: string, cidr: string) =>
    `module "${name}" {\n  source = "./net"\n  cidr = "${cidr}"\n}\n`;
  await serve({
    "main.tf": call("good", "10.0.0.0/16") + call("bad", "10.0.0.0/99"),
    "net/main.tf": 'variable "cidr" {}\nresource "aws_vpc" "this" {\n  cidr_block = var.cidr\n}\n',
    "groundplan.json": '{ "version": 1, "expanded": ["module.good", "module.bad"] }',
  });
  await expect(node(page, "module.bad.aws_vpc.this").getByLabel("1 warning")).toBeVisible();
  await expect(node(page, "module.good.aws_vpc.this").getByLabel("1 warning")).toBeHidden();
  await node(page, "module.bad.aws_vpc.this").locator("header").click();
  const field = page.locator('[data-path="cidr_block"]');
  await expect(field.locator("[data-problem]")).toContainText("10.0.0.0/99");
  await field.getByRole("button", { name: "from module.bad" }).click();
  await expect(page.locator('[data-path="cidr"] input')).toBeFocused();
});
