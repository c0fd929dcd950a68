// A new service beside code that would make it fail at apply.
import { expect, test } from "vitest";
import { NETWORKS } from "../../../scripts/conformance/services/cases";
import { blocksOf, designOf } from "../../../tests/support/designs";

test("a lookup is shared only if it finds what the service needs, in its own account", async () => {
  const design = await designOf(
    `
    data "aws_ami" "arm" {
      name_regex = "al2023-ami-.*-arm64"
    }
    data "aws_caller_identity" "other" {
      provider = aws.other
    }`,
    "aws_instance",
    "aws_sns_topic",
  );
  expect(blocksOf(design, "aws_").join()).not.toMatch(/data\.\w+\.(arm|other)/);
});

test("names are valid whatever the project's own look like", async () => {
  const design = await designOf(
    `
    variable "project" {
      default = "Online-Shop-Production"
    }
    resource "aws_sqs_queue" "a" {
      name = "\${var.project}_a"
    }`,
    "aws_opensearch_domain",
  );
  const [domain] = design.site.ofType("aws_opensearch_domain");
  expect(domain!.values.entries.get("domain_name")).toMatchObject({
    value: expect.stringMatching(/^online-shop-production-[a-z\d-]{1,5}$/),
  });
});

test("a project that is read from each is not taken over", async () => {
  const design = await designOf(
    'resource "google_pubsub_topic" "a" {\n for_each = toset(["a"])\n project = each.key\n}\n',
    "google_cloud_tasks_queue",
  );
  expect(blocksOf(design, "google_cloud_tasks_queue")[0]).not.toContain("each.");
});

test("a private subnet that comes after the NAT gateway gets its route", async () => {
  const design = await designOf("", "aws_instance", "aws_nat_gateway", "aws_autoscaling_group");
  expect(blocksOf(design, "aws_route_table_association.private_b")[0]).toContain(
    "aws_route_table.private.id",
  );
});

test("new subnets are in zones that the region has, or the user is told to check", async () => {
  const provider = (region: string) => `variable "where" {}\nprovider "aws" {\n region = ${region}\n}\n`;
  const zonesIn = async (code: string) => {
    const design = await designOf(code, "aws_db_instance");
    const zones = blocksOf(design, "aws_subnet.private").map(
      (text) => /availability_zone = (\S+)/.exec(text)![1],
    );
    return [...zones, /zones? /.test(design.last!.notice ?? "")];
  };
  expect(await zonesIn("")).toEqual(['"${var.region}a"', '"${var.region}b"', false]);
  expect(await zonesIn(provider('"ap-northeast-1"'))).toEqual([
    '"ap-northeast-1a"',
    '"ap-northeast-1c"',
    false,
  ]);
  expect(await zonesIn(provider('"us-west-1"'))).toEqual(['"us-west-1a"', '"us-west-1c"', true]);
  expect(await zonesIn(provider("var.where"))).toEqual(['"${var.where}a"', '"${var.where}b"', true]);

  const beside = (zone: string) => `${provider('"us-west-1"')}
data "aws_availability_zones" "all" {}
resource "aws_vpc" "a" {
  cidr_block = "10.0.0.0/16"
}
resource "aws_internet_gateway" "a" {
  vpc_id = aws_vpc.a.id
}
resource "aws_default_route_table" "a" {
  default_route_table_id = aws_vpc.a.default_route_table_id
  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = aws_internet_gateway.a.id
  }
}
resource "aws_subnet" "open" {
  count             = 2
  vpc_id            = aws_vpc.a.id
  cidr_block        = "10.0.\${count.index}.0/24"
  availability_zone = ${zone}[count.index]
}`;
  expect(await zonesIn(beside('["us-west-1b", "us-west-1c"]'))).toEqual([
    '"us-west-1b"',
    '"us-west-1c"',
    false,
  ]);
  expect(await zonesIn(beside("data.aws_availability_zones.all.names"))).toEqual([
    "aws_subnet.open[0].availability_zone",
    "aws_subnet.open[1].availability_zone",
    false,
  ]);
});

