import { describe, expect, it } from "vitest";
import { forecast, inputsFor, outcomesOf } from "../../../tests/support/changes";
import { packs } from "../../../tests/support/editing";
import { readPlanOrState } from "../../io/plans/read";
import { compareWithState } from "./compare";
import { actionsOf, pathLabel, replacePathsOf, sideLabels, valueLabel } from "./wording";

const resource = (type: string, name: string, body = "") => `resource "${type}" "${name}" {\n${body}\n}\n`;
const data = (name: string, body = "") => resource("terraform_data", name, body);
const SOURCES = `variable "missing" {}\n${data("a")}${data("b")}`;

describe("an unknown value", () => {
  const outcome = async (before: string, after: string) =>
    outcomesOf(
      await forecast(
        SOURCES + data("x", `triggers_replace = ${before}`),
        SOURCES + data("x", `triggers_replace = ${after}`),
      ),
    )["terraform_data.x"];
  const [A, B] = ["terraform_data.a.id", "terraform_data.b.id"];

  it.each([
    [`"x-\${${A}}"`, `"\${"x"}-\${[${A}][0]}"`],
    [`md5(${A})`, `md5(true ? ${A} : "")`],
    [`[for s in split("-", ${A}) : upper(s)]`, `[for part in split("-", (${A})) : upper(part)]`],
    [A, `one([${A}])`],
    [A, `reverse([${B}, ${A}])[0]`],
    ["var.missing.a[0]", "{ k = var.missing }.k.a[0]"],
    [`"%{if var.missing}a%{endif}"`, `"%{ if var.missing }a%{ endif }"`],
    [`file("nope.txt")`, `file("\${"nope"}.txt")`],
  ])("%s is the same as %s", async (before, after) => {
    expect(await outcome(before, after)).toBeUndefined();
  });

  it.each([
    [A, B],
    [`"x-\${${A}}"`, `"y-\${${A}}"`],
    [`jsonencode({ a = ${A} })`, `jsonencode({ a = ${A}, b = 1 })`],
    ['["a"]', 'tolist(["a"])'],
    ["timestamp()", "timestamp()"],
  ])("%s surely differs from %s", async (before, after) => {
    expect(await outcome(before, after)).toBe("replaced");
  });

  it.each([
    [`md5(${A})`, `sha1(${A})`],
    [`md5(${A})`, `md5(${B})`],
    ["var.missing", "!var.missing"],
    ["var.missing.a", "var.missing.b"],
    ['var.missing ? "a" : "b"', 'var.missing ? "a" : "c"'],
    ["[for s in var.missing : s.a]", "[for s in var.missing : s.b]"],
    ["var.missing[*].a", "var.missing[*].b"],
    [`"%{if var.missing}a%{endif}"`, `"%{if var.missing}b%{endif}"`],
    [`tolist(toset([${A}, "a"]))`, `tolist(toset([${A}, "b"]))`],
    ['"a"', "var.missing"],
    ["[null]", "[tostring(null)]"],
  ])("%s may differ from %s", async (before, after) => {
    expect(await outcome(before, after)).toBe("may be replaced");
  });

  // A plan knows that a new id is not null, and so plans no change in the first case.
  it.each([
    ["item.id != null", "may be replaced"],
    ['item.id != ""', "replaced"],
  ])("over replaced instances, a for that filters by %s", async (condition, expected) => {
    const files = (version: number) =>
      data("a", `count = 2\ntriggers_replace = ${version}`) +
      data("x", `triggers_replace = [for item in terraform_data.a : 1 if ${condition}]`);
    expect(outcomesOf(await forecast(files(1), files(2)))["terraform_data.x"]).toBe(expected);
  });
});

