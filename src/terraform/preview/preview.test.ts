import { describe, expect, test } from "vitest";
import { filesInMemory, previewOf } from "../../../tests/support/preview";
import { parseExpression } from "../../hcl/parse";
import { displayValue } from "../values/display";
import { deepMarks } from "../values/marks";
import { parseMocks } from "./mocks";
import { providerOf, regionOf } from "./providers";
import { evaluateIn, followCalls, instanceNamedBy, valuesAt } from "./read";
import { referencedBy } from "./tracing";

const valueOf = (preview, source) => evaluateIn(preview.root, parseExpression(source).expression!);
const shown = (preview, source) => displayValue(valueOf(preview, source), 2000);
const origins = (preview, source) => referencedBy(valueOf(preview, source)).map(({ name }) => name);
const addresses = (preview) => preview.contents().instances.map(({ address }) => address);
const instance = (preview, wanted) => preview.contents().instances.find(({ address }) => address === wanted);
const reasons = (preview) =>
  preview.contents().unexpanded.map(({ address, reason }) => `${address}: ${reason}`);

const NETWORK = {
  "net/main.tf": `
    variable "cidr" { type = string }
    variable "zones" {
      type = map(object({ number = number, public = optional(bool, false) }))
    }
    resource "aws_vpc" "this" {
      count      = 1
      cidr_block = var.cidr
    }
    resource "aws_subnet" "this" {
      for_each                = var.zones
      vpc_id                  = try(aws_vpc.this[0].id, "")
      cidr_block              = cidrsubnet(aws_vpc.this[0].cidr_block, 8, each.value.number)
      map_public_ip_on_launch = each.value.public
    }
    output "subnets" { value = [for subnet in aws_subnet.this : subnet.id] }
    output "ranges" { value = values(aws_subnet.this)[*].cidr_block }`,
  "main.tf": `
    module "net" {
      source = "./net"
      cidr   = "10.0.0.0/16"
      zones  = { a = { number = 1, public = true }, b = { number = 2 } }
    }
    resource "aws_instance" "web" {
      count     = 3
      subnet_id = element(module.net.subnets, count.index)
    }`,
};

