import { readFileSync } from "node:fs";
import { toolsMissing } from "../scripts/toolchain/install";
import { run, unformattedFiles, validateFiles, withFiles } from "../scripts/toolchain/terraform";
import { InspectorPage } from "./support/inspector";
import { node, openProject, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

test.skip(toolsMissing(), "Terraform is not installed.");

test("the Inputs form writes a .tfvars file that Terraform reads as it was typed", async ({ page }) => {
  await openProject(page, { "variables.tf": readFileSync("tests/fixtures/inputs/variables.tf", "utf8") });
  const inspector = new InspectorPage(page);
  await inspector.show("Inputs");
  await expect(inspector.region).toContainText("2 required inputs have no value yet.");
  await inspector.box("hostname").fill("db-${1}");
  await inspector.box("host_key").fill("-----BEGIN KEY-----\nabc\n-----END KEY-----\n");
  await inspector.box("autostart").click();
  await inspector.option("false").click();
  await inspector.field("resolvers").getByRole("button", { name: "Start from it" }).click();
  await inspector.box("resolvers").fill("192.0.2.3");
  await inspector.choose("roles", "Set to []");

  await inspector.region.getByRole("button", { name: "Add mounts" }).click();
  await inspector.box("mounts.0.kind").fill("tmpfs");
  await inspector.box("mounts.0.paths.host").fill("/srv");
  await inspector.box("mounts.0.paths.guest").fill("/data");
  await expect(inspector.problems("mounts")).toContainText("Only bind mounts are supported.");
  await inspector.box("mounts.0.kind").fill("bind");

  await inspector.box("volumes").fill("my logs");
  await page.keyboard.press("Enter");
  await page.keyboard.type("fast");
  await inspector.fill({ "volumes.my logs.options": { "block.filesystem": "xfs" } });
  await inspector.filter.fill("");
  await expect(inspector.region.locator("[data-problem]")).toHaveCount(0);

  const input =
    "jsonencode([var.hostname, var.template, var.autostart, var.resolvers, var.roles, var.mounts, var.volumes, nonsensitive(var.host_key)])";
  await withFiles(await projectFiles(page), async (dir) => {
    expect(await unformattedFiles(dir)).toEqual([]);
    const { stdout, stderr } = await run(dir, ["console"], { input });
    expect(stderr).toBe("");
    expect(JSON.parse(JSON.parse(stdout.replaceAll("$${", "${")))).toEqual([
      "db-${1}",
      null,
      false,
      ["192.0.2.1", "192.0.2.2", "192.0.2.3"],
      [],
      [{ kind: "bind", paths: { host: "/srv", guest: "/data" } }],
      { "my logs": { pool: "fast", size: 8, note: null, options: { "block.filesystem": "xfs" } } },
      "-----BEGIN KEY-----\nabc\n-----END KEY-----\n",
    ]);
  });
});

test("an output that is made inside a module is connected outside it", async ({ page }) => {
  await openProject(page, {
    "main.tf":
      'module "naming" {\n  source = "./naming"\n}\n\nresource "local_file" "note" {\n  content = "hello"\n}\n',
    "naming/main.tf":
      'variable "prefix" {\n  type = string\n}\n\nresource "random_pet" "file" {\n  prefix = var.prefix\n}\n',
  });
  const inspector = new InspectorPage(page);
  await node(page, "module.naming").dblclick();
  await inspector.open("random_pet.file");
  await inspector.filter.fill("id");
  await inspector.region.getByRole("button", { name: "Make an output of id" }).click();
  await page.getByRole("navigation").getByRole("button").first().click();

  await inspector.box("prefix").fill("note");
  await expect(inspector.region.getByRole("listitem")).toContainText(["file_id"]);
  await inspector.open("local_file.note");
  await inspector.choose("filename", "Pick a reference");
  await inspector.option("module.naming.file_id").click();
  await expect(page.locator(".react-flow__edge")).toHaveCount(1);

  const files = await projectFiles(page);
  expect(files["main.tf"]).toContain("filename = module.naming.file_id");
  expect((await validateFiles(files)).diagnostics).toEqual([]);
});