describe("lifecycle", () => {
  it("an ignored change is none, also for what reads it", async () => {
    const files = (text: string) =>
      data("a", `input = { kept = "${text}", other = 1 }\nlifecycle { ignore_changes = [input["kept"]] }`) +
      data("b", "triggers_replace = terraform_data.a.input.kept");
    expect(outcomesOf(await forecast(files("1"), files("2")))).toEqual({});
  });

  // Each outcome is that of a real plan.
  it.each([
    ["terraform_data", "triggers_replace", "", "timestamp()", "timestamp()", undefined],
    ["terraform_data", "triggers_replace", ".b", "{ b = 1 }", "{ b = 2 }", undefined],
    ["terraform_data", "triggers_replace", ".b", "{ a = 1, b = 1 }", "{ a = 1 }", "replaced"],
    ["terraform_data", "triggers_replace", '["b"]', "{ a = 1, b = 1 }", "{ a = 2, b = 2 }", undefined],
    ["terraform_data", "triggers_replace", '["a"].b', "{ a = { b = 1 } }", "{ a = { b = 2 } }", "replaced"],
    ["terraform_data", "triggers_replace", "[0]", "toset([1, 2])", "toset([0, 2])", "replaced"],
    ["null_resource", "triggers", ".a", "{ a = 1 }", "{ a = 2 }", "replaced"],
    ["null_resource", "triggers", '["a"]', "{ a = 1, b = 1 }", "{ b = 1 }", undefined],
    ["aws_internet_gateway", "tags", ".Name", '{ Name = "a" }', '{ Name = "b" }', "updated in place"],
    ["aws_internet_gateway", "tags", '["Name"]', '{ Name = "a" }', "null", undefined],
  ])("%s ignoring %s%s, from %s to %s", async (type, name, path, before, after, expected) => {
    const files = (value: string) =>
      resource(type, "a", `${name} = ${value}\nlifecycle { ignore_changes = [${name}${path}] }`);
    expect(outcomesOf(await forecast(files(before), files(after)))[`${type}.a`]).toBe(expected);
  });

  it("an ignored argument that is removed keeps its value", async () => {
    const files = (body: string) =>
      resource("null_resource", "a", body) + data("b", "triggers_replace = null_resource.a.triggers");
    expect(
      outcomesOf(
        await forecast(files('triggers = { a = "1" }'), files("lifecycle { ignore_changes = [triggers] }")),
      ),
    ).toEqual({});
  });

  it("a trigger replaces, and the order of a replacement is passed on to what it depends on", async () => {
    const files = (input: number) =>
      data("a", `input = ${input}`) +
      data("same", "lifecycle { replace_triggered_by = [terraform_data.a.id] }") +
      data("b", "lifecycle {\nreplace_triggered_by = [terraform_data.a]\nprevent_destroy = true\n}") +
      "locals { id = terraform_data.b.id }\n" +
      data("c", "input = local.id\nlifecycle { create_before_destroy = true }");
    const { changes } = await forecast(files(1), files(2));
    expect(changes.map((change) => [change.address, actionsOf(change).join(), change.prevented])).toEqual([
      ["terraform_data.a", "update", false],
      ["terraform_data.b", "create,delete", true],
      ["terraform_data.c", "update", false],
      ["terraform_data.same", "no-op", false],
    ]);
  });
});

describe("what can't be listed", () => {
  const unknown = (more = "") => `variable "n" {}\n${data("a", `count = var.n${more}`)}`;
  const remote = (name: string, version: string, more = "") =>
    `module "${name}" {\nsource = "a/b/c"\nversion = "${version}"\n}\n${data("user", `triggers_replace = module.${name}.id`)}${more}`;

  it.each([
    [unknown(), `# A comment\n${unknown()}`, {}],
    [unknown(), unknown(" + 1"), { "terraform_data.a[*]": "may be replaced" }],
    [
      data("a", "count = 1"),
      unknown(),
      { "terraform_data.a[*]": "may be created", "terraform_data.a[0]": "may be destroyed" },
    ],
    [remote("m", "1.0.0"), remote("m", "1.0.0"), {}],
    [
      remote("m", "1.0.0"),
      remote("m", "2.0.0"),
      { "module.m": "may be replaced", "terraform_data.user": "may be replaced" },
    ],
    [
      remote("m", "1.0.0"),
      remote("n", "1.0.0", "moved {\nfrom = module.m\nto = module.n\n}\n"),
      { "module.n": "moved from module.m" },
    ],
    [remote("m", "1.0.0"), "", { "module.m": "destroyed", "terraform_data.user": "destroyed" }],
  ])("%#", async (before, after, expected) => {
    expect(outcomesOf(await forecast(before, after))).toEqual(expected);
  });
});

