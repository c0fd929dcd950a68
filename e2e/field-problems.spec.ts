import { InspectorPage, inspect } from "./support/inspector";
import { openProject, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

test("volume_type lists the provider's values, and a wrong one is fixed in one click", async ({ page }) => {
  const path = "ebs_block_device.0.volume_type";
  const inspector = await inspect(page, 'resource "aws_instance" "web" {}\n', "aws_instance.web");
  await inspector.find(path);
  await inspector.field(path).getByRole("combobox", { name: "volume_type" }).click();
  const offered = await inspector.region.getByRole("option").allTextContents();
  expect(offered.sort()).toEqual(["gp2", "gp3", "io1", "io2", "sc1", "st1", "standard"]);

  await inspector.box(path).fill("gp9");
  await expect(inspector.problems(path)).toContainText("gp3");
  await inspector.problems(path).getByRole("button").first().click();
  await expect(inspector.box(path)).toHaveValue(/^gp[23]$/);
  await expect(inspector.problems(path)).toHaveCount(0);
});

test("a bad CIDR shows on its field until it is fixed", async ({ page }) => {
  const inspector = await inspect(page, 'resource "aws_vpc" "main" {}\n', "aws_vpc.main");
  await inspector.box("cidr_block").fill("10.0.0.0/33");
  await expect(inspector.problems("cidr_block")).toContainText("CIDR");
  await expect(inspector.box("cidr_block")).toHaveAttribute("aria-invalid", "true");
  await inspector.box("cidr_block").fill("10.0.0.0/16");
  await expect(inspector.problems("cidr_block")).toHaveCount(0);
});

test("two boot_disk encryption keys conflict, which is said before the second is filled", async ({
  page,
}) => {
  const [first, second] = ["boot_disk.0.kms_key_self_link", "boot_disk.0.disk_encryption_key_raw"];
  const text = 'resource "google_compute_instance" "web" {\n  boot_disk {}\n}\n';
  const inspector = await inspect(page, text, "google_compute_instance.web");
  await inspector.filter.fill("boot_disk key");
  await inspector.box(first).fill("projects/p/locations/global/keyRings/r/cryptoKeys/k");
  await expect(inspector.field(second)).toContainText("Conflicts with kms_key_self_link");

  const errors = (path) => inspector.field(path).locator('[data-problem="error"]');
  await inspector.box(second).fill("c2VjcmV0");
  await expect(errors(first)).toContainText("disk_encryption_key_raw");
  await expect(errors(second)).toContainText("kms_key_self_link");
  await inspector.box(second).fill("");
  await expect(errors(first)).toHaveCount(0);
  await expect(errors(second)).toHaveCount(0);
});

test("a variable's own validation message shows in the Inputs form and on a module call", async ({
  page,
}) => {
  const variable = `variable "size" {
  type = number
  validation {
    condition     = var.size <= 8
    error_message = "No more than eight, please."
  }
}
`;
  await openProject(page, {
    "main.tf": `${variable}\nmodule "pool" {\n  source = "./pool"\n}\n`,
    "pool/main.tf": variable,
  });
  const inspector = new InspectorPage(page);
  await inspector.open("module.pool");
  for (const tab of ["Selection", "Inputs"]) {
    await inspector.show(tab);
    await inspector.box("size").fill("9");
    await expect(inspector.problems("size")).toContainText("No more than eight, please.");
    await inspector.box("size").fill("8");
    await expect(inspector.problems("size")).toHaveCount(0);
  }
});

test("a secret typed as a literal is moved to a sensitive variable", async ({ page }) => {
  const inspector = await inspect(page, 'resource "aws_db_instance" "main" {}\n', "aws_db_instance.main");
  await inspector.fill({ password: "correct-horse-battery" });
  await inspector
    .problems("password")
    .getByRole("button", { name: /sensitive variable/ })
    .click();
  await expect(inspector.box("password")).toHaveValue(/^var\./);
  expect(Object.values(await projectFiles(page)).join("")).not.toContain("correct-horse");
});

test("clicking a problem opens its field, behind a filter too", async ({ page }) => {
  const text = 'resource "aws_subnet" "a" {\n  vpc_id = "vpc-1"\n\n  timeouts {\n    create = []\n  }\n}\n';
  const inspector = await inspect(page, text, "aws_subnet.a");
  await inspector.filter.fill("tags");
  await page.getByRole("button", { name: /^Problems/ }).click();
  await page
    .getByRole("region", { name: "Problems", exact: true })
    .getByRole("button", { name: /create/ })
    .first()
    .click();
  await expect(inspector.box("timeouts.0.create")).toBeInViewport();
});
