import { InspectorPage, inspect } from "./support/inspector";
import { download, projectFiles } from "./support/project";
import { test } from "./support/served";
import { expect } from "./support/test";

const VPC = `resource "aws_vpc" "main" {
  cidr_block           = "10.0.0.0/16" # agreed with networking
  enable_dns_hostnames = true
}
`;

const INSTANCE = `resource "aws_instance" "web" {
  ami           = "ami-0123456789abcdef0"
  instance_type = "t3.micro"
}
`;

const mainFile = async (page) => (await projectFiles(page))["main.tf"];

test("retyping a value keeps its place and comment, is one step to undo, and empty means absent", async ({
  page,
}) => {
  const inspector = await inspect(page, VPC, "aws_vpc.main");
  await inspector.box("cidr_block").fill("");
  await page.keyboard.type("10.9.0.0/16");
  expect(await mainFile(page)).toBe(VPC.replace("10.0.", "10.9."));

  await inspector.box("cidr_block").press("Control+z");
  await expect(inspector.box("cidr_block")).toHaveValue("10.0.0.0/16");

  await inspector.box("enable_dns_hostnames").fill("");
  await inspector.choose("tags", "Set to {}");
  await inspector.fill({ ipv4_netmask_length: "1e" });
  await expect(inspector.field("ipv4_netmask_length")).toContainText("Enter a number");
  expect(await mainFile(page)).toBe(
    'resource "aws_vpc" "main" {\n  cidr_block = "10.0.0.0/16" # agreed with networking\n  tags       = {}\n}\n',
  );
});

test("what is typed stays text, and a draft is written before a save", async ({ page, serve }) => {
  const folder = await serve({ "main.tf": INSTANCE });
  const inspector = new InspectorPage(page);
  await inspector.open("aws_instance.web");
  await inspector.fill({ key_name: 'a "b" ${c} %{d} \\ é\nnext', tags: { constructor: "var.x" } });
  await inspector.region.getByLabel("Block name").fill("api");
  await page.keyboard.press("Control+s");
  await expect.poll(() => folder.read("main.tf")).toContain('"aws_instance" "api"');
  expect(folder.read("main.tf")).toContain(String.raw`"a \"b\" $` + String.raw`${"$"}{c} %%{d} \\ é\nnext"`);
  expect(folder.read("main.tf")).toContain('constructor = "var.x"');

  await inspector.region.getByRole("button", { name: "Add a moved block" }).click();
  await page.keyboard.press("Control+s");
  await expect
    .poll(() => folder.read("main.tf"))
    .toContain("from = aws_instance.web\n  to   = aws_instance.api");
});

test("text that is not valid is left out with a warning that names its field", async ({ page, serve }) => {
  const folder = await serve({ "main.tf": VPC + INSTANCE });
  const inspector = new InspectorPage(page);
  const notices = page.getByRole("region", { name: "Notices" });
  await inspector.open("aws_instance.web");
  await (await inspector.find("root_block_device.0.volume_size")).pressSequentially("20 GB");
  const leaveOut = [
    () => page.keyboard.press("Control+s"),
    () => download(page, "Terraform (HCL)"),
    () => inspector.open("aws_vpc.main"),
  ];
  for (const step of leaveOut) {
    await step();
    await expect(notices.getByRole("alert")).toContainText("“root_block_device.0.volume_size” is not valid");
    await notices.getByRole("alert").getByRole("button", { name: "Dismiss" }).click();
  }
  expect(folder.read("main.tf")).toBe(VPC + INSTANCE);

  await inspector.box("tags").fill("Team");
  await page.keyboard.press("Control+s");
  await expect(notices.getByRole("alert")).toContainText("The key “Team” has no value.");
});

test("nested blocks are added, reordered, made dynamic and removed", async ({ page }) => {
  const inspector = await inspect(page, INSTANCE, "aws_instance.web");
  const blocks = inspector.region.getByRole("group", { name: "ebs_block_device" });
  for (const name of ["/dev/sdb", "/dev/sdc", "/dev/sdd"]) {
    await inspector.region.getByRole("button", { name: "Add ebs_block_device" }).click();
    await page.keyboard.insertText(name);
  }
  await blocks.first().getByRole("button", { name: "Remove block" }).click();
  await blocks.last().getByRole("button", { name: "Block menu" }).click();
  await page.getByRole("menuitem", { name: "Move up" }).click();
  await blocks.last().getByRole("button", { name: "Block menu" }).click();
  await page.getByRole("menuitem", { name: "Make it dynamic" }).click();
  await expect(inspector.box("ebs_block_device.1.content.0.device_name")).toHaveValue("/dev/sdc");

  await inspector.region.getByRole("button", { name: "Add root_block_device" }).click();
  await expect(inspector.region.getByRole("button", { name: "Add root_block_device" })).toBeHidden();
  expect(await mainFile(page)).toMatch(
    /ebs_block_device \{\s+device_name = "\/dev\/sdd"\s+\}\s+dynamic "ebs_block_device"/,
  );
});