describe("a module that is not installed", () => {
  const call = (name: string, body: string) => `module "${name}" {\nsource = "a/b/c"\n${body}\n}\n`;

  it("passes a change on through its outputs, however far and also in a circle", async () => {
    const files = (size: number) =>
      call("a", `size = ${size}\nback = module.b.id`) +
      call("b", "from = module.a.id") +
      data("between", "input = module.b.id") +
      call("c", "from = terraform_data.between.output") +
      data("last", "triggers_replace = module.c") +
      call("apart", "size = 1") +
      data("apart", "triggers_replace = module.apart.id");
    expect(outcomesOf(await forecast(files(1), files(1)))).toEqual({});
    expect(outcomesOf(await forecast(files(1), files(2)))).toEqual({
      "module.a": "may be replaced",
      "module.b": "may be replaced",
      "module.c": "may be replaced",
      "terraform_data.between": "may change",
      "terraform_data.last": "may be replaced",
    });
  });

  it("is followed to the end of a long chain", async () => {
    const chain = Array.from({ length: 12 }, (_, i) => call(`m${i + 1}`, `from = module.m${i}.id`)).join("");
    const files = (size: number) =>
      call("m0", `size = ${size}`) + chain + data("last", "input = module.m12.id");
    expect(outcomesOf(await forecast(files(1), files(2)))["terraform_data.last"]).toBe("may change");
  });

  it("may change with the providers that it gets", async () => {
    const files = (region: string, team: string) =>
      `provider "aws" {\ndefault_tags { tags = { Team = "${team}" } }\n}\nprovider "aws" {\nalias = "far"\nregion = "${region}"\n}\n` +
      call("inherits", "") +
      call("passed", "providers = { aws = aws.far }");
    expect(outcomesOf(await forecast(files("eu-west-1", "a"), files("eu-west-2", "b")))).toEqual({
      "module.inherits": "may change",
      "module.passed": "may be replaced",
    });
  });
});

describe("a secret that nothing marks", () => {
  const shown = async (input: string) => {
    const files = (text: string) =>
      `variable "db_password" { default = "${text}" }\n${data("a")}${data("b", `input = ${input.replace("TEXT", text)}`)}`;
    const { changes } = await forecast(files("planted-old-text"), files("planted-new-text"));
    expect(changes[1].action).toBe("update");
    return [changes[1], ...changes[1].arguments]
      .flatMap(({ before, after }) => [valueLabel(before), valueLabel(after)])
      .join();
  };

  it.each([
    'jsonencode({ password = "TEXT" })',
    'jsonencode({ id = terraform_data.a.id, clientSecret = "TEXT" })',
    'jsonencode({ inner = jsonencode({ password = "TEXT" }) })',
    'jsonencode([{ name = "DB_PASSWORD", value = "TEXT" }])',
    'yamlencode({ env = [{ name = "API_TOKEN", value = "TEXT" }] })',
    'yamlencode({ apiKey = "TEXT" })',
    '[{ name = "DB_PASSWORD", value = "TEXT" }]',
    '[{ name = "DB_PASSWORD", value = "TEXT-${terraform_data.a.id}" }]',
    '"export DB_PASSWORD=TEXT"',
    '"Server=db;Password=TEXT;"',
    '"postgres://app:TEXT@db/app"',
    '"Bearer TEXT"',
    'base64encode("login ${var.db_password}")',
  ])("is masked in %s", async (input) => {
    expect(await shown(input)).toMatch(/^(?!.*(planted|bG9naW4)).*sensitive value/);
  });

  it.each([
    '"arn:aws:secretsmanager:eu-west-1:1:secret:TEXT"',
    'jsonencode({ image = "TEXT", password = terraform_data.a.id, secret = "arn:aws:x", token = true })',
    '"TOKEN=$(curl https://TEXT:80/a@b)"',
    '"$token = Invoke-RestMethod TEXT"',
    '"ServiceToken: !GetAtt TEXT\\nPassword: !Ref Password"',
    `"printf 'TOKEN=%s' TEXT"`,
  ])("is not seen in %s", async (input) => {
    expect(await shown(input)).toContain("planted-new");
  });

  it("stays masked when it loses its mark and moves in a list", async () => {
    const files = (items: string) => data("a", `input = [${items}]`);
    const { changes } = await forecast(files('sensitive("planted"), "b"'), files('"b", "planted"'));
    expect(sideLabels(changes[0].arguments[0], 200)).toEqual([
      '[(sensitive value), "b"]',
      '["b", (sensitive value)]',
    ]);
  });

  it("doesn't mask what takes its place in a list", async () => {
    const files = (first: string) =>
      data("a", `input = [${first}{ name = "DB_PASSWORD", value = "planted" }, { name = "B", value = "b" }]`);
    const { changes } = await forecast(files(""), files('{ name = "A", value = "a" }, '));
    const kept = '{ name = "DB_PASSWORD", value = (sensitive value) }, { name = "B", value = "b" }]';
    expect(sideLabels(changes[0].arguments[0], 200)).toEqual([
      `[${kept}`,
      `[{ name = "A", value = "a" }, ${kept}`,
    ]);
  });
});

