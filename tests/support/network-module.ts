/** A small network module, written the way that published ones are. */
export const NETWORK_MODULE = `variable "cidr" {}
variable "private_subnets" { default = 2 }
variable "nat" { default = false }
variable "log_bucket" { default = null }

locals {
  vpc_id = try(aws_vpc.this[0].id, null)
}

resource "aws_vpc" "this" {
  count      = 1
  cidr_block = var.cidr
}

resource "aws_subnet" "private" {
  count      = var.private_subnets
  vpc_id     = local.vpc_id
  cidr_block = cidrsubnet(var.cidr, 8, count.index)
}

resource "aws_subnet" "named" {
  for_each   = { db = 10 }
  vpc_id     = local.vpc_id
  cidr_block = cidrsubnet(var.cidr, 8, each.value)
}

resource "aws_subnet" "unlisted" {
  vpc_id     = local.vpc_id
  cidr_block = cidrsubnet(var.cidr, 8, 20)
}

resource "aws_nat_gateway" "this" {
  count     = var.nat ? 1 : 0
  subnet_id = aws_subnet.unlisted.id
}

resource "aws_flow_log" "this" {
  count           = var.log_bucket == null ? 0 : 1
  vpc_id          = local.vpc_id
  log_destination = var.log_bucket.arn
}

output "vpc_id" { value = local.vpc_id }
output "private_subnet_arns" { value = aws_subnet.private[*].arn }
output "private_subnets" { value = aws_subnet.private[*].id }
output "named" { value = aws_subnet.named }
`;
