import { expect, test } from "vitest";
import { resources } from "../../../tests/support/diagram";
import { contextOf } from "../../../tests/support/editing";
import { nextFreeRange } from "../../cloud/ranges";
import { parseCidr } from "../../schema/ip";
import { inputsOf } from "../../../tests/support/preview";
import { Preview } from "../../terraform/preview/preview";
import { checkSubnets } from "./subnets";

const cidrs = (text: string) => text.split(" ").flatMap((each) => parseCidr(each) ?? []);

test.each([
  ["10.0.0.0/16", "", "10.0.0.0/24"],
  ["10.0.0.0/16", "10.0.0.0/24 10.0.2.0/24", "10.0.1.0/24"],
  ["10.0.0.0/16", "10.0.0.0/20", "10.0.16.0/20"],
  ["10.0.0.0/24", "", "10.0.0.0/26"],
  ["10.0.0.0/24", "10.0.0.128/26 10.0.0.0/25", "10.0.0.192/26"],
  ["10.0.0.0/24 10.1.0.0/24", "10.0.0.0/24", "10.1.0.0/24"],
  ["10.0.0.0/24", "10.0.0.0/24", undefined],
  ["fd00::/48", "", undefined],
  ["", "", undefined],
])("the next free range of %s after %s is %s", (network, taken, free) => {
  expect(nextFreeRange(cidrs(network), cidrs(taken))).toBe(free);
});

const subnet = (range: string, more = "") => `vpc_id = aws_vpc.v.id; cidr_block = "${range}"${more}`;
const warnings = (blocks: Record<string, string>) =>
  checkSubnets(
    new Preview(
      inputsOf(contextOf(resources({ "aws_vpc.v": 'cidr_block = "10.0.0.0/16"', ...blocks }))),
    ).contents(),
  ).map(({ address, finding }) => `${address.replace("aws_subnet.", "")}: ${finding.detail}`);

test("a subnet outside its network is warned of, unless the network has been extended", () => {
  const outside = { "aws_subnet.a": subnet("10.1.0.0/24") };
  expect(warnings(outside)).toEqual(["a: 10.1.0.0/24 is not within 10.0.0.0/16, the range of aws_vpc.v."]);
  expect(
    warnings({ ...outside, "aws_vpc_ipv4_cidr_block_association.more": "vpc_id = aws_vpc.v.id" }),
  ).toEqual([]);
});

test("both of two overlapping subnets are warned of", () => {
  expect(
    warnings({
      "aws_subnet.a": subnet("10.0.0.0/23"),
      "aws_subnet.b": subnet("10.0.1.0/24"),
      "aws_subnet.c": subnet("10.0.2.0/24"),
    }),
  ).toEqual([
    "b: 10.0.1.0/24 overlaps 10.0.0.0/23, the range of aws_subnet.a.",
    "a: 10.0.0.0/23 overlaps 10.0.1.0/24, the range of aws_subnet.b.",
  ]);
});

test("every instance of a subnet counts", () => {
  expect(
    warnings({
      "aws_subnet.a":
        "count = 3; vpc_id = aws_vpc.v.id; cidr_block = cidrsubnet(aws_vpc.v.cidr_block, 8, count.index)",
      "aws_subnet.b": subnet("10.0.2.0/24"),
      "aws_subnet.c": subnet("10.9.${count.index}.0/24", "; count = 2"),
    }),
  ).toEqual([
    "c[0]: 10.9.0.0/24 is not within 10.0.0.0/16, the range of aws_vpc.v.",
    "c[1]: 10.9.1.0/24 is not within 10.0.0.0/16, the range of aws_vpc.v.",
    "b: 10.0.2.0/24 overlaps 10.0.2.0/24, the range of aws_subnet.a[2].",
    "a[2]: 10.0.2.0/24 overlaps 10.0.2.0/24, the range of aws_subnet.b.",
  ]);
});

test("subnets that may never exist together are not", () => {
  expect(
    warnings({
      "aws_subnet.a": subnet("10.0.0.0/24", "; count = var.unset"),
      "aws_subnet.b": subnet("10.0.0.0/24"),
    }),
  ).toEqual([]);
});