describe("arguments", () => {
  const rule = (port: number) => `ingress {\nprotocol = "tcp"\nfrom_port = ${port}\nto_port = ${port}\n}\n`;

  it.each([
    ["aws_vpc", 'tags = { a = "1" }', 'tags = { a = "2" }', "updated in place"],
    ["aws_vpc", "", "enable_dns_support = true", undefined],
    ["aws_vpc", "", "enable_dns_support = false", "updated in place"],
    ["aws_vpc", "", "tags = {}", undefined],
    ["aws_vpc", "", 'region = "eu-west-1"', "may be replaced"],
    ["aws_subnet", 'availability_zone = "a"', "", undefined],
    ["aws_security_group", rule(1) + rule(2), rule(2) + rule(1), undefined],
    ["aws_security_group", rule(1), rule(1) + rule(2), "updated in place"],
    [
      "aws_instance",
      "root_block_device { volume_size = 8 }",
      "root_block_device { volume_size = 9 }",
      "updated in place",
    ],
    [
      "aws_instance",
      "root_block_device { encrypted = false }",
      "root_block_device { encrypted = true }",
      "replaced",
    ],
    ["aws_instance", 'user_data = "a"', 'user_data = "b"', "may be replaced"],
    [
      "aws_iam_role",
      'assume_role_policy = "{\\"a\\": 1}"',
      "assume_role_policy = jsonencode({ a = 1 })",
      "may change",
    ],
    ["azurerm_resource_group", 'location = "westeurope"', 'location = "northeurope"', "replaced"],
    ["azurerm_network_security_group", 'name = "a"', 'name = "b"', "replaced"],
    ["unbundled_thing", 'a = "1"', 'a = "2"', "may be replaced"],
  ])("%s: %j to %j", async (type, before, after, expected) => {
    const outcomes = outcomesOf(await forecast(resource(type, "a", before), resource(type, "a", after)));
    expect(outcomes[`${type}.a`]).toBe(expected);
  });

  const [UPDATE, MAY] = ["updated in place", "may be replaced"];
  const SCALING = "serverless_v2_scaling_configuration {\nmin_capacity = 1\nmax_capacity = 2\n}";

  it.each([
    ["google_compute_disk", "size = 100", "size = 20", "replaced"],
    ["google_compute_disk", "size = 20", "size = 100", UPDATE],
    ["google_compute_disk", "size = 20", "size = var.missing", MAY],
    ["google_compute_disk", "", "size = 20", MAY],
    ["google_redis_instance", 'redis_version = "REDIS_7_0"', 'redis_version = "REDIS_6_X"', "replaced"],
    ["azurerm_postgresql_flexible_server", 'version = "9"', 'version = "16"', UPDATE],
    ["azurerm_mysql_flexible_server", "storage { size_gb = 64 }", "storage { size_gb = 32 }", "replaced"],
    [
      "azurerm_storage_account",
      'account_replication_type = "LRS"',
      'account_replication_type = "ZRS"',
      "replaced",
    ],
    [
      "azurerm_storage_account",
      'account_replication_type = "GZRS"',
      'account_replication_type = "GRS"',
      "replaced",
    ],
    [
      "azurerm_storage_account",
      'account_replication_type = "LRS"',
      'account_replication_type = "GRS"',
      UPDATE,
    ],
    ["azurerm_mssql_database", 'sku_name = "HS_Gen5_2"', 'sku_name = "S0"', "replaced"],
    ["azurerm_mssql_database", 'sku_name = "S0"', 'sku_name = "HS_Gen5_2"', UPDATE],
    ["azurerm_mssql_database", 'enclave_type = "VBS"', 'enclave_type = "Default"', UPDATE],
    [
      "azurerm_data_factory",
      "managed_virtual_network_enabled = true",
      "managed_virtual_network_enabled = false",
      "replaced",
    ],
    [
      "azurerm_data_factory",
      "managed_virtual_network_enabled = false",
      "managed_virtual_network_enabled = true",
      UPDATE,
    ],
    ["azurerm_cognitive_account", 'custom_subdomain_name = "a"', 'custom_subdomain_name = "b"', "replaced"],
    ["azurerm_redis_cache", 'sku_name = "Premium"', 'sku_name = "Basic"', MAY],
    ["aws_docdb_cluster", SCALING, "", "replaced"],
    ["aws_docdb_cluster", "", SCALING, UPDATE],
  ])("a replacement that depends on the values, %s: %j to %j", async (type, before, after, expected) => {
    const [old, now] = [before, after].map((body) => `variable "missing" {}\n${resource(type, "a", body)}`);
    expect(outcomesOf(await forecast(old, now))[`${type}.a`]).toBe(expected);
  });

  it("a provider's tags update what has tags, and its region may replace what has one", async () => {
    const files = (region: string, team: string) =>
      `provider "aws" {\nregion = "${region}"\ndefault_tags { tags = { Team = "${team}" } }\n}\n${resource("aws_vpc", "a")}${resource("aws_iam_role", "a")}${resource("aws_iam_role_policy", "a")}`;
    expect(outcomesOf(await forecast(files("eu-west-1", "a"), files("eu-west-2", "b")))).toEqual({
      "aws_iam_role.a": "updated in place",
      "aws_vpc.a": "may be replaced",
    });
  });

  it("secrets are masked on both sides, and long values start where they differ", async () => {
    const files = (text: string, wrap: string) =>
      resource(
        "null_resource",
        "a",
        `triggers = { API_TOKEN = "${text}", long = "${"x".repeat(200)}${text}", one = ${wrap}("${text}") }`,
      );
    const [change] = (await forecast(files("old", "tostring"), files("new", "sensitive"))).changes;
    expect(change.arguments.map((argument) => [pathLabel(argument), ...sideLabels(argument, 40)])).toEqual([
      ["triggers.API_TOKEN", "(sensitive value)", "(sensitive value)"],
      ["triggers.long", `…${"x".repeat(20)}old"`, `…${"x".repeat(20)}new"`],
      ["triggers.one", "(sensitive value)", "(sensitive value)"],
    ]);
    expect(replacePathsOf(change)).toEqual([["triggers"]]);
  });
});

