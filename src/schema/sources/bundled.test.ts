import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { CATALOG_FILE, indexFile, shardFile } from "../pack/format";
import { checkValue } from "../rules/check";
import type { SchemaKind } from "../types";
import { bundledSource } from "./bundled";

const DIR = "public/schemas";
const AWS = { source: "hashicorp/aws", version: "6.46.0" };
const bytesOf = (path: string) => readFileSync(join(DIR, path));
const unzipped = async (path: string) => (path.endsWith(".gz") ? gunzipSync(bytesOf(path)) : bytesOf(path));
const source = bundledSource(unzipped);
const packs = (await source.catalog()).flatMap(({ source, versions }) =>
  versions.map((version) => ({ source, version })),
);
const files = (dir = "") =>
  readdirSync(join(DIR, dir), { recursive: true, encoding: "utf8" })
    .map((path) => statSync(join(DIR, dir, path)))
    .filter((stats) => stats.isFile());

test("the packs take at most 15 MB in 600 files", () => {
  expect(files().length).toBeLessThanOrEqual(600);
  expect(files().reduce((sum, { size }) => sum + size, 0)).toBeLessThanOrEqual(15e6);
});

test("adding any one resource fetches at most 150 kB, even if every version of its provider is consulted", async () => {
  for (const { source: provider, versions } of await source.catalog()) {
    const sizes = versions.map((version) => {
      const pack = { source: provider, version };
      const largest = Math.max(...files(join(provider, version)).map(({ size }) => size));
      return bytesOf(indexFile(pack)).length + bytesOf(shardFile(pack, 0)).length + largest;
    });
    expect(
      sizes.reduce((sum, size) => sum + size, gzipSync(bytesOf(CATALOG_FILE)).length),
      provider,
    ).toBeLessThanOrEqual(150e3);
  }
});

test.each(packs)("every type that $source $version lists can be loaded", async (pack) => {
  const { types } = await source.index(pack);
  for (const [kind, names] of Object.entries(types)) {
    const loaded = await Promise.all([...names].map((name) => source.type(pack, kind as SchemaKind, name)));
    expect(loaded.map(({ name }) => name)).toEqual([...names]);
  }
  await expect(source.type(pack, "resource", "nothing")).rejects.toThrow("has no resource type nothing");
});

test("a type costs the index, one shard and what forces a replacement, zipped or not", async () => {
  const asked: string[] = [];
  const lazy = bundledSource(async (path) => (asked.push(path), bytesOf(path)));
  const [vpc] = await Promise.all([lazy.type(AWS, "resource", "aws_vpc"), lazy.type(AWS, "data", "aws_vpc")]);
  expect(asked.filter((path) => !path.startsWith("replacements/"))).toHaveLength(2);
  expect(asked.length).toBeLessThanOrEqual(4);
  expect(vpc).toEqual(await source.type(AWS, "resource", "aws_vpc"));
  expect(vpc.binding).toEqual({ module: "vpc", className: "Vpc" });
});

test("a link in a description is reduced to its words", async () => {
  const { block } = await source.type(AWS, "resource", "aws_eip");
  expect(block.attributes.get("region")?.description).toMatch(
    /^Region where this resource will be managed\./,
  );
});

test("a list of objects can be written as blocks", async () => {
  const { block } = await source.type(AWS, "resource", "aws_security_group");
  expect(block.attributes.get("ingress")).toMatchObject({
    type: ["set", ["object", { from_port: "number" }]],
    nested: { nesting: "set", asBlocks: true },
  });
});

test("a page served in place of a pack is named as the cause, and a retry asks again", async () => {
  let broken = true;
  const flaky = bundledSource(async (path) => (broken ? Buffer.from("<!doctype html>") : bytesOf(path)));
  await expect(flaky.index(AWS)).rejects.toThrow("index.json.gz is damaged");
  broken = false;
  expect((await flaky.index(AWS)).types.resource.size).toBe(1659);
});

// The real providers accept each of these, though a first reading of their messages says otherwise.
test.each([
  ["aws", "aws_network_acl_rule", "protocol", "tcp"],
  ["aws", "aws_iam_role", "path", "/service-role/"],
  ["aws", "aws_lb_listener", "default_action.forward.target_group.weight", 0],
  ["aws", "aws_customer_gateway", "bgp_asn", "65000"],
  ["aws", "aws_cognito_user_pool_client", "access_token_validity", 60],
  ["aws", "aws_ec2_transit_gateway_connect_peer", "inside_cidr_blocks", "169.254.100.0/29"],
  ["aws", "aws_sagemaker_domain", "domain_name", "Research"],
  ["aws", "aws_lightsail_lb", "name", "standard/"],
  ["aws", "aws_cloudwatch_event_rule", "event_bus_name", "arn:aws:events:eu-west-1:111122223333:event-bus/a"],
  ["aws", "aws_lakeformation_permissions", "principal", "IAM_ALLOWED_PRINCIPALS"],
  ["azurerm", "azurerm_storage_container", "name", "$web"],
  ["azurerm", "azurerm_cosmosdb_sql_database", "autoscale_settings.max_throughput", 4000],
  ["azurerm", "azurerm_mssql_database", "auto_pause_delay_in_minutes", -1],
  ["google", "google_project_iam_member", "member", "allUsers"],
  ["google", "google_cloud_scheduler_job", "pubsub_target.data", "  abcd\n  abcd\n"],
  ["google", "google_compute_vpn_tunnel", "peer_ip", "15.0.0.120"],
  ["google", "google_cloud_scheduler_job", "http_target.body", "abcd".repeat(600)],
])("a special value passes the rules of every %s: %s.%s", async (provider, type, path, value) => {
  const steps = path.split(".");
  for (const pack of packs.filter((each) => each.source === `hashicorp/${provider}`)) {
    let { block } = await source.type(pack, "resource", type);
    for (const step of steps.slice(0, -1)) block = block.blocks.get(step)!.block;
    const { rules = [] } = block.attributes.get(steps.at(-1)!)!;
    expect(checkValue(rules, value), pack.version).toBeUndefined();
  }
});
