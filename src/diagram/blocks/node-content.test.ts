import { expect, test } from "vitest";
import { contentFor, resources } from "../../../tests/support/diagram";
import { contextOf, withSchemas } from "../../../tests/support/editing";

const rowsOf = (text: string, address: string) =>
  contentFor(contextOf(text), address).rows.map(({ name, value }) => `${name}: ${value}`);

test("a card shows the most informative values, through variables, and its nested blocks", () => {
  const text = `variable "size" { default = "t3.micro" }\n${resources({
    "aws_instance.i":
      'monitoring = true; ami = var.unset; instance_type = var.size; ebs_block_device {}; dynamic "ebs_block_device" {}',
  })}`;
  expect(rowsOf(text, "aws_instance.i")).toEqual(["instance_type: t3.micro", "ami: var.unset"]);
  expect(contentFor(contextOf(text), "aws_instance.i").chips).toEqual(["ebs_block_device ×2"]);
});

test.each([
  ["count = 3", "×3"],
  ["count = var.unset", "count ?"],
  ["for_each = var.unset", "for each ?"],
  ['for_each = toset(["a", "b"])', "for each ×2"],
  ["", undefined],
])("%s is marked %s", (body, mark) => {
  expect(contentFor(contextOf(resources({ "t_t.a": body })), "t_t.a").repetition?.label).toBe(mark);
});

test.each([
  ["an argument that is not on the list", resources({ "t_t.a": 'value = "hunter2"' }), "t_t.a"],
  [
    "a secret's name",
    resources({ "t_t.a": 'password_version = "hunter2"; admin_user_name = "hunter2"' }),
    "t_t.a",
  ],
  ["sensitive()", resources({ "t_t.a": 'name = sensitive("hunter2")' }), "t_t.a"],
  [
    "a sensitive variable, where it is used",
    `variable "v" {\nsensitive = true\ndefault = "hunter2"\n}\n${resources({ "t_t.a": 'name = "x-${var.v}"' })}`,
    "t_t.a",
  ],
  ["a sensitive variable", 'variable "name" {\nsensitive = true\ndefault = "hunter2"\n}\n', "var.name"],
  ["a variable with a secret's name", 'variable "db_password" { default = "hunter2" }\n', "var.db_password"],
  [
    "a variable with a secret's name, where it is used",
    `variable "token" { default = "hunter2" }\n${resources({ "t_t.a": "name = var.token" })}`,
    "t_t.a",
  ],
  ["a local", 'locals { name = "hunter2" }\n', "local.name"],
  [
    "a password in a module's source",
    'module "m" { source = "git::https://me:hunter2@example.com/m.git" }\n',
    "module.m",
  ],
  [
    "a key in a module's source",
    'module "m" { source = "git::ssh://example.com/m.git?sshkey=hunter2" }\n',
    "module.m",
  ],
])("nothing shows of %s", (_, text, address) => {
  expect(JSON.stringify(contentFor(contextOf(text), address))).not.toContain("hunter2");
});

test("an input that the called module marks sensitive is masked", async () => {
  const context = await withSchemas({
    "main.tf": 'module "m" {\nsource = "./m"\nname = "hunter2"\n}\n',
    "m/main.tf": 'variable "name" { sensitive = true }\n',
  });
  expect(contentFor(context, "module.m").rows.map(({ value }) => value)).toEqual(["./m", "••••••"]);
});

const rule = (from: number, to: number, protocol: string) =>
  `from_port = ${from}; to_port = ${to}; protocol = "${protocol}"`;
const azure = (direction: string, ports: string) =>
  `security_rule {; direction = "${direction}"; access = "Allow"; protocol = "Tcp"; ${ports}; }`;

test.each([
  [
    {
      "aws_security_group.g": `ingress {; ${rule(443, 443, "tcp")}; }; ingress {; ${rule(53, 54, "udp")}; }; egress {; ${rule(0, 0, "-1")}; }`,
    },
    "53-54/udp, 443",
  ],
  [{ "aws_security_group.g": `ingress = [{; ${rule(0, 0, "-1")}; }]` }, "all"],
  [{ "aws_security_group.g": "ingress = var.rules" }, "not known yet"],
  [{ "aws_security_group.g": "" }, "none listed"],
  [
    {
      "aws_security_group.g": "",
      "aws_security_group_rule.in": `security_group_id = aws_security_group.g.id; type = "ingress"; ${rule(22, 22, "tcp")}`,
      "aws_security_group_rule.out": `security_group_id = aws_security_group.g.id; type = "egress"; ${rule(80, 80, "tcp")}`,
    },
    "22",
  ],
  [
    {
      "google_compute_firewall.g":
        'allow {; protocol = "tcp"; ports = ["80", "8000-8080"]; }; allow { protocol = "icmp" }',
    },
    "80, 8000-8080, ICMP",
  ],
  [{ "google_compute_firewall.g": 'direction = "EGRESS"; allow { protocol = "tcp" }' }, "none listed"],
  [
    {
      "azurerm_network_security_group.g": `${azure("Inbound", 'destination_port_range = "22"')}; ${azure("Outbound", 'destination_port_range = "*"')}`,
    },
    "22",
  ],
])("open ports %#", (blocks, ports) => {
  expect(rowsOf(resources(blocks), Object.keys(blocks)[0]!).at(-1)).toBe(`open ports: ${ports}`);
});

