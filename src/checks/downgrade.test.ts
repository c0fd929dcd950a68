import { expect, test } from "vitest";
import { withSchemas } from "../../tests/support/editing";
import { checkModule } from "./check-module";

async function check(requirement: string, text: string, locked?: string) {
  const [name, version] = requirement.split(/ (.*)/);
  const settings = `terraform {\nrequired_providers {\n${name} = "${version}"\n}\n}\n`;
  const lock = `provider "registry.terraform.io/hashicorp/${name}" {\nversion = "${locked}"\n}\n`;
  const context = await withSchemas({
    "main.tf": settings + text,
    ...(locked && { ".terraform.lock.hcl": lock }),
  });
  return checkModule(context)
    .filter(({ summary }) => !summary.startsWith("Deprecated"))
    .map(({ severity, detail }) => `${severity}: ${detail}`);
}

const OLD_ARGUMENT = 'resource "aws_eip" "a" { vpc = true }';
const OLD_ATTRIBUTE = 'resource "aws_eip" "a" {}\noutput "a" { value = aws_eip.a.vpc }';
const OLD_TYPE = 'resource "aws_db_security_group" "a" {\nname = "a"\ningress {}\n}';
const NEW_ARGUMENT = 'resource "aws_eip" "a" { forecast = true }';
const TYPO = 'resource "aws_eip" "a" { domian = "vpc" }';

test.each([
  ["aws 6.46.0", OLD_ARGUMENT, undefined, /^error: .*"vpc"/],
  ["aws ~> 6.0", NEW_ARGUMENT, undefined, /^warning: .*A release after aws 6.46.0 may have it/],
  ["aws ~> 6.0", 'resource "aws_eip" "a" {\nforecast {}\n}', undefined, /^warning: .*A release after/],
  [
    "aws ~> 6.0",
    'resource "aws_eip" "a" {}\noutput "a" { value = aws_eip.a.forecast }',
    undefined,
    /^warning: .*A release after/,
  ],
  ["aws ~> 6.0", 'resource "aws_weather_station" "a" {}', undefined, /^warning: .*A release after/],
  [
    "aws ~> 6.0",
    'resource "aws_instance" "a" {\nami = "a"\ninstance_type = "a"\n}\nlocals { a = aws_instance.a.cpu_options[0].forecast }',
    undefined,
    /^warning: .*A release after/,
  ],
  ["google ~> 7.0", 'data "google_weather" "a" {}', undefined, /^warning: .*A release after google/],
  ["aws ~> 6.0", TYPO, undefined, /^error: .*Did you mean domain/],
  ["aws ~> 6.0", 'resource "aws_instnace" "a" {}', undefined, /^error: .*Did you mean aws_instance/],
  ["aws ~> 6.0", NEW_ARGUMENT, "6.46.0", /^error: /],
  ["aws ~> 6.46.0", NEW_ARGUMENT, undefined, /^error: /],
  ["aws ~> 5.0", NEW_ARGUMENT, undefined, /^error: /],
  [
    "aws >= 5.0",
    OLD_ARGUMENT,
    undefined,
    /^warning: .*in aws 6.46.0, but not in aws 5.100.0, which the configuration also allows/,
  ],
  ["aws >= 5.0", OLD_ARGUMENT, "6.46.0", /^error: /],
  [
    "aws >= 5.0",
    OLD_ARGUMENT,
    "6.2.0",
    /^warning: .*against aws 6.46.0, because .* no schema for version 6.2.0/,
  ],
  ["aws ~> 3.0", TYPO, undefined, /^warning: .*against aws 4.67.0, because .* version ~> 3.0/],
  ["aws >= 5.0", TYPO, undefined, /^error: .*Did you mean domain/],
  ["aws 6.46.0", OLD_ATTRIBUTE, undefined, /^error: /],
  ["aws >= 5.0", OLD_ATTRIBUTE, undefined, /^warning: .*aws 5.100.0/],
  ["aws >= 5.0, <= 6.46.0", OLD_TYPE, undefined, /^error: aws 6.46.0 has no resource type/],
  ["aws >= 4.0", OLD_TYPE, undefined, /^warning: .*It is in aws 4.67.0/],
  [
    "azurerm ~> 3.0",
    'data "azurerm_key_vault_managed_hardware_security_module_key" "a" {\nname = var.a\nmanaged_hsm_id = var.a\n}\nvariable "a" {}',
    undefined,
    /^warning: .*versions in between/,
  ],
  [
    "google-beta >= 7",
    'resource "google_pubsub_topic" "a" {\nprovider = google-beta\nname = "topic"\nbeta = 1\n}',
    undefined,
    /^warning: .*in place of google-beta/,
  ],
])("with %s: %s, locked at %s", async (requirement, text, locked, expected) => {
  expect(await check(requirement, text, locked)).toEqual([expect.stringMatching(expected)]);
});

test("what doesn't depend on the version stays an error", async () => {
  expect(await check("aws ~> 3.0", 'resource "aws_eip" "a" { count = -1 }')).toEqual([
    expect.stringMatching(/^error: /),
  ]);
});

test("a provider without a schema has its references checked, and nothing else", async () => {
  const text =
    'resource "incus_instance" "a" {\nanything = var.a\ndevice {}\n}\noutput "a" { value = incus_instance.a.ip }';
  expect(await check("incus >= 1", text)).toEqual(["error: var.a is not declared in this module."]);
});
