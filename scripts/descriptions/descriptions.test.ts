import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { packsOnDisk } from "../../src/cli/schemas";
import { withDescriptions } from "../../src/schema/sources/described";
import type { BlockSchema } from "../../src/schema/types";
import { release } from "../toolchain/releases";
import { descriptionFiles } from "./files";
import { descriptionOf } from "./wording";

const files = await descriptionFiles();
const source = withDescriptions(packsOnDisk(), async (path) => files.get(path)!);

async function descriptionAt(address: string, version?: string): Promise<string | undefined> {
  const kind = address.startsWith("data.") ? "data" : "resource";
  const [type = "", ...names] = address.replace(/^data\./, "").split(".");
  let block: BlockSchema = (await source.type(release(type.split("_")[0]!, version), kind, type)).block;
  const last = names.pop();
  for (const name of names) block = (block.blocks.get(name) ?? block.attributes.get(name)!.nested!).block;
  return last ? (block.attributes.get(last) ?? block.blocks.get(last)!.block).description : block.description;
}

test.each([
  ["aws_sqs_queue_policy", /^Allows you to set a policy of an SQS Queue/],
  ["aws_db_instance.allocated_storage", /`max_allocated_storage`/],
  ["aws_lb.internal", /LB will be internal/],
  ["aws_instance.ebs_block_device.volume_size", /gibibytes/],
  ["aws_security_group.ingress.from_port", /^Start port/],
  ["aws_lb_target_group.load_balancing_algorithm_type", /`least_outstanding_requests`/],
  ["aws_db_subnet_group.description", /Managed by Terraform/],
  ["aws_api_gateway_method.rest_api_id", /REST API/],
  ["data.aws_ami.most_recent", /most recent AMI/],
  ["azurerm_resource_group.location", /Azure Region.*Changing this forces a new/],
  ["azurerm_linux_virtual_machine.os_disk.caching", /`ReadWrite`/],
  ["azurerm_subnet.timeouts.delete", /to be deleted/],
])("%s is described", async (address, expected) => {
  expect(await descriptionAt(address)).toMatch(expected);
});

test("an older version gets the descriptions of the names that it shares", async () => {
  expect(await descriptionAt("aws_vpc.cidr_block", "4")).toMatch(/IPv4 CIDR block/);
});

test("a nested argument doesn't get the resource's text for its name, and an added id gets none", async () => {
  const tool =
    "definition.node.configuration.prompt.source_configuration.inline.template_configuration.chat.tool_configuration.tool";
  expect(await descriptionAt(`aws_bedrockagent_flow.${tool}.tool_spec.description`)).toBe(
    "Description of the tool.",
  );
  expect(await descriptionAt("aws_vpc.id")).toBeUndefined();
});

test("a type loads without its descriptions if they can't be fetched", async () => {
  const failing = withDescriptions(packsOnDisk(), () => Promise.reject(new Error("404")));
  const { block } = await failing.type(release("aws"), "resource", "aws_vpc");
  expect(block.attributes.has("cidr_block")).toBe(true);
});

test("no text speaks of Pulumi, or holds a link or an example", () => {
  const texts = [...files.values()].map((bytes) => gunzipSync(bytes).toString()).join("\n");
  // One is a container image's name.
  expect(texts.replaceAll("pulumi/pulumi:latest", "").match(/(?:pulumi|```|\]\(https).{20}/gi)).toBeNull();
});

test.each([
  ["Conflicts with `namePrefix`. See `rule` Block below.", "Conflicts with `name_prefix`."],
  ["A `rule` block as defined below.", ""],
  [
    "Runs on iOS, in an `aws.sqs.Queue`.\n\nThe following arguments are optional:",
    "Runs on iOS, in an `aws_sqs_queue`.",
  ],
  [
    "See [the guide](https://example.com/a_(b)).\n\n> **Note:** Run `pulumi up`.",
    "See the guide.\nNote: Run `terraform apply`.",
  ],
])("%j becomes %j", (comment, expected) => {
  const types = new Map([["aws.sqs.Queue", "aws_sqs_queue"]]);
  expect(
    descriptionOf(comment, { types, own: new Map([["namePrefix", "name_prefix"]]), all: new Map() }),
  ).toBe(expected);
});