test("a route table gets a route in its own form, and no second default one", async () => {
  const table = (name: string, range: string) => `
resource "aws_route_table" "${name}" {
  vpc_id = aws_vpc.this.id
  route {
    cidr_block         = "${range}"
    transit_gateway_id = "tgw-1"
  }
}
resource "aws_route_table_association" "${name}" {
  subnet_id      = aws_subnet.private["${name}"].id
  route_table_id = aws_route_table.${name}.id
}`;
  const design = await designOf(
    NETWORKS.aws + table("a", "10.0.0.0/8") + table("b", "0.0.0.0/0"),
    "aws_nat_gateway",
  );
  expect(blocksOf(design, "aws_route.")).toEqual([]);
  expect(blocksOf(design, "aws_route_table.a")[0]).toContain("aws_nat_gateway.nat.id");
  expect(design.last!.notice).toContain("aws_route_table.b has a default route");
});

test("a service says so if a module's network is out of its reach", async () => {
  const design = await designOf(
    { "main.tf": 'module "net" {\n source = "./net"\n}\n', "net/main.tf": 'resource "aws_vpc" "a" {}\n' },
    "aws_instance",
  );
  expect(design.last!.notice).toContain("no output leads to module.net.aws_vpc.a");
});

test("a VPC that is looked up gets no second internet gateway", async () => {
  const design = await designOf('data "aws_vpc" "shared" {}\n', "aws_lb/public");
  expect(blocksOf(design, "aws_internet_gateway")).toEqual([]);
  expect(blocksOf(design, "data.aws_internet_gateway")).toHaveLength(1);
});

test("a file system can be mounted in every zone", async () => {
  const design = await designOf(NETWORKS.aws, "aws_efs_file_system");
  expect(design.architecture.nodes[0]!.subnets).toHaveLength(2);
});

test("before version 6, a distribution has no web ACL, which would be in the wrong region", async () => {
  const pinned =
    'terraform {\n required_providers {\n aws = { source = "hashicorp/aws", version = "~> 5.0" }\n}\n}\n';
  expect((await designOf(pinned, "aws_cloudfront_distribution")).files["main.tf"]).not.toContain("wafv2");
});

test("an Azure machine is in the region of its network", async () => {
  const design = await designOf(
    NETWORKS.azurerm.replace("azurerm_resource_group.rg.location", '"northeurope"'),
    "azurerm_linux_virtual_machine",
  );
  expect(blocksOf(design, "azurerm_network_interface.")[0]).toContain('"northeurope"');
});

test("a subnet with a fixed name is made once, and large enough", async () => {
  const small = NETWORKS.azurerm.replace("10.8.0.0/24", "10.8.0.0/27").replace("/16", "/24");
  const design = await designOf(small, "azurerm_bastion_host");
  expect(blocksOf(design, "azurerm_subnet.bastion")[0]).toContain("10.8.0.64/26");
  await expect(design.add("azurerm_bastion_host")).rejects.toThrow("AzureBastionSubnet");
  const prepared = await designOf(
    NETWORKS.azurerm.replace("shop-apps", "GatewaySubnet"),
    "azurerm_virtual_network_gateway",
  );
  expect(blocksOf(prepared, "azurerm_subnet.")).toHaveLength(1);
  expect(blocksOf(prepared, "azurerm_public_ip")[0]).toContain("zones");
});

test("Azure's subnets are not mixed with inline ones, and take one NAT gateway", async () => {
  const inline = NETWORKS.azurerm.replace("address_space ", 'subnet {\n name = "a"\n}\naddress_space ');
  await expect(designOf(inline, "azurerm_application_gateway")).rejects.toThrow("subnet blocks");
  const twice = await designOf(NETWORKS.azurerm, "azurerm_nat_gateway", "azurerm_nat_gateway");
  expect(blocksOf(twice, "azurerm_subnet_nat_gateway_association")).toHaveLength(1);
});
