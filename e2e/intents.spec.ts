import type { Page } from "@playwright/test";
import { toolsMissing } from "../scripts/toolchain/install";
import { release } from "../scripts/toolchain/releases";
import { unformattedFiles, validateWith, withFiles } from "../scripts/toolchain/terraform";
import { expectNoSeriousViolation } from "./support/axe";
import { canvas, findInProject } from "./support/canvas";
import { addFromPalette, node, projectFiles } from "./support/project";
import { expect, test } from "./support/test";

test.skip(toolsMissing(), "Terraform is not installed.");

const prompt = (page: Page) => page.getByRole("dialog", { name: "Connect" });
const nameOf = (address: string) => address.split(".")[1] ?? "Internet";
const flows = (page: Page) => page.getByRole("img", { name: /^(Traffic|Access|Event|Reference) from / });

async function drawArrow(page: Page, from: string, to: string) {
  await node(page, from).hover();
  await node(page, from).locator(".react-flow__handle.source").hover();
  await page.mouse.down();
  await node(page, to).locator("header").hover();
  await node(page, to)
    .locator("header")
    .hover({ position: { x: 8, y: 8 } });
  await page.mouse.up();
}

const SYSTEMS = {
  aws: ["aws_lb.front", "aws_autoscaling_group.web", "aws_db_instance.database", "aws_s3_bucket.assets"],
  google: [
    "google_compute_global_forwarding_rule.front",
    "google_compute_region_instance_group_manager.web",
    "google_sql_database_instance.database",
    "google_storage_bucket.assets",
  ],
  azurerm: [
    "azurerm_lb.front",
    "azurerm_linux_virtual_machine_scale_set.web",
    "azurerm_postgresql_flexible_server.database",
    "azurerm_storage_account.assets",
  ],
} as const;

for (const [cloud, [balancer, servers, database, bucket]] of Object.entries(SYSTEMS)) {
  test(`on ${cloud}, a balancer, servers, a database and a bucket take at most 15 gestures`, async ({
    page,
  }) => {
    // A gesture is one search with its Enter, one drag or one click.
    const gestures: (() => Promise<unknown>)[] = [];
    const add = (query: string, address: string) =>
      gestures.push(async () => {
        await addFromPalette(page, query);
        await expect(node(page, address)).toBeVisible();
      });
    const connect = (from: string, to: string, title: string) =>
      gestures.push(
        () => drawArrow(page, from, to),
        async () => {
          await expect(prompt(page).getByRole("option").first()).toHaveAccessibleName(title);
          await expect(prompt(page).getByRole("region", { name: "Code to write" })).toContainText(
            "resource ",
          );
          await prompt(page).getByRole("option", { name: title, exact: true }).click();
          await expect(
            flows(page).filter({ hasText: `from ${nameOf(from)} to ${nameOf(to)}` }),
          ).toBeAttached();
        },
      );
    gestures.push(() => page.getByRole("tab", { name: "Architecture" }).click());
    add(`${cloud.replace("azurerm", "azure")} load balancer`, balancer);
    add("servers", servers);
    add("database", database);
    add("bucket", bucket);
    connect(balancer, servers, "Send traffic from front to web");
    // Cloud SQL takes connections from its whole network.
    if (cloud !== "google") connect(servers, database, "Allow traffic from web to database");
    connect(servers, bucket, "Let web read assets");
    expect(gestures.length).toBeLessThanOrEqual(15);

    await page.goto("./");
    for (const gesture of gestures) await gesture();
    expect((await flows(page).locator("title").allTextContents()).sort()).toEqual([
      "Access from web to assets: read",
      "Traffic from Internet to front: 443",
      `Traffic from front to web: ${cloud === "azurerm" ? 443 : 8080}`,
      "Traffic from web to database: 5432",
    ]);
    await withFiles(await projectFiles(page), async (dir) => {
      const { valid, diagnostics } = await validateWith(dir, [release(cloud)]);
      expect({ valid, inFiles: diagnostics.filter(({ range }) => range) }).toEqual({
        valid: true,
        inFiles: [],
      });
      expect(await unformattedFiles(dir)).toEqual([]);
    });
  });
}

test("in Blocks, an arrow offers its intent with a port to choose, and its flow is deleted after a look", {
  tag: "@slow",
}, async ({ page }) => {
  await page.goto("./");
  await addFromPalette(page, "ec2 instance");
  await expect(node(page, "aws_instance.server")).toBeVisible();
  await addFromPalette(page, "ec2 instance");
  await expect(node(page, "aws_instance.server_2")).toBeVisible();
  const before = await projectFiles(page);

  await findInProject(page, "aws_instance.server");
  await page.keyboard.press("c");
  await page.getByRole("searchbox", { name: "Connect to" }).fill("aws_instance.server_2");
  await page.keyboard.press("Enter");
  await expect(prompt(page).getByRole("option").first()).toHaveAccessibleName(
    "Allow traffic from server to server_2",
  );
  await expect(
    prompt(page)
      .getByRole("option", { name: /^depends_on/ })
      .first(),
  ).toBeVisible();
  await expectNoSeriousViolation(page, "the connect prompt");
  const port = prompt(page).getByRole("textbox", { name: "Port" });
  await port.fill("ssh");
  await port.press("Enter");
  await expect(prompt(page)).toContainText("A port is a whole number");
  await port.fill("22");
  await expect(prompt(page)).toContainText(/from_port += 22/);
  await port.press("Enter");

  await page.getByRole("tab", { name: "Architecture" }).click();
  await expect(flows(page)).toHaveAccessibleName("Traffic from server to server-2: 22");
  await flows(page).dispatchEvent("click");
  await canvas(page).press("Delete");
  await expect(page.getByRole("region", { name: "Code to remove" })).toContainText(
    "aws_vpc_security_group_egress_rule",
  );
  await page.getByRole("button", { name: "Delete flow" }).click();
  await expect(flows(page)).toHaveCount(0);
  expect(await projectFiles(page)).toEqual(before);

  // The deletion, the arrow and the second machine are a step each.
  for (let step = 0; step < 3; step++) await canvas(page).press("Control+z");
  await expect(node(page, "aws_instance.server_2")).toHaveCount(0);
  expect(Object.values(await projectFiles(page)).join()).not.toContain("server_2");
});
