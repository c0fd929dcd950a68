import { describe, expect, test } from "vitest";
import { packs, withSchemas } from "../../../tests/support/editing";
import { RECIPES } from "../../edit/services/add-service";
import { NO_SCHEMAS } from "../../schema/store";
import { loadUntilDone } from "../../terraform/providers/lookup";
import { isFolder, providerFolders, visibleRows } from "./browse";
import { COMMON } from "./common-types";
import { entryKey, missingIndexes, typeEntries } from "./entries";
import { searchPalette } from "./search";
import { serviceEntries } from "./service-entries";
import { newProblems, schemasToCompare, withVersion } from "./version-switch";

const schemas = await loadUntilDone(packs, NO_SCHEMAS, missingIndexes);
const types = typeEntries(schemas, new Map());
const inAws = typeEntries(schemas, new Map([["hashicorp/aws", "6.46.0"]]));
const found = (query, entries = types) => searchPalette(entries, query).map(entryKey);

describe("search", () => {
  test.each([
    ["vm", "aws_instance"],
    ["s3buck", "aws_s3_bucket"],
    ["compute instance", "google_compute_instance"],
    ["azure vm", "azurerm_linux_virtual_machine"],
    ["gcp bucket", "google_storage_bucket"],
    ["  AWS_VPC ", "aws_vpc"],
    ["aws_inst", "aws_instance"],
    ["aws_route", "aws_route"],
    ["security group", "aws_security_group"],
    ["load balancer", "aws_lb"],
    ["aws_instnce", "aws_instance"],
    ["aws instnace", "aws_instance"],
    ["google stroage bucket", "google_storage_bucket"],
    ["secuirty group", "aws_security_group"],
    ["k8s deployment", "kubernetes_deployment_v1"],
    ["k8s cron job", "kubernetes_cron_job"],
    ["aws_ami", "aws_ami"],
    ["data aws_ami", "data.aws_ami"],
    ["data.aws_vpc", "data.aws_vpc"],
    ['resource "aws_vpc"', "aws_vpc"],
    ["resource group", "azurerm_resource_group"],
    ["data factory", "azurerm_data_factory"],
    ["ephemeral random_password", "ephemeral.random_password"],
    ["var", "variable"],
    ["locals", "local"],
    ["output", "output"],
    ["module", "module"],
  ])("%s finds %s first", (query, first) => {
    expect(found(query)[0]).toBe(first);
  });

  test("an exact name ranks first, and a resource before a data source", () => {
    const resources = new Set(types.flatMap(({ kind, type }) => (kind === "resource" ? type : [])));
    for (const { type } of types.filter((_, index) => index % 29 === 0)) {
      const [first] = searchPalette(types, type);
      expect([first.type, first.kind === "resource"]).toEqual([type, resources.has(type)]);
    }
  });

  test("the provider in use comes first", () => {
    const google = typeEntries(schemas, new Map([["hashicorp/google", "7.33.0"]]));
    expect(found("vm", google)[0]).toBe("google_compute_instance");
    expect(found("subnet", google)[0]).toBe("google_compute_subnetwork");
  });

  test.each([
    ["redis", /^aws_elasticache_/],
    ["memcached", /^aws_elasticache_/],
    ["kafka", /^aws_msk_/],
    ["dns zone", /^aws_route53_zone$/],
    ["azure redis", /^azurerm_redis_cache$/],
    ["google_redis_instance", /^google_redis_instance$/],
    ["random password", /^random_password$/],
  ])("in an AWS project, %s finds %s first", (query, first) => {
    expect(found(query, inAws)[0]).toMatch(first);
  });

  test.each(["", "   ", "([*", "qqqqzzzz"])("%j finds nothing", (query) => {
    expect(found(query)).toEqual([]);
  });
});