describe("instances", () => {
  test("values flow down through inputs and up through outputs", async () => {
    const preview = await previewOf(NETWORK);
    expect(addresses(preview)).toEqual([
      "module.net.aws_vpc.this[0]",
      'module.net.aws_subnet.this["a"]',
      'module.net.aws_subnet.this["b"]',
      "aws_instance.web[0]",
      "aws_instance.web[1]",
      "aws_instance.web[2]",
    ]);
    expect(displayValue(instance(preview, 'module.net.aws_subnet.this["b"]').values)).toBe(
      '{ cidr_block = "10.0.2.0/24", map_public_ip_on_launch = false, vpc_id = module.net.aws_vpc.this[0].id }',
    );
    expect(shown(preview, "module.net.ranges")).toBe('["10.0.1.0/24", "10.0.2.0/24"]');
    expect(shown(preview, "aws_instance.web[2].subnet_id")).toBe('module.net.aws_subnet.this["a"].id');
  });

  test("two modules may feed each other, with count too", async () => {
    const preview = await previewOf({
      "m/main.tf": `
        variable "other" {}
        variable "own" {}
        output "own" { value = var.own }
        output "both" { value = "\${var.own}\${var.other}" }`,
      "main.tf": `
        module "a" {
          source = "./m"
          count  = 1
          own    = "a"
          other  = module.b["x"].own
        }
        module "b" {
          source   = "./m"
          for_each = { x = "b" }
          own      = each.value
          other    = one(module.a[*].own)
        }`,
    });
    expect(shown(preview, "[module.a[0].both, module.b.x.both]")).toBe('["ab", "ba"]');
  });

  test("dynamic blocks are generated among the written ones, to any depth", async () => {
    const preview = await previewOf(`
      resource "aws_lb_listener_rule" "a" {
        action { type = "first" }
        dynamic "action" {
          for_each = { forward = [1, 2], other = [] }
          iterator = kind
          content {
            type = kind.key
            forward {
              dynamic "target_group" {
                for_each = kind.value
                content { weight = "\${target_group.value}" }
              }
            }
          }
        }
      }`);
    expect(displayValue(instance(preview, "aws_lb_listener_rule.a").values, 500)).toBe(
      '{ action = [{ type = "first" }, { forward = [{ target_group = [{ weight = 1 }, { weight = 2 }] }], type = "forward" }, { forward = [{ target_group = [] }], type = "other" }] }',
    );
    const types = valuesAt(preview.root, "aws_lb_listener_rule.a", ["action", 1, "content", 0, "type"]);
    expect(types.map((value) => displayValue(value))).toEqual(['"forward"', '"other"']);
  });

  test("no generated blocks leave an attribute unset, and a list that may be a set will do for for_each", async () => {
    const preview = await previewOf(`
      module "remote" { source = "a/b/aws" }
      resource "aws_security_group" "a" {
        for_each = false ? module.remote.names : ["a"]
        egress   = []
        dynamic "ingress" {
          for_each = []
          content {}
        }
      }`);
    expect(displayValue(instance(preview, 'aws_security_group.a["a"]').values)).toBe("{ egress = [] }");
  });

  test("overrides, JSON and OpenTofu's enabled count", async () => {
    const preview = await previewOf({
      "main.tofu": `
        resource "aws_vpc" "a" {
          cidr_block = "10.0.0.0/16"
          tags       = { a = 1 }
        }
        resource "aws_vpc" "off" {
          lifecycle { enabled = false }
        }`,
      "override.tf": `resource "aws_vpc" "a" { cidr_block = "10.1.0.0/16" }`,
      "more.tf.json": `{"resource":{"aws_instance":{"j":{"count":1,"root_block_device":{"volume_size":"\${count.index + 8}"}}}}}`,
    });
    expect(addresses(preview)).toEqual(["aws_vpc.a", "aws_instance.j[0]"]);
    expect(
      shown(
        preview,
        "[aws_vpc.a.cidr_block, aws_vpc.a.tags, aws_vpc.off, aws_instance.j[0].root_block_device[0].volume_size]",
      ),
    ).toBe('["10.1.0.0/16", { a = "1" }, null, 8]');
  });

  test("providers are passed, inherited and aliased, and give the region", async () => {
    const preview = await previewOf({
      "m/main.tf": `
        resource "aws_vpc" "plain" {}
        resource "aws_vpc" "peer" { provider = aws.peer }`,
      "main.tf": `
        locals { far = "ap-south-1" }
        provider "aws" { region = "eu-west-1" }
        provider "aws" {
          alias  = "far"
          region = local.far
        }
        resource "aws_vpc" "own" { region = "us-east-2" }
        module "m" {
          source    = "./m"
          providers = { aws.peer = aws.far }
        }`,
    });
    const places = preview
      .contents()
      .instances.map(
        (each) => `${providerOf(each.module, each.block).address} ${displayValue(regionOf(each)!)}`,
      );
    expect(places).toEqual([
      'provider.aws "us-east-2"',
      'provider.aws "eu-west-1"',
      'provider.aws.far "ap-south-1"',
    ]);
  });

  test("a call without instances can still be looked into", async () => {
    const preview = await previewOf({
      "m/main.tf": `variable "a" {}`,
      "main.tf": `module "m" {\n source = "./m"\n count = 0\n a = "given"\n}`,
    });
    const inside = followCalls(preview.root, [{ call: "module.m" }])!;
    expect([inside.address, displayValue(inside.valueOf("var.a").value)]).toEqual(["module.m[*]", '"given"']);
  });
});

