import { expect, test } from "vitest";
import { CLOUDS, NETWORKS, servicesOf } from "../../../scripts/conformance/services/cases";
import { Design } from "../../../scripts/conformance/services/designer";
import { exposuresOf } from "../../cloud/exposure/exposures";
import { format } from "../../hcl/format";
import { contentsOf } from "../../terraform/preview/contents";

const addedBy = async (files: Record<string, string>, id: string, within?: string) => {
  const before = await Design.of(files);
  const { context } = await before.add(id, within);
  const added = context.module.blocks.filter(({ address }) => !before.context.module.byAddress.has(address));
  return {
    addresses: added.map(({ address }) => address),
    files: new Set(added.map(({ file }) => file)),
    text: added.map(({ segment }) => segment.text).join(""),
  };
};

test.each(CLOUDS)(
  "every service of %s is drawn as a service, formatted and free of errors and exposures",
  async (cloud) => {
    const empty = await Design.of();
    for (const id of servicesOf(cloud)) {
      const design = await empty.add(id);
      const { nodes, boxes } = design.architecture;
      expect(
        exposuresOf(contentsOf(design.site.open)).map(({ code }) => code),
        id,
      ).toEqual([]);
      expect(design.errors, id).toEqual([]);
      expect(
        nodes.filter(({ kind }) => kind === "other"),
        id,
      ).toEqual([]);
      expect(
        [...nodes, ...boxes].flatMap(({ instances }) => instances),
        id,
      ).toContain(design.added);
      for (const text of Object.values(design.files)) expect(text, id).toBe(format(text));
    }
  },
);

test("a service uses the network that is there, and follows its names, tags and file", async () => {
  const { addresses, files, text } = await addedBy({ "network.tf": NETWORKS.aws }, "aws_db_instance");
  expect(addresses.filter((address) => address.startsWith("aws_"))).toEqual([
    "aws_security_group.database",
    "aws_db_subnet_group.database",
    "aws_db_instance.database",
  ]);
  expect(files).toContain("network.tf");
  expect(text).toContain("subnet_ids = values(aws_subnet.private)[*].id");
  expect(text).toMatch(/identifier += "\$\{var\.project\}-database"/);
  expect(text.match(/tags = local\.tags/g)).toHaveLength(3);
});

test("new subnets take free ranges, and a machine goes into the subnet that it was dropped on", async () => {
  const files = { "main.tf": NETWORKS.aws };
  expect((await addedBy(files, "aws_lb/public")).text.match(/cidrsubnet\(.*\)/g)).toEqual([
    "cidrsubnet(aws_vpc.this.cidr_block, 8, 2)",
    "cidrsubnet(aws_vpc.this.cidr_block, 8, 3)",
  ]);
  const { text } = await addedBy(files, "aws_instance", 'aws_subnet.private["b"]');
  expect(text).toContain('aws_subnet.private["b"].id');
  expect(text).toContain('tags = merge(local.tags, { Name = "${var.project}-server" })');
});

test("Google's project and the subnet's region, and Azure's group, are taken over", async () => {
  const google = await addedBy({ "main.tf": NETWORKS.google }, "google_compute_instance");
  expect(google.text).toMatch(/project = "shop-123"[^]*"\$\{var\.env\}-server"[^]*"europe-west1-b"/);
  const azure = await addedBy({ "main.tf": NETWORKS.azurerm }, "azurerm_linux_virtual_machine");
  expect(azure.addresses.filter((address) => /resource_group|virtual_network|subnet/.test(address))).toEqual(
    [],
  );
  expect(azure.text).toMatch(/"shop-server"[^]*azurerm_resource_group\.rg\.name[^]*tags = var\.tags/);
});

test("a network in a module is reached through its outputs, under the provider's alias elsewhere", async () => {
  const outputs =
    'output "id" { value = aws_vpc.this.id }\noutput "subnets" { value = values(aws_subnet.private)[*].id }\n';
  const called = await addedBy(
    { "main.tf": 'module "net" { source = "./net" }\n', "net/main.tf": NETWORKS.aws + outputs },
    "aws_db_instance",
  );
  expect(called.text).toMatch(
    /vpc_id += module\.net\.id[^]*\[module\.net\.subnets\[0\], module\.net\.subnets\[1\]\]/,
  );
  const aliased =
    'provider "aws" {\n  alias  = "west"\n  region = "us-west-2"\n}\n\nresource "aws_vpc" "a" {\n  provider   = aws.west\n  cidr_block = "10.0.0.0/16"\n}\n';
  const { text } = await addedBy({ "main.tf": aliased }, "aws_instance");
  expect(text.match(/provider = aws\.west/g)).toHaveLength(text.match(/^(resource|data) /gm)!.length);
  expect(text).toContain('"us-west-2a"');
});

test("a second one gets names of its own and shares the rest, in the file's own line ends", async () => {
  const once = await (await Design.of({ "main.tf": "# Ours\r\n" })).add("aws_instance");
  const twice = await once.add("aws_instance");
  expect(twice.context.module.blocks.length - once.context.module.blocks.length).toBe(2);
  expect(twice.files["main.tf"]).toContain('Name = "server-2"');
  expect(twice.files["main.tf"]).toMatch(/^# Ours\r\n/);
  expect(twice.files["main.tf"]).not.toMatch(/[^\r]\n/);
});

test("a network without room is refused", async () => {
  const full =
    'resource "aws_vpc" "a" {\n  cidr_block = "10.0.0.0/24"\n}\nresource "aws_subnet" "a" {\n  vpc_id = aws_vpc.a.id\n  cidr_block = "10.0.0.0/24"\n}\n';
  await expect(addedBy({ "main.tf": full }, "aws_db_instance")).rejects.toThrow(
    "aws_vpc.a has no free address range",
  );
});

test("block names take the project's separator", async () => {
  const design = await (await Design.of({ "main.tf": 'resource "aws_sqs_queue" "dead-letters" {}\n' })).add(
    "aws_ecs_service",
  );
  expect(
    design.context.module.blocks.filter(({ kind, name }) => kind === "resource" && name.includes("_")),
  ).toEqual([]);
  expect(design.errors).toEqual([]);
});

test.each(["aws_nat_gateway", "aws_vpc_endpoint"])(
  "%s gives machines a way out, whichever comes first",
  async (id) => {
    const design = await (await (await (await Design.of()).add("aws_instance")).add(id)).add(
      "aws_autoscaling_group",
    );
    const rules = design.context.module.blocks.filter(
      ({ type }) => type === "aws_vpc_security_group_egress_rule",
    );
    expect(rules.map(({ references }) => references[0]?.address)).toEqual([
      "aws_security_group.server",
      "aws_security_group.web",
    ]);
    expect(design.errors).toEqual([]);
  },
);

test("a second cloud gets a region of its own", async () => {
  const design = await (await (await Design.of()).add("aws_sqs_queue")).add("google_cloud_run_v2_service");
  expect(design.files["providers.tf"]).toMatch(/region += var\.google_region/);
  expect(design.files["main.tf"]).toMatch(/location += var\.google_region/);
});