describe("services", () => {
  const withServices = (entries) => [...serviceEntries(entries), ...entries];
  const inUse = (source, version) => withServices(typeEntries(schemas, new Map([[source, version]])));

  test("each has a recipe, and each recipe a name", () => {
    const recipes = [...RECIPES.values()].flatMap(({ services }) => Object.keys(services));
    expect(
      serviceEntries(types)
        .map(({ service }) => String(service?.id))
        .sort(),
    ).toEqual(recipes.sort());
  });

  test.each([
    ["database", "service aws_db_instance"],
    ["load balancer", "service aws_lb/public"],
    ["internal load balancer", "service aws_lb"],
    ["ec2 instance", "service aws_instance"],
    ["google load balancer", "service google_compute_global_forwarding_rule"],
    ["gcp bucket", "service google_storage_bucket"],
    ["azure database", "service azurerm_postgresql_flexible_server"],
    ["azure servers", "service azurerm_linux_virtual_machine_scale_set"],
    ["lamb", "service aws_lambda_function"],
    ["aws_instance", "aws_instance"],
    ["aws_inst", "aws_instance"],
    ["security group", "aws_security_group"],
    ["subnet", "aws_subnet"],
  ])("%s finds %s first", (query, first) => {
    expect(found(query, withServices(types))[0]).toBe(first);
  });

  test.each([
    ["hashicorp/aws", "6.46.0"],
    ["hashicorp/google", "7.33.0"],
    ["hashicorp/azurerm", "4.74.0"],
  ])("in a project on %s, each title finds its own service first", (source, version) => {
    const entries = inUse(source, version);
    for (const { service } of entries.filter((entry) => entry.service && entry.inUse))
      expect(found(service.title, entries)[0]).toBe(`service ${service.id}`);
  });
});

describe("versions", () => {
  const opsworks = (entries) => searchPalette(entries, "aws_opsworks_instance")[0];

  test("a type that was removed names the newest version that has it", () => {
    expect(opsworks(types)).toMatchObject({ needsVersion: true, pack: { version: "5.100.0" } });
  });

  test("it needs no other version in a module that uses an old one", () => {
    const old = typeEntries(schemas, new Map([["hashicorp/aws", "4.67.0"]]));
    expect(opsworks(old)).toMatchObject({ needsVersion: false, pack: { version: "4.67.0" } });
  });
});

test("switching version names what it breaks, in called modules and despite a lock file", async () => {
  const before = await withSchemas({
    "main.tf":
      'terraform {\n  required_providers {\n    aws = { version = "~> 6.46" }\n  }\n}\nresource "aws_vpc" "a" {\n  region = "eu-west-1"\n  typo = 1\n}\nmodule "m" { source = "./m" }\n',
    "m/main.tf": 'resource "aws_sqs_queue" "b" {\n  region = "eu-west-1"\n}\n',
    ".terraform.lock.hcl": 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "6.46.0"\n}\n',
  });
  const switched = withVersion(before, { source: "hashicorp/aws", version: "5.100.0" });
  const loaded = await loadUntilDone(packs, before.schemas, (known) =>
    schemasToCompare([before, switched], known),
  );
  expect(newProblems(before, switched, loaded)).toEqual([
    { place: "aws_vpc.a", detail: expect.stringContaining("region") },
    { place: "aws_sqs_queue.b in m", detail: expect.stringContaining("region") },
  ]);
});

describe("browsing", () => {
  test("every type can be reached", () => {
    const leaves = (items) => items.flatMap((item) => (isFolder(item) ? leaves(item.children()) : item));
    expect(new Set(leaves(providerFolders(types))).size).toBe(types.length);
  });

  test("the clouds are open at first, each with its commonest type on top", () => {
    const rows = visibleRows(providerFolders(types), new Map());
    const tops = rows.flatMap((row, index) => (row.open ? rows[index + 1].item.type : []));
    expect(tops.toSorted((a, b) => a.localeCompare(b))).toEqual([
      "aws_instance",
      "azurerm_linux_virtual_machine",
      "google_compute_instance",
    ]);
  });

  test("every common type is in the newest version of its provider", () => {
    const current = new Set(types.filter((entry) => !entry.needsVersion).map(entryKey));
    expect([...COMMON.keys()].filter((key) => !current.has(key))).toEqual([]);
  });
});
