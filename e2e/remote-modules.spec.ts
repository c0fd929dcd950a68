import { toolsMissing } from "../scripts/toolchain/install";
import { run } from "../scripts/toolchain/terraform";
import { startRegistry, zipOf } from "../tests/support/module-sources";
import { addFromPalette, node, openProject, projectFiles } from "./support/project";
import { test } from "./support/served";
import { button, expectStatus } from "./support/storage";
import { expect } from "./support/test";

const VPC = "terraform-aws-modules/vpc/aws";
const release = (input: string) => ({
  "main.tf": `variable "${input}" {\n  type    = string\n  default = "a"\n}\n`,
});
const call = (version: string) => `module "vpc" {\n  source  = "${VPC}"\n  version = "${version}"\n}\n`;

test("a module from the palette is got on a click, which can be cancelled, and an outdated copy is noticed", async ({
  page,
  serve,
}) => {
  test.skip(toolsMissing([]));
  const registry = await startRegistry(
    { [VPC]: { "1.0.0": release("old_name"), "2.3.0": release("new_name") } },
    (cleanUp) => page.once("close", cleanUp),
  );
  const folder = await serve(
    { "main.tf": "locals {\n  a = 1\n}\n", "modules/dns/main.tf": release("zone")["main.tf"] },
    { ...process.env, ...registry.env },
  );
  const inspector = page.getByRole("region", { name: "Inspector" });
  const field = (name: string) => inspector.locator(`[data-path="${name}"]`);
  await addFromPalette(page, "module dns");
  await expect(field("zone")).toBeVisible();

  await addFromPalette(page, VPC);
  await expect(page.getByText("module.vpc is not installed. Get modules runs “terraform get”")).toBeVisible();
  expect(registry.requests).toBe(0);
  registry.isStalled = true;
  await button(inspector, "Save and get modules").click();
  await expect(page.getByText(/Downloading .*vpc\/aws 2\.3\.0/)).toBeVisible();
  await button(page, "Cancel").click();
  await expect(button(page, "Cancel")).toBeHidden();
  registry.isStalled = false;
  await button(inspector, "Get modules").click();
  await expect(field("new_name")).toBeVisible();
  await button(inspector, "Require ~> 2.3").click();
  await button(page, "Save").click();
  await expect.poll(() => folder.read("main.tf")).toContain(call("~> 2.3"));

  folder.write({ "main.tf": call("9.0.0") });
  await node(page, "module.vpc").getByText("vpc", { exact: true }).click();
  await expect(inspector.getByText("asks for 9.0.0, but version 2.3.0").first()).toBeVisible();
  await button(inspector, "Get modules").click();
  await expect(page.getByRole("alert")).toContainText("Unresolvable module version constraint");

  // As in a terminal.
  folder.write({ "main.tf": call("1.0.0") });
  expect((await run(folder.dir, ["get"], { env: registry.env })).status).toBe(0);
  await expect(field("old_name")).toBeVisible();
  await expect(button(page, "Get modules")).toHaveCount(0);
});

test("in the browser a module's zip is dropped on its call or picked, and lasts through a reload", async ({
  page,
}) => {
  await openProject(page, { "main.tf": call("~> 2.0") });
  const card = node(page, "module.vpc");
  const select = () => card.getByText("vpc", { exact: true }).click();
  await select();
  const wrong = {
    name: "vpc-1.0.0.zip",
    mimeType: "application/zip",
    buffer: Buffer.from(zipOf(release("old_name"))),
  };
  await page.getByLabel("The module's zip").setInputFiles(wrong);
  await expect(
    page.getByText("vpc-1.0.0.zip is version 1.0.0, and module.vpc asks for ~> 2.0"),
  ).toBeVisible();

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "v2.3.0.zip"));
      return transfer;
    },
    [...zipOf({ "terraform-aws-vpc-2.3.0/main.tf": release("new_name")["main.tf"] })],
  );
  const { x, y } = (await card.boundingBox())!;
  const drag = (type: string) =>
    page.locator("body").dispatchEvent(type, { dataTransfer, clientX: x + 30, clientY: y + 15 });
  await drag("dragenter");
  await drag("dragover");
  await expect(page.getByText("Drop a zip here to use it as the module for module.vpc")).toBeVisible();
  await drag("drop");
  await expect(page.locator('[data-path="new_name"]')).toBeVisible();
  await expectStatus(page, "Saved");

  await page.reload();
  await select();
  await expect(page.getByText("Version 2.3.0 is installed.")).toBeVisible();
  expect(await projectFiles(page)).toMatchObject({ "main.tf": call("~> 2.0") });
});
