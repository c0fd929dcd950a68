// Generated AWS roots with a given number of instances, for the preview's benchmarks.
import { release, requiredProviders } from "../toolchain/releases";

const INSTANCES_PER_MODULE = 10;

function network(size: string): string {
  return `
variable "name" {
  type    = string
  default = "app"
}

variable "settings" {
  type    = object({ size = optional(string, "t3.micro"), tags = optional(map(string), {}) })
  default = {}
}

locals {
  tags = merge({ Name = var.name }, var.settings.tags)
}

resource "aws_vpc" "this" {
  cidr_block = "10.0.0.0/16"
  tags       = local.tags
}

resource "aws_security_group" "this" {
  vpc_id = aws_vpc.this.id

  dynamic "ingress" {
    for_each = [80, 443]
    content {
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = [aws_vpc.this.cidr_block]
    }
  }
}

resource "aws_subnet" "this" {
  count      = ${size}
  vpc_id     = aws_vpc.this.id
  cidr_block = cidrsubnet(aws_vpc.this.cidr_block, 12, count.index % 4096)
  tags       = merge(local.tags, { Name = "\${var.name}-\${count.index}" })
}

resource "aws_instance" "this" {
  count                  = length(aws_subnet.this)
  ami                    = "ami-12345678"
  instance_type          = var.settings.size
  subnet_id              = element(aws_subnet.this[*].id, count.index)
  vpc_security_group_ids = [aws_security_group.this.id]
  tags                   = local.tags
}

output "network" {
  value = try(aws_vpc.this.id, null)
}
`;
}

const VERSIONS = requiredProviders([release("aws")]);

/** One module, called once for every ten instances. */
export function rootOfModules(instances: number): Map<string, string> {
  const main = `
module "network" {
  source   = "./network"
  count    = ${instances / INSTANCES_PER_MODULE}
  name     = "network-\${count.index}"
  settings = { tags = { Number = count.index } }
}

output "networks" {
  value = module.network[*].network
}
`;
  return new Map([
    ["versions.tf", VERSIONS],
    ["main.tf", main],
    ["network/main.tf", network("4")],
  ]);
}

/** Two blocks with a large `count`, of which one reads all the instances of the other. */
export function rootOfCounts(instances: number): Map<string, string> {
  return new Map([
    ["versions.tf", VERSIONS],
    ["main.tf", network(String(instances / 2 - 1))],
  ]);
}