it("what a forecast can't see is noted", async () => {
  const files = (version: string, key: string, more = "") => ({
    "main.tf": `terraform {\nbackend "s3" {\nkey = "${key}"\n${more}\n}\n}\n`,
    ".terraform.lock.hcl": `provider "registry.terraform.io/hashicorp/null" {\n  version = "${version}"\n}\n`,
  });
  expect((await forecast(files("3.2.0", "a"), files("3.2.0", "a", "encrypt = true"))).notes).toEqual([]);
  expect((await forecast(files("3.2.0", "a"), files("3.3.0", "b"))).notes).toEqual([
    expect.stringContaining("hashicorp/null goes from 3.2.0 to 3.3.0"),
    expect.stringContaining("The backend changes"),
  ]);
});

it("a state's own spellings, and what the provider filled in, are no change", async () => {
  const recorded = (type: string, attributes: object) => ({
    mode: "managed",
    type,
    name: "a",
    instances: [{ attributes }],
  });
  const rule = { protocol: "tcp", from_port: 1, to_port: 1, cidr_blocks: [], description: "", self: false };
  const resources = [
    recorded("aws_vpc", {
      id: "vpc-1",
      cidr_block: "10.0.0.0/16",
      enable_dns_support: true,
      instance_tenancy: "default",
      tags: {},
    }),
    recorded("aws_security_group", {
      id: "sg-1",
      vpc_id: "vpc-1",
      description: "Managed by Terraform",
      ingress: [rule],
      egress: [],
    }),
    recorded("aws_db_instance", {
      engine_version: "16.4",
      password: "some-secret",
      port: 5432,
      copy_tags_to_snapshot: false,
    }),
    recorded("aws_iam_role", {
      assume_role_policy: '{"a":1}',
      path: "/",
      inline_policy: [{ name: "x", policy: "{}" }],
    }),
    recorded("aws_subnet", { vpc_id: "vpc-0" }),
  ];
  const read = await readPlanOrState("state", Buffer.from(JSON.stringify({ version: 4, resources })), packs);
  const code = await inputsFor(
    resource("aws_vpc", "a", 'cidr_block = "10.0.0.0/16"') +
      resource(
        "aws_security_group",
        "a",
        'vpc_id = aws_vpc.a.id\ningress {\nprotocol = "tcp"\nfrom_port = 1\nto_port = 1\n}',
      ) +
      resource("aws_db_instance", "a", 'engine_version = "16"\npassword = "some-secret"') +
      resource("aws_iam_role", "a", 'assume_role_policy = "{ \\"a\\": 1 }"') +
      resource("aws_subnet", "a", "vpc_id = aws_vpc.a.id"),
  );
  expect(read.kind === "state" && outcomesOf(compareWithState(read.state, code))).toEqual({
    "aws_subnet.a": "replaced",
  });
});