describe("origins", () => {
  const [a, b] = ["a", "b"].map((key) => `module.net.aws_subnet.this["${key}"].id`);
  test.each([
    ["module.net.subnets[1]", [b]],
    ["element(concat(module.net.subnets, [aws_instance.web[0].id]), 0)", [a]],
    ['lookup(zipmap(["x", "y"], module.net.subnets), "y", aws_instance.web[0].id)', [b]],
    ["merge({ x = module.net.subnets[0] }, { y = module.net.subnets[1] }).x", [a]],
    ["length(aws_instance.web) > 1 ? module.net.subnets[0] : module.net.subnets[1]", [a]],
    ['coalesce("given", module.net.subnets[0])', []],
    ["compact(flatten([module.net.subnets]))", [a, b]],
    ['"arn:${module.net.subnets[0]}/*"', [a]],
    ["jsonencode({ ids = module.net.subnets })", [a, b]],
    ["upper(module.net.ranges[0])", ['module.net.aws_subnet.this["a"].cidr_block']],
  ])("%s", async (source, expected) => {
    expect(origins(await previewOf(NETWORK), source)).toEqual(expected);
  });

  test("an origin leads to its instance, from any module", async () => {
    const preview = await previewOf(NETWORK);
    const { module, values } = instance(preview, "aws_instance.web[1]");
    const subnet = instanceNamedBy(module, values.entries.get("subnet_id"))!;
    expect(subnet).toBe(instance(preview, 'module.net.aws_subnet.this["b"]'));
    expect(instanceNamedBy(subnet.module, subnet.values.entries.get("vpc_id")!)?.address).toBe(
      "module.net.aws_vpc.this[0]",
    );
    expect(instanceNamedBy(module, valueOf(preview, "module.net.ranges[1]"))).toBe(subnet);
    expect(instanceNamedBy(module, valueOf(preview, '"x${module.net.ranges[1]}"'))).toBeUndefined();
  });

  test("a string that is known in part keeps that part", async () => {
    const preview = await previewOf(`resource "aws_s3_bucket" "a" {}`);
    expect(shown(preview, 'jsonencode({ Resource = ["${aws_s3_bucket.a.arn}/*"] })')).toBe(
      String.raw`"{\"Resource\":[\"` + "${aws_s3_bucket.a.arn}" + String.raw`/*\"]}"`,
    );
    expect(shown(preview, '["x-${aws_s3_bucket.a.id}" == "", aws_s3_bucket.a.id == null]')).toBe(
      "[false, (not known yet)]",
    );
  });

  test("a value knows where it was written, through an input and each.value", async () => {
    const preview = await previewOf(NETWORK);
    const { source } = instance(preview, 'module.net.aws_subnet.this["a"]').values.entries.get(
      "map_public_ip_on_launch",
    );
    const call = preview.inputs.project.module("").byAddress.get("module.net")!;
    expect(source).toEqual({ kind: "block", dir: "", blockId: call.id, path: ["zones", "a", "public"] });
  });
});