test.each([
  ["azurerm_virtual_network.x", 'address_space = ["10.1.0.0/16", "10.2.0.0/16"]', "10.1.0.0/16, 10.2.0.0/16"],
  ["aws_subnet.x", "cidr_block = cidrsubnet(aws_vpc.one.cidr_block, 8, 2)", "10.0.2.0/24"],
  [
    "aws_subnet.x",
    "count = 3; cidr_block = cidrsubnet(aws_vpc.many[1].cidr_block, 8, count.index)",
    "10.1.0.0/24 +2",
  ],
  [
    "aws_subnet.x",
    'for_each = { b = 5, a = 4 }; cidr_block = "10.0.${each.value}.0/24"',
    "10.0.4.0/24, 10.0.5.0/24",
  ],
  ["aws_subnet.x", 'count = var.unset; cidr_block = "10.0.7.0/24"', "10.0.7.0/24"],
  ["aws_subnet.x", 'count = var.unset; cidr_block = "10.0.${count.index}.0/24"', undefined],
  ["aws_subnet.x", 'cidr_block = sensitive("10.0.7.0/24")', undefined],
  ["aws_vpc.x", "cidr_block = aws_vpc.x.cidr_block", undefined],
])("the box %s with %s shows %s", (address, body, range) => {
  const networks = {
    "aws_vpc.one": 'cidr_block = "10.0.0.0/16"',
    "aws_vpc.many": 'count = 2; cidr_block = "10.${count.index}.0.0/16"',
  };
  expect(contentFor(contextOf(resources({ ...networks, [address]: body })), address).range).toBe(range);
});

test.each([
  ["aws_iam_role", "aws_iam_role_policy", "2 policies"],
  ["aws_kms_key", "aws_kms_alias", "2 aliases"],
  ["aws_s3_bucket", "aws_s3_bucket_ownership_controls", "2 ownership controls"],
])("%s counts its %s as %s", (owner, auxiliaries, footer) => {
  const body = `owner = ${owner}.o.id`;
  const context = contextOf(
    resources({ [`${owner}.o`]: "", [`${auxiliaries}.a`]: body, [`${auxiliaries}.b`]: body }),
  );
  expect(contentFor(context, `${owner}.o`).footer).toBe(footer);
});

test("a card follows the environment, marks what is assumed, and says what a placeholder waits for", () => {
  const context = contextOf({
    "main.tf": `variable "size" { default = "small" }\nvariable "n" {}\n${resources({
      "t_t.a": "count = var.n; size = var.size",
      "t_t.b": 'for_each = { x = "s", y = "m", z = "s" }; size = each.value; tier = var.n',
    })}`,
    "prod.tfvars": 'size = "large"\nn = 3\n',
  });
  const prod = { variables: [{ kind: "file", path: "prod.tfvars" }] } as const;
  expect(contentFor(context, "t_t.a").repetition).toMatchObject({
    label: "count needs var.n",
    detail: "Its count needs a value for var.n.",
  });
  expect(contentFor(context, "t_t.a", prod)).toMatchObject({
    repetition: { label: "×3" },
    rows: [{ value: "large" }],
  });
  expect(contentFor(context, "var.size", prod).rows).toMatchObject([{ name: "value", value: "large" }]);
  const assuming = { assumptions: new Map([["var.n", "2"]]) };
  expect(contentFor(context, "t_t.a", assuming).repetition?.label).toBe("≈2");
  expect(contentFor(context, "t_t.b", assuming).rows).toEqual([
    { name: "size", value: "s, m", isCode: false },
    { name: "tier", value: "2", isCode: false, assumed: true },
  ]);
});

test("an argument that is null gives its row to the next", () => {
  const body = 'size = var.none; name = "a"; port = 80; region = "b"';
  expect(rowsOf(`variable "none" { default = null }\n${resources({ "t_t.a": body })}`, "t_t.a")).toEqual([
    "name: a",
    "port: 80",
    "region: b",
  ]);
});
