import { addFromPalette, node, openProject, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

const text = async (page) => Object.values(await projectFiles(page)).join("\n");

test("types are added by Enter and by dragging, with their provider declared once", async ({ page }) => {
  await page.goto("./");
  const search = page.getByRole("searchbox", { name: "Search resources" });
  await addFromPalette(page, "google_compute_inst");
  await expect(node(page, "google_compute_instance.main")).toBeVisible();
  await expect(
    page.getByRole("region", { name: "Inspector" }).getByRole("group", { name: "boot_disk" }),
  ).toBeVisible();

  await search.fill("google_compute_disk");
  const result = page.getByRole("option").first();
  await expect(result).toContainText("google_compute_disk");
  await result.dragTo(page.locator(".react-flow"), { targetPosition: { x: 120, y: 120 } });
  await expect(node(page, "google_compute_disk.main")).toBeVisible();

  await search.fill("google_compute_image");
  await search.press("ArrowDown");
  await search.press("Enter");
  await expect(node(page, "data.google_compute_image.main")).toBeAttached();

  const hcl = await text(page);
  expect(hcl.match(/provider "google"|hashicorp\/google/g)).toHaveLength(2);
  expect(hcl).toContain("network_interface {");
});

test("a type that only an older version has offers that version, as one step to undo", async ({ page }) => {
  await page.goto("./");
  await addFromPalette(page, "aws_vpc");
  await addFromPalette(page, "aws_opsworks_instance");
  await expect(page.getByRole("dialog", { name: "Switch AWS to version 5.100.0?" })).toBeVisible();
  await expect(page.getByRole("dialog")).toContainText("no new problems with 5.100.0");
  await page.getByRole("button", { name: "Switch and add" }).click();
  await expect(node(page, "aws_opsworks_instance.main")).toBeAttached();
  expect(await text(page)).toContain('"~> 5.100"');

  await page.keyboard.press("Control+z");
  await expect(node(page, "aws_opsworks_instance.main")).toHaveCount(0);
  expect(await text(page)).toContain('"~> 6.46"');
});

test("a module call comes from a local folder, or from a source and a version", async ({ page }) => {
  await openProject(page, {
    "main.tf": 'resource "terraform_data" "a" {}\n',
    "modules/net/main.tf": 'variable "name" {}\n',
  });
  await addFromPalette(page, "module");
  await page.getByRole("combobox", { name: "Source" }).click();
  await page.getByRole("option", { name: "./modules/net" }).click();
  await page.getByRole("button", { name: "Add module" }).click();
  await expect(node(page, "module.net")).toBeAttached();

  await addFromPalette(page, "module");
  await expect(page.getByRole("combobox", { name: "Source" })).toBeFocused();
  await page.keyboard.insertText("terraform-aws-modules/vpc/aws");
  await page.getByRole("textbox", { name: "Version" }).fill("~> 5.0");
  await page.keyboard.press("Enter");
  await expect(node(page, "module.vpc")).toBeAttached();
  expect(await text(page)).toContain('source  = "terraform-aws-modules/vpc/aws"\n  version = "~> 5.0"');
});

test("schemas that fail to load can be tried again", async ({ page }) => {
  await page.route("**/schemas/**", (route) => route.abort());
  await openProject(page, { "main.tf": 'resource "aws_vpc" "a" {}\n' });
  await expect(page.getByText("The list of types didn't load.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Problems: Some not checked" })).toBeVisible();

  await page.unroute("**/schemas/**");
  await page.getByRole("button", { name: "Try again" }).first().click();
  await expect(page.getByRole("treeitem", { name: "aws_subnet" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Problems: No problems" })).toBeVisible();
});