describe("inputs", () => {
  const FILES = {
    "main.tf": `
      variable "size" { default = "default" }
      variable "list" {
        type    = list(number)
        default = []
      }`,
    "terraform.tfvars": `size = "automatic"`,
    "prod.tfvars": `size = "prod"`,
  };
  const prod = { kind: "file", path: "prod.tfvars" } as const;
  const text = (name, text) => ({ kind: "text", name, text }) as const;

  test.each([
    [{ environmentVariables: new Map([["size", "shell"]]) }, '["automatic", []]'],
    [{ variables: [prod] }, '["prod", []]'],
    [{ variables: [prod, text("size", "[1]"), text("list", '[1, "2"]')] }, '["[1]", [1, 2]]'],
    [{ variables: [text("size", "first"), prod] }, '["prod", []]'],
  ])("variables follow Terraform's precedence: %j", async (inputs, expected) => {
    expect(shown(await previewOf(FILES, inputs), "[var.size, var.list]")).toBe(expected);
  });

  const WAITING = `
    variable "names" { type = set(string) }
    data "aws_subnets" "all" {}
    module "remote" { source = "a/b/aws" }
    resource "aws_vpc" "by_variable" { for_each = var.names }
    resource "aws_vpc" "by_lookup" { count = length(data.aws_subnets.all.ids) }
    resource "aws_vpc" "by_module" { count = module.remote.size }
    resource "aws_vpc" "by_apply" { count = length(aws_vpc.by_lookup[0].id) }
    resource "aws_eip" "a" {}
    resource "aws_vpc" "by_address" { for_each = toset([aws_eip.a.public_ip]) }`;

  test("an unknown count leaves one placeholder, which says what would settle it", async () => {
    const preview = await previewOf(WAITING);
    expect(reasons(preview)).toEqual([
      expect.stringMatching(/^module.remote: .*not installed/),
      "aws_vpc.by_variable: Its for_each needs a value for var.names.",
      "aws_vpc.by_lookup: Its count needs a value for data.aws_subnets.all.ids.",
      "aws_vpc.by_module: Its count needs a value for module.remote.size.",
      "aws_vpc.by_apply: Its count needs a value for data.aws_subnets.all.ids.",
      "aws_vpc.by_address: Its for_each depends on aws_eip.a.public_ip, which is known only after apply.",
    ]);
    expect(preview.contents().placeholders[0]!.address).toBe("aws_vpc.by_variable[*]");
  });

  test("assumptions settle it, and mark what rests on them", async () => {
    const assumptions = new Map([
      ["var.names", '["x"]'],
      ["data.aws_subnets.all.ids", '["s-1", "s-2"]'],
      ["module.remote.size", "1"],
    ]);
    const preview = await previewOf(WAITING, { assumptions });
    expect(addresses(preview).filter((address) => address.includes("by_"))).toEqual([
      'aws_vpc.by_variable["x"]',
      "aws_vpc.by_lookup[0]",
      "aws_vpc.by_lookup[1]",
      "aws_vpc.by_module[0]",
    ]);
    const marks = deepMarks(valueOf(preview, 'length(aws_vpc.by_lookup) > 1 ? "many" : "one"'));
    expect(marks?.assumed).toEqual([{ kind: "lookup", name: "data.aws_subnets.all.ids" }]);
  });

  test("a well-known lookup has a stand-in, which a mock replaces", async () => {
    const files = `
      provider "aws" { region = "eu-north-1" }
      data "aws_availability_zones" "a" {}
      data "aws_availability_zones" "b" {}`;
    const standIn = valueOf(await previewOf(files), "data.aws_availability_zones.a.names[1]");
    expect([displayValue(standIn), standIn.marks?.assumed.length]).toEqual(['"eu-north-1b"', 1]);
    const mocks = parseMocks(`
      mock_data "aws_availability_zones" { defaults = { names = ["default"] } }
      override_data {
        target = data.aws_availability_zones.b
        values = { names = ["override"] }
      }`);
    const mocked = valueOf(
      await previewOf(files, { mocks }),
      "concat(data.aws_availability_zones.a.names, data.aws_availability_zones.b.names)",
    );
    expect([displayValue(mocked), deepMarks(mocked)?.assumed]).toEqual(['["default", "override"]', []]);
  });
});

describe("sensitivity follows each value", () => {
  const FILES = `
    variable "secret" {
      default   = { password = "hunter2" }
      sensitive = true
    }
    locals { both = { user = "admin", password = var.secret.password } }
    resource "aws_db_instance" "a" { password = "in the text" }
    resource "aws_vpc" "leaky" { for_each = var.secret }`;
  test.each([
    ["local.both", '{ password = (sensitive value), user = "admin" }'],
    ["merge(local.both, {}).user", '"admin"'],
    ['"${local.both.password}!"', "(sensitive value)"],
    ["jsonencode(local.both)", "(sensitive value)"],
    ['local.both.password == "hunter2" ? "yes" : "no"', "(sensitive value)"],
    ["{ (local.both.password) = 1 }", "(sensitive value)"],
    ["[for key, _ in var.secret : key]", "(sensitive value)"],
    ["nonsensitive([for key, _ in var.secret : key])", '["password"]'],
    ["sort([local.both.password])[0]", "(sensitive value)"],
    ["distinct([local.both.password, 1])", "(sensitive value)"],
    ['templatestring("$${p}", { p = local.both.password })', "(sensitive value)"],
    ["aws_db_instance.a.password", "(sensitive value)"],
  ])("%s", async (source, expected) => {
    expect(shown(await previewOf(FILES), source)).toBe(expected);
  });

  test("no address holds a sensitive key", async () => {
    expect(reasons(await previewOf(FILES))).toEqual([expect.stringContaining("must not be sensitive")]);
  });
});