it("masks on both sides what is sensitive on one, at any depth", async () => {
  const code = (value: string, sensitive: boolean) =>
    `variable "p" {\ndefault = "${value}"\nsensitive = ${sensitive}\n}\n` +
    data("whole", "input = var.p") +
    data("part", 'input = { a = [var.p], b = "shown" }');
  const [open, marked] = [code("planted-1", false), code("planted-2", true)];
  for (const { changes } of [await forecast(open, marked), await forecast(marked, open)]) {
    const sides = changes.flatMap((change) => [change, ...change.arguments]);
    const text = sides
      .flatMap(({ before, after }) => [valueLabel(before, 500), valueLabel(after, 500)])
      .join();
    expect(text).toContain("shown");
    expect(text).not.toContain("planted");
  }
});

describe("an imported object that keeps nothing outside the state", () => {
  it.each([
    ["random_integer", "5,1,9", "min = 1\nmax = 9", "imported"],
    ["random_integer", "5,1,9", "min = 2\nmax = 9", "replaced"],
    ["random_integer", "5,1,9,s", "min = 1\nmax = 9", "replaced"],
    ["random_integer", "5,1,9", 'min = 1\nmax = 9\nkeepers = { a = "b" }', "replaced"],
    [
      "random_integer",
      "5,1,9",
      'min = 1\nmax = 9\nkeepers = { a = "b" }\nlifecycle { ignore_changes = [keepers] }',
      "imported",
    ],
    ["random_id", "p-9hUg", "byte_length = 4", "imported"],
    ["random_id", "p-9hUg", "byte_length = 8", "replaced"],
    ["random_id", "web-,p-9hUg", 'byte_length = 4\nprefix = "web-"', "imported"],
    ["random_string", "test", "length = 4", "imported"],
    ["random_string", "test", "length = 4\nspecial = false", "replaced"],
    ["random_password", "secret", "length = 16", "replaced"],
    ["terraform_data", "x", "", "imported"],
    ["terraform_data", "x", "input = 1", "updated in place"],
    ["terraform_data", "x", "triggers_replace = 1", "replaced"],
    ["time_static", "2020-02-12T06:36:13Z", 'triggers = { a = "b" }', "replaced"],
    ["time_static", "2020-02-12T06:36:13Z", "", "replaced"],
    ["time_static", "2020-02-12T06:36:13Z", "triggers = {}", "imported"],
    ["aws_vpc", "vpc-1", 'cidr_block = "10.0.0.0/16"', "imported"],
  ])("%s with the ID %s and %j is %s", async (type, id, body, expected) => {
    const code = `${resource(type, "a", body)}import {\nto = ${type}.a\nid = "${id}"\n}\n`;
    expect(outcomesOf(await forecast("", code))[`${type}.a`]).toBe(expected);
  });
});