test("Enter in the filter goes to the best match, and changes nothing", async ({ page }) => {
  const inspector = await inspect(page, INSTANCE, "aws_instance.web");
  for (const [name, focused] of [
    ["user_data", "user_data"],
    ["ebs_block_device", "Add ebs_block_device"],
  ]) {
    await inspector.filter.fill(name);
    await page.keyboard.press("Enter");
    await expect(page.locator(":focus")).toHaveAccessibleName(focused);
  }
  expect(await mainFile(page)).toBe(INSTANCE);
});

test("when an item goes, the others keep the focus and what is typed in them", async ({ page }) => {
  const text = 'resource "aws_instance" "web" {\n  security_groups = ["a", "b", "c", "d"]\n}\n';
  const inspector = await inspect(page, text, "aws_instance.web");
  const item = (position) => inspector.region.getByLabel(`security_groups item ${position}`);
  await item(1).fill("");
  await item(2).focus();
  await expect(page.locator(":focus")).toHaveValue("b");
  await item(1).fill("");
  await page.keyboard.press("Tab");
  await page.keyboard.type("x");
  await inspector.box("security_groups").fill("e");
  await page.keyboard.press("Control+z");
  await expect(inspector.box("security_groups")).toBeFocused();
  expect(await mainFile(page)).toContain('["x", "d"]');
});

test("a field takes a new resource, a reference, an expression or a variable", async ({ page }) => {
  const inspector = await inspect(
    page,
    `${INSTANCE}\nvariable "team" {\n  default = "ops"\n}\n`,
    "aws_instance.web",
  );
  await inspector.box("subnet_id").click();
  await inspector.option("Create new aws_subnet").click();
  await expect(inspector.box("subnet_id")).toHaveValue("aws_subnet.main.id");

  await inspector.find("key_name");
  await inspector.choose("key_name", "Pick a reference");
  await expect(inspector.option("var.team")).toBeVisible();
  await page.keyboard.type("tea");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(inspector.box("key_name")).toHaveValue("var.team");
  // It outgrows one line on the way, and the box must keep the keyboard.
  await inspector.box("key_name").fill('var.team == "somebody else" ? null : 1');
  await page.keyboard.type("2345678");
  await expect(inspector.field("key_name")).toContainText('= "12345678"');

  await inspector.fill({ count: "2" });
  await expect(inspector.region).toContainText("2 instances");
  await inspector.find("instance_type");
  await inspector.choose("instance_type", "Extract to variable");
  await expect(inspector.box("instance_type")).toHaveValue("var.instance_type");

  await (await inspector.find("ami")).click();
  await inspector.option("Debian 12").click();
  await expect(inspector.box("ami")).toHaveValue("data.aws_ami.debian_12.id");
});

test("a block without a schema has a form made from its text, and a provisioner shows as code", async ({
  page,
}) => {
  const text =
    'resource "incus_instance" "a" {\n  provisioner "local-exec" {\n    command = "true"\n  }\n}\n';
  const inspector = await inspect(page, text, "incus_instance.a");
  await expect(inspector.region).toContainText("Not checked");
  await inspector.region.getByLabel("New argument or block").fill("image");
  await page.keyboard.press("Enter");
  await page.keyboard.type("debian");
  await inspector.region.getByLabel("Code").fill('provisioner "local-exec" {\n  command = "false"\n}');
  expect(await mainFile(page)).toMatch(
    /image = "debian"\s+provisioner "local-exec" \{\n {4}command = "false"\n {2}\}/,
  );
});

test("the settings write the version, a backend and an alias", async ({ page }) => {
  const inspector = await inspect(page, VPC, "aws_vpc.main");
  await inspector.show("Settings");
  await inspector.box("required_version").fill(">= 1.9");
  await inspector.box("required_providers.0.aws.version").click();
  await inspector.option("~> 5.100").click();
  await expect(inspector.region).toContainText("Using the schema of 5.100.0");
  await inspector.region.getByRole("button", { name: "Add backend" }).click();
  await page.getByRole("menuitem", { name: "s3" }).click();
  await inspector.box("backend.0.bucket").fill("state");
  for (const title of ["Add settings", "Add an alias"]) {
    await inspector.show("Settings");
    await inspector.region.getByRole("button", { name: title }).click();
    await inspector.box("region").fill("eu-west-1");
  }
  const text = Object.values(await download(page, "Terraform (HCL)")).join("");
  expect(text).toContain('required_version = ">= 1.9"');
  expect(text).toContain('version = "~> 5.100"');
  expect(text).toMatch(/backend "s3" \{\s+bucket = "state"/);
  expect(text).toMatch(/alias += "secondary"\s+region = "eu-west-1"/);
});
