import { rmSync } from "node:fs";
import { join } from "node:path";
import { InspectorPage } from "./support/inspector";
import { node } from "./support/project";
import { test } from "./support/served";
import { browserStore, button, expectStatus } from "./support/storage";
import { expect } from "./support/test";

const VARIABLES = `variable "size" { default = "t3.micro" }
variable "web_count" { default = 1 }
variable "queues" { type = number }
variable "token" {
  type      = string
  sensitive = true
}
`;

const MAIN = `resource "aws_instance" "web" {
  count         = var.web_count
  ami           = "ami-0abc1234"
  instance_type = var.size
  key_name      = "web-\${count.index}"
  user_data     = templatefile("boot.tftpl", { motd = file("motd.txt") })
}

resource "aws_sqs_queue" "jobs" {
  count = var.queues
}

module "net" {
  source   = "./net"
  for_each = { a = "10.1.0.0/16", b = "10.2.0.0/16" }
  cidr     = each.value
}

module "spare" {
  source = "./net"
  cidr   = "10.9.0.0/16"
}
`;

const NET = `variable "cidr" { type = string }

variable "tenancy" {
  type    = string
  default = "default"
}

resource "aws_vpc" "this" {
  cidr_block = var.cidr
}
`;

test("an environment drives the forms, takes assumptions, and is followed into a module", async ({
  page,
  serve,
}) => {
  test.slow();
  const folder = await serve({
    "main.tf": MAIN,
    "variables.tf": VARIABLES,
    "net/main.tf": NET,
    "boot.tftpl": "echo ${motd}",
    "motd.txt": "hello",
    "envs/prod.tfvars": 'size      = "m5.large"\nweb_count = 3\n',
  });
  const inspector = new InspectorPage(page);
  const environment = page.getByRole("combobox", { name: "Environment" });
  const value = (path: string) => inspector.field(path).locator("[data-value]");
  const assumption = (name: string) => inspector.region.getByLabel(`Assume ${name}`, { exact: true });
  const save = async () => {
    await page.keyboard.press("Control+s");
    await expectStatus(page, "Saved");
  };

  await expect(node(page, "aws_instance.web")).toBeVisible();
  await inspector.open("aws_instance.web");
  await expect(value("instance_type")).toContainText('"t3.micro"');
  await expect(value("user_data")).toContainText('"echo hello"');
  folder.write({ "motd.txt": "goodbye" });
  await expect(value("user_data")).toContainText('"echo goodbye"');
  await environment.click();
  await page.getByRole("option", { name: "prod" }).click();
  await expect(value("instance_type")).toContainText('"m5.large"');
  await expect(inspector.region).toContainText("3 instances");
  await expect(node(page, "aws_instance.web")).toContainText("m5.large");
  await expect(node(page, "aws_instance.web")).toContainText("×3");
  await button(inspector.region, "Next instance").click();
  await expect(value("key_name")).toContainText('"web-1"');
  await button(value("instance_type"), "from envs/prod.tfvars").click();
  await expect(inspector.box("size")).toBeFocused();

  await button(inspector.region, "New variable file").click();
  await page.keyboard.type("envs/staging");
  await page.keyboard.press("Enter");
  await expect(environment).toHaveText("staging");
  await inspector.box("size").fill("t3.small");

  await inspector.open("aws_sqs_queue.jobs");
  await expect(inspector.region).toContainText("Its count needs a value for var.queues.");
  await button(inspector.region, "Assume a value").click();
  await expect(assumption("var.queues")).toBeFocused();
  await assumption("var.queues").fill("two");
  await page.keyboard.press("Enter");
  await expect(inspector.region).toContainText("That is not a value");
  await assumption("var.queues").fill("2");
  await assumption("var.token").fill("hunter2");
  await page.keyboard.press("Enter");
  await expect(inspector.region).toContainText("kept in memory only");
  await inspector.show("Selection");
  await expect(inspector.region).toContainText("2 instances, assumed");
  await expect(node(page, "aws_sqs_queue.jobs")).toContainText("≈2");

  await inspector.open("var.token");
  await inspector.region.getByLabel("Block name").fill("key");
  await page.keyboard.press("Enter");
  await inspector.show("Inputs");
  await expect(assumption("var.key")).toHaveValue("hunter2");

  await button(page, "Environment menu").click();
  await page.getByRole("menuitem", { name: "Edit this environment" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("qa");
  await page.keyboard.press("Enter");
  await expect(environment).toHaveText("qa");
  await save();
  expect(folder.read("envs/staging.tfvars")).toBe('size = "t3.small"\n');
  expect(() => folder.read("terraform.tfvars")).toThrow(/ENOENT/);
  expect(JSON.parse(folder.read("groundplan.json")).environments).toEqual({
    qa: { variableFiles: ["envs/staging.tfvars"], assumptions: { "var.queues": "2" } },
  });
  expect(JSON.stringify(await browserStore(page))).not.toContain("hunter2");

  await inspector.open("module.net");
  await button(inspector.region, "Next instance").click();
  await button(inspector.region, "Open the module").click();
  await inspector.open("aws_vpc.this");
  await expect(value("cidr_block")).toContainText('"10.2.0.0/16"');
  await expect(inspector.region).toContainText("2 calls share this code");
  await page.getByRole("combobox", { name: "Instance of module.net" }).click();
  await page.getByRole("option", { name: '["a"]' }).click();
  await expect(value("cidr_block")).toContainText('"10.1.0.0/16"');

  await inspector.show("Inputs");
  await expect(value("cidr")).toContainText('"10.1.0.0/16"');
  await inspector.box("tenancy").pressSequentially("dedicated");
  await save();
  expect(folder.read("main.tf")).toContain('  cidr     = each.value\n  tenancy  = "dedicated"\n');
  await button(page, "Undo").click();
  await expect(inspector.box("tenancy")).toHaveValue("");
  await save();
  expect(folder.read("main.tf")).toBe(MAIN);

  await page.reload();
  await expect(environment).toHaveText("qa");
  rmSync(join(folder.dir, "envs/staging.tfvars"));
  await expect(button(page, /^envs\/staging.tfvars is missing/)).toBeVisible();
  await button(page, "Environment menu").click();
  await page.getByRole("menuitem", { name: "Delete this environment" }).click();
  await expect(environment).toHaveText("default");

  await button(page, "Environment menu").click();
  await page.getByRole("menuitem", { name: "New environment" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("dev");
  await button(page, "Add a variable file").click();
  await page.getByRole("menuitem", { name: "Create envs/dev.tfvars" }).click();
  await button(page, "Create").click();
  await expect(environment).toHaveText("dev");
});

test("a version 1 browser store opens whole, and offers its environments without a write", async ({
  page,
}) => {
  const layout = {
    version: 1,
    nodes: { "aws_vpc.this": { x: 40, y: 80 } },
    collapsed: [],
    notes: [{ id: "n1", x: 400, y: 0, text: "Agreed with networking." }],
  };
  const entries = {
    "main.tf": NET,
    "prod.tfvars": 'cidr = "10.5.0.0/16"\n',
    "groundplan.json": JSON.stringify(layout),
  };
  const old = {
    header: { version: 1, name: "Old design", revision: 4, entryCount: 3, updatedAt: 1 },
    entries,
  };
  await page.goto("./");
  await expect(button(page, "Open a project")).toBeVisible();
  await browserStore(page, { old });
  await page.reload();
  await expect(page.getByText("Agreed with networking.")).toBeVisible();
  await page.getByRole("combobox", { name: "Environment" }).click();
  await page.getByRole("option", { name: "prod" }).click();
  const inspector = new InspectorPage(page);
  await inspector.open("aws_vpc.this");
  await expect(inspector.field("cidr_block")).toContainText('"10.5.0.0/16"');
  expect((await browserStore(page)).old).toEqual(old);
});
