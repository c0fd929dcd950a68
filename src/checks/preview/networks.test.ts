import { expect, test } from "vitest";
import { resources } from "../../../tests/support/diagram";
import { contextOf } from "../../../tests/support/editing";
import { checkConfiguration } from "../check-configuration";

const AROUND = `data "aws_vpc" "found" {}\nvariable "on" { default = false }\n${resources({
  "aws_vpc.v": "",
  "aws_vpc.w": "",
  "aws_subnet.a": 'vpc_id = aws_vpc.v.id; cidr_block = "10.0.0.0/24"',
  "aws_subnet.far": "vpc_id = aws_vpc.w.id",
  "aws_subnet.two": "count = 2",
  "aws_subnet.off": "count = var.on ? 1 : 0",
  "aws_subnet.named": 'for_each = toset(["x", "y"])',
  "aws_security_group.near": "vpc_id = aws_vpc.v.id",
  "aws_security_group.far": "vpc_id = aws_vpc.w.id",
  "aws_security_group.found": "vpc_id = data.aws_vpc.found.id",
  "aws_security_group.shared": "vpc_id = aws_vpc.w.id",
  "aws_vpc_security_group_vpc_association.s":
    "security_group_id = aws_security_group.shared.id; vpc_id = aws_vpc.v.id",
  "aws_route_table.far": "vpc_id = aws_vpc.w.id",
  "google_compute_network.n": "",
  "google_compute_network.m": "",
  "google_compute_subnetwork.s": 'network = google_compute_network.n.id; ip_cidr_range = "10.1.0.0/24"',
})}`;

function problems(body: string) {
  const context = contextOf(AROUND + resources({ "t_t.x": body }));
  return checkConfiguration({ ...context, root: context.module }).diagnostics;
}

const IN_A = "subnet_id = aws_subnet.a.id";
const groups = (name: string) => `${IN_A}; vpc_security_group_ids = [aws_security_group.${name}.id]`;
const nic = (body: string) => `network_interface {; ${body}; }`;
const IN_S = "subnetwork = google_compute_subnetwork.s.id";

test.each([
  [groups("far"), "subnet/other-network"],
  [`${IN_A}; route_table_id = aws_route_table.far.id`, "subnet/other-network"],
  ["subnets = [aws_subnet.a.id, aws_subnet.far.id]", "subnet/other-network"],
  [nic(`${IN_S}; network = google_compute_network.m.id`), "subnet/other-network"],
  [`${IN_A}; private_ip = "10.0.1.5"`, "subnet/address-outside"],
  [`${IN_A}; private_ips = ["10.0.0.5", "10.0.1.5"]`, "subnet/address-outside"],
  [nic(`${IN_S}; network_ip = "10.2.0.9"`), "subnet/address-outside"],
  ["subnet_id = aws_subnet.two[2].id", "reference/missing-instance"],
  ["count = 3; subnet_id = aws_subnet.two[count.index].id", "reference/missing-instance"],
  ["subnet_id = aws_subnet.off[0].id", "reference/missing-instance"],
  ['subnet_id = aws_subnet.named["z"].id', "reference/missing-instance"],
])("%s gets a warning", (body, code) => {
  expect(problems(body)).toMatchObject([{ code, severity: "warning" }]);
});

test.each([
  groups("near"),
  groups("found"),
  groups("shared"),
  `count = 0; ${groups("far")}`,
  "vpc_id = aws_vpc.v.id; ingress {; security_groups = [aws_security_group.far.id]; }",
  `${nic(IN_S)}; ${nic("network = google_compute_network.m.id")}`,
  `${IN_A}; private_ip = "10.0.0.5"`,
  'subnet_id = aws_subnet.far.id; private_ip = "10.0.0.5"',
  "subnet_id = aws_subnet.two[1].id",
  "subnet_id = try(aws_subnet.two[2].id, null)",
  "count = 0; subnet_id = aws_subnet.two[2].id",
  'for_each = toset(["y"]); subnet_id = aws_subnet.named[each.key].id',
  'dynamic "a" {; for_each = []; content {; b = aws_subnet.two[2].id; }; }',
])("%s gets none", (body) => {
  expect(problems(body)).toEqual([]);
});
