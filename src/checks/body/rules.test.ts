import { expect, test } from "vitest";
import { packsOnDisk } from "../../cli/schemas";
import { openProject } from "../../terraform/project";
import { loadSchemas } from "../../terraform/providers/lookup";
import { checkModule } from "../check-module";

const source = packsOnDisk();

const bus = (name: string) =>
  `resource "aws_cloudwatch_event_rule" "a" {\nevent_bus_name = "${name}"\nevent_pattern = "{}"\n}`;
const prefix = (name: string) =>
  `resource "aws_ecr_pull_through_cache_rule" "a" {\necr_repository_prefix = "${name}"\nupstream_registry_url = "a"\n}`;
const principal = (name: string) =>
  `resource "aws_lakeformation_permissions" "a" {\nprincipal = "${name}"\npermissions = ["ALL"]\ncatalog_resource = true\n}`;

test.each([
  ["a second form that the provider accepted", bus("arn:aws:events:eu-west-1:111122223333:event-bus/a"), []],
  ["a special word that it accepted", prefix("ROOT"), []],
  ["a special word beside two formats", principal("IAM_ALLOWED_PRINCIPALS"), []],
  ["a qualified ID", principal("111122223333:IAMPrincipals"), []],
  ["a form that the inferred rule is unsure of", bus("orders:live"), ["warning"]],
  ["another word that may be special", prefix("LEAF"), ["warning"]],
  ["a plain name with a character that was probed", bus("my orders"), ["error"]],
  ["a word that breaks a stated rule too", prefix("L"), ["error"]],
])("learned rules: %s", async (_, resource, severities) => {
  const versions = 'terraform {\nrequired_providers {\naws = "~> 6.0"\n}\n}\n';
  const project = openProject(new Map([["main.tf", `${versions}${resource}\n`]]));
  const schemas = await loadSchemas(source, project, "");
  const diagnostics = checkModule({ project, module: project.module(""), schemas });
  expect(diagnostics.map(({ severity }) => severity)).toEqual(severities);
});
