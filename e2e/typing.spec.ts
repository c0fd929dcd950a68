import { inspect } from "./support/inspector";
import { openProject, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

const PROJECT = `resource "aws_instance" "web" {
  ami             = "ami-0123456789abcdef0"
  instance_type   = "t3.micro"
  security_groups = ["x"]

  root_block_device {
    volume_size = 30 # agreed
  }
}

resource "aws_subnet" "main" {
  vpc_id = "vpc-1"
}

variable "env" {
  default = "prod"
}
`;

const mainFile = async (page) => (await projectFiles(page))["main.tf"];

test("code typed into a text field is saved as code, or kept as text with one click", async ({ page }) => {
  const inspector = await inspect(page, PROJECT, "aws_instance.web");
  await inspector.box("subnet_id").pressSequentially("aws_subnet.main.id");
  await page.keyboard.press("Enter");
  await expect(inspector.box("subnet_id")).toHaveValue("aws_subnet.main.id");
  await expect(inspector.field("subnet_id")).toContainText("Taken as an expression");

  await inspector.box("security_groups").fill('["a", "b"]');
  await expect(inspector.region.getByLabel("security_groups item 2")).toHaveValue("a");
  await expect(inspector.box("security_groups")).toBeFocused();
  await inspector.fill({ tags: { Name: "${var.env}-web" } });
  await expect(inspector.field("tags.Name")).toContainText('= "prod-web"');

  await inspector.fill({ key_name: "${var.env}-key" });
  await inspector.field("key_name").getByRole("button", { name: "Keep as text" }).click();
  await inspector.box("key_name").press("End");
  await page.keyboard.type("2");
  await expect(inspector.field("key_name")).not.toContainText("Taken as an expression");

  const text = await mainFile(page);
  expect(text).toMatch(/subnet_id += aws_subnet\.main\.id\n/);
  expect(text).toContain('["x", "a", "b"]');
  expect(text).toContain('Name = "${var.env}-web"');
  expect(text).toContain('"$${var.env}-key2"');
});

test("an entry that ends invalid or with Escape changes nothing, and nothing is dropped in silence", async ({
  page,
}) => {
  const inspector = await inspect(page, PROJECT, "aws_instance.web");
  const size = inspector.box("root_block_device.0.volume_size");
  for (const [text, key, shown] of [
    ["1,000", "Enter", "1,000"],
    ["2TB", "Escape", "30"],
    ["2TB", "Control+z", "30"],
    ["40", "Escape", "30"],
    ["2TB", "Tab", "2TB"],
  ]) {
    await size.selectText();
    await page.keyboard.type(text);
    await page.keyboard.press(key);
    await expect(size).toHaveValue(shown);
    await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  }
  await size.press("Escape");

  await inspector.box("tags").fill("Team");
  await expect(inspector.field("tags")).toContainText("not saved until it has a value");
  await inspector.show("Settings");
  await expect(page.getByRole("region", { name: "Notices" })).toContainText("The key “Team” has no value.");

  const version = "required_providers.0.aws.version";
  await inspector.box(version).pressSequentially("~> 6.x");
  await page.keyboard.press("Enter");
  await expect(inspector.field(version)).toContainText("Write a constraint such as");
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await inspector.box(version).fill("about 6");
  await expect(inspector.problems(version)).toBeVisible();
});

test("in the code pane, Enter after a complete word starts a line, and a closing brace outdents", async ({
  page,
}) => {
  await openProject(page, { "main.tf": 'variable "v" {}\n\nlocals {\n  a = 1' });
  await page.getByRole("tab", { name: "main.tf" }).click();
  // It is a word of its own once the language has loaded.
  await page.locator(".view-lines").getByText("variable", { exact: true }).click();
  await page.keyboard.press("Control+End");
  for (const line of ["\nz = false", "n = null", "y = [\nfor s in var.v : s"]) {
    await page.keyboard.type(line);
    await expect(page.locator(".suggest-widget")).toBeVisible();
    await page.keyboard.press("Enter");
  }
  await page.keyboard.press("Control+End");
  await page.keyboard.type("\n}");
  expect(await mainFile(page)).toMatch(
    /\n {2}z = false\n {2}n = null\n {2}y = \[\n {4}for s in var\.v : s\n *\n {2}\]\n\}$/,
  );
});
