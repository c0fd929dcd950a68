// What Terraform accepts and Azure then rejects, or doesn't carry out.
import { expect, test } from "vitest";
import {
  blocksOf,
  connect,
  deletionCautions,
  designOf,
  edited,
  offerCautions,
} from "../../../../tests/support/designs";

const MACHINE = "azurerm_linux_virtual_machine";
const SERVER = `${MACHINE}.server`;
const SITE = "azurerm_linux_web_app.site";
const ASSETS = "azurerm_storage_account.assets";

test("a principal has one access policy for a vault", async () => {
  const design = await edited(await designOf("", MACHINE, "azurerm_key_vault"), /rbac_authorization.*/, "");
  const reads = await connect(design, SERVER, "azurerm_key_vault.secrets", /read secrets/);
  const writes = await connect(reads, SERVER, "azurerm_key_vault.secrets", /write/);
  expect(blocksOf(writes, "azurerm_key_vault_access_policy")).toEqual([
    expect.stringContaining('["Get", "List", "Set"]'),
  ]);
});

test("a subnet is let in by separate network rules too, and is out again with the flow", async () => {
  const inline = await designOf("", MACHINE, "azurerm_storage_account");
  const separate = await edited(
    inline,
    /network_rules \{[^}]*\}\n\}/,
    `}\n\nresource "azurerm_storage_account_network_rules" "assets" {\n storage_account_id = ${ASSETS}.id\n default_action = "Deny"\n}`,
  );
  for (const design of [inline, separate]) {
    const connected = await connect(design, SERVER, ASSETS);
    expect(connected.files["main.tf"]).toMatch(
      /virtual_network_subnet_ids += \[azurerm_subnet\.private\.id\]/,
    );
    const text = (await connected.deleteFlow(`access:${SERVER}->${ASSETS}`)).files["main.tf"];
    expect(text).toContain('"Deny"');
    // The provider keeps the subnets of an account whose list is left out.
    expect(text).toMatch(/virtual_network_subnet_ids += \[\]/);
  }
});

test("the rules of one group have names of their own", async () => {
  const machines = await designOf("", MACHINE, MACHINE, "azurerm_lb");
  let design = await edited(
    await edited(
      machines,
      /= azurerm_network_security_group\.server_2\.id/,
      "= azurerm_network_security_group.server.id",
    ),
    /$/,
    `resource "azurerm_subnet_network_security_group_association" "private" {
      subnet_id                 = azurerm_subnet.private.id
      network_security_group_id = azurerm_network_security_group.server.id
    }`,
  );
  for (const to of [SERVER, `${SERVER}_2`]) design = await connect(design, "azurerm_lb.balancer", to);
  design = await connect(design, "internet", "azurerm_lb.balancer");
  const names = blocksOf(design, "azurerm_network_security_rule")
    .filter((text) => text.includes('"Allow"'))
    .map((text) => / name = "(.*?)"/.exec(text)![1]);
  expect(names).toHaveLength(6);
  expect(new Set(names).size).toBe(6);
});

test("health probes pass an inline rule that denies", async () => {
  const design = await edited(
    await designOf("", MACHINE, "azurerm_lb/public"),
    /\}\n\nresource "azurerm_network_security_rule" "server_deny_network" \{\n.*\n.*\n.*\n([^}]*)\}/,
    'security_rule {\nname = "deny"\n$1}\n}',
  );
  expect((await connect(design, "azurerm_lb.front", SERVER)).files["main.tf"]).toContain("AzureLoadBalancer");
});

test("a subnet that is looked up keeps its group, so a machine gets one on its interface", async () => {
  const design = await designOf(`
    data "azurerm_subnet" "shared" {}
    resource "azurerm_network_interface" "server" {
      ip_configuration {
        subnet_id = data.azurerm_subnet.shared.id
      }
    }
    resource "azurerm_linux_virtual_machine" "server" {
      network_interface_ids = [azurerm_network_interface.server.id]
    }`);
  const { files } = await connect(design, "internet", SERVER);
  expect(files["main.tf"]!.match(/\w+_security_group_association/g)).toEqual([
    "azurerm_network_interface_security_group_association",
  ]);
});

test("an API has operations, without which it forwards nothing", async () => {
  const before = await designOf("", "azurerm_api_management", "azurerm_linux_web_app");
  const connected = await connect(before, "azurerm_api_management.api", SITE);
  expect(blocksOf(connected, "azurerm_api_management_api_operation")).toEqual([
    expect.stringContaining('"/*"'),
  ]);
  expect((await connected.deleteFlow(`traffic:azurerm_api_management.api->${SITE}`)).files).toEqual(
    before.files,
  );
  const open = await connect(connected, "internet", SITE);
  expect(deletionCautions(open, `traffic:internet->${SITE}`)).toContain("azurerm_api_management.api");
  const repeated = await edited(before, '"azurerm_linux_web_app" "site" {', "$&\ncount = 2");
  await expect(connect(repeated, "azurerm_api_management.api", SITE)).rejects.toThrow(
    "one instance at a time",
  );
});

test("an app on a plan without network integration joins no subnet", async () => {
  const design = await edited(
    await designOf(
      "",
      "azurerm_linux_web_app",
      "azurerm_postgresql_flexible_server",
      "azurerm_storage_account",
    ),
    '"B1"',
    '"F1"',
  );
  await expect(connect(design, SITE, "azurerm_postgresql_flexible_server.database")).rejects.toThrow("F1");
  expect((await connect(design, SITE, ASSETS)).files["main.tf"]).not.toContain("virtual_network_subnet_id ");
});

test("what an arrow still needs is said", async () => {
  const design = await designOf(
    "",
    "azurerm_storage_account",
    "azurerm_linux_function_app",
    "azurerm_private_endpoint",
  );
  const app = "azurerm_linux_function_app.function";
  expect(offerCautions(design, ASSETS, app, /^Trigger/)).toContain("public address, which is off");
  expect(offerCautions(design, app, ASSETS)).toContain("AZURE_CLIENT_ID");
  expect(offerCautions(design, "azurerm_private_endpoint.endpoint", ASSETS)).toContain(
    "privatelink.blob.core.windows.net",
  );
});

test("a function keeps the key to its own storage", async () => {
  const design = await designOf("", "azurerm_linux_function_app");
  expect(
    deletionCautions(design, "access:azurerm_linux_function_app.function->azurerm_storage_account.function"),
  ).toContain("It follows from the settings");
});

test("an arrow from a queue to a function first offers to let the function read it", async () => {
  const design = await designOf("", "azurerm_linux_function_app", "azurerm_servicebus_namespace");
  const [first] = design.offers("azurerm_servicebus_namespace.jobs", "azurerm_linux_function_app.function");
  expect(first!.intent.action).toBe("read");
});