describe("files", () => {
  const files = filesInMemory(
    {
      "live/a.txt": "text\n",
      "m/t.tftpl": "%{ for name in names ~}\n- ${upper(name)}\n%{ endfor ~}\n",
      "live/rules/a.json": "{}",
      "live/rules/deep/b.json": "{}",
      "live/rules/c.yaml": "",
    },
    "/home/infra",
  );
  const PROJECT = {
    "live/main.tf": `module "m" { source = "../m" }`,
    "m/main.tf": `
      output "path" { value = path.module }
      output "text" { value = templatefile("\${path.module}/t.tftpl", { names = ["a", "b"] }) }`,
  };
  test.each([
    ["module.m", String.raw`{ path = "../m", text = "- A\n- B\n" }`],
    [
      '[file("a.txt"), filebase64("./a.txt"), file("/home/infra/live/a.txt")]',
      String.raw`["text\n", "dGV4dAo=", "text\n"]`,
    ],
    ['filemd5("a.txt") == md5("text\\n")', "true"],
    ['[fileexists("a.txt"), fileexists("b.txt"), try(file("b.txt"), "none")]', '[true, false, "none"]'],
    ['fileset(path.module, "rules/*.{json,yaml}")', '["rules/a.json", "rules/c.yaml"]'],
    ['fileset("rules", "**/*.json")', '["a.json", "deep/b.json"]'],
    ['[basename(path.cwd), abspath("../m"), terraform.workspace]', '["live", "/home/infra/m", "default"]'],
  ])("%s", async (source, expected) => {
    expect(shown(await previewOf(PROJECT, { dir: "live", files }), source)).toBe(expected);
  });

  test("a file that can't be looked at is unknown, and not missing", async () => {
    const value = valueOf(await previewOf(""), 'try(file("a.txt"), "none")');
    expect([value.kind, value.marks?.missing]).toEqual(["unknown", [{ kind: "file", name: "a.txt" }]]);
  });
});

describe("limits", () => {
  test("past 50,000 instances, in a block or in all, there are placeholders", async () => {
    const preview = await previewOf(`
      resource "terraform_data" "huge" { count = 1e12 }
      resource "terraform_data" "first" { count = 3 }
      resource "terraform_data" "second" { count = 49999 }`);
    expect(addresses(preview)).toHaveLength(3);
    expect(reasons(preview)).toEqual(
      ["huge", "second"].map((name) => `terraform_data.${name}: The preview lists at most 50,000 instances.`),
    );
  });

  test("calls that multiply, and a module that calls itself, come to an end", async () => {
    const level = (next) =>
      `module "m" {\n source = "${next}"\n count = 300\n}\noutput "a" { value = module.m[*].a }`;
    const preview = await previewOf({
      "main.tf": `module "self" { source = "./" }\n${level("./a")}`,
      "a/main.tf": level("../b"),
      "b/main.tf": level("../c"),
      "c/main.tf": `output "a" { value = 1 }`,
    });
    expect(preview.contents().modules.length).toBeLessThan(50_002);
    expect(new Set(preview.contents().unexpanded.map(({ cause }) => cause))).toEqual(
      new Set(["invalid", "limit"]),
    );
  });

  test("costly expressions share one budget, and cheap ones are still worked out after it", async () => {
    const costly =
      "length(flatten([for a in range(1000) : [for b in range(1000) : [for c in range(1000) : 1]]]))";
    const blocks = Array.from(
      { length: 200 },
      (_, i) => `resource "terraform_data" "r${i}" { count = ${costly} }`,
    );
    const preview = await previewOf(
      [...blocks, `resource "terraform_data" "cheap" { count = 1 + 1 }`].join("\n"),
    );
    expect(addresses(preview)).toHaveLength(2);
    expect(reasons(preview)[199]).toContain("past the preview's evaluation budget");
  });

  test("a long chain is followed to its end, and a cycle of any length is unknown", async () => {
    const chain = (name, first) =>
      Array.from(
        { length: 3000 },
        (_, i) => `${name}${i} = ${i === 0 ? first : `local.${name}${i - 1} + 1`}`,
      ).join("\n");
    const preview = await previewOf(`locals {\n${chain("a", "1")}\n${chain("b", "local.b2999")}\n}`);
    expect(shown(preview, "[local.a2999, local.b7]")).toBe("[3000, (not known yet)]");
  });
});
