import fc from "fast-check";
import { format } from "prettier";
import { describe, expect, test } from "vitest";
import { exported } from "../../../tests/support/export";

const squeeze = (text: string) => text.replace(/\s+/g, " ").trim();

async function expectCode(module: string, ...snippets: string[]) {
  const { program } = await exported(module);
  for (const snippet of snippets) expect(squeeze(program)).toContain(squeeze(snippet));
}

async function expectGaps(
  files: Parameters<typeof exported>[0],
  options: Parameters<typeof exported>[1],
  ...expected: RegExp[]
) {
  const { problems } = await exported(files, options);
  expect(problems.map(({ file, line, message }) => `${file}:${line}: ${message}`)).toEqual(
    expected.map((each) => expect.stringMatching(each)),
  );
}

describe("the code", () => {
  test("has typed references, in dependency order, and a const only where one is used", () =>
    expectCode(
      `
      resource "aws_instance" "web" { subnet_id = aws_subnet.public.id }
      resource "aws_subnet" "public" { vpc_id = var.vpc_id }
      variable "vpc_id" {}`,
      `const publicSubnet = new Subnet(this, "aws_subnet.public", { vpcId: vpcId.stringValue, });
       new Instance(this, "aws_instance.web", { subnetId: publicSubnet.id, });`,
    ));

  test("tells apart classes and constants of one name", () =>
    expectCode(
      `
      variable "class" {}
      resource "aws_subnet" "this" { vpc_id = var.class }
      resource "azurerm_subnet" "this" { name = aws_subnet.this.id }
      output "a" { value = azurerm_subnet.this.id }`,
      "import { Subnet as AzurermSubnet }",
      "vpcId: classVariable.stringValue",
      "name: subnet.id",
      "value: azurermSubnet.id",
    ));

  test("reads a set through its getter only where being a list does no harm", () =>
    expectCode(
      `
      resource "aws_instance" "a" {}
      resource "aws_instance" "b" { security_groups = aws_instance.a.security_groups }
      output "a" { value = aws_instance.a.security_groups }`,
      "securityGroups: aInstance.securityGroups",
      'value: aInstance.interpolationForAttribute("security_groups")',
    ));

  test("keeps comments where they stood", () =>
    expectCode(
      `
      # Above the block.
      resource "random_pet" "a" {
        /* Above
         * the argument. */
        length = 2 # Beside it.
        keepers = {
          // Above a key.
          a = "b"
        }
      }
      # At the end.`,
      `// Above the block.
       new Pet(this, "random_pet.a", { // Above // the argument.
       length: 2, // Beside it.
       keepers: { // Above a key.
       a: "b", }, }); // At the end.`,
    ));

  test("is laid out as Prettier would, however long its names and values", async () => {
    const name = fc.stringMatching(/^[a-z][a-z_]{0,45}$/, { size: "max" }).map((text) => `n${text}`);
    const { value } = fc.letrec<{ value: string }>((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(
          name.map((text) => `"${text}"`),
          fc.integer().map(String),
          fc.constantFrom("true", "null", "1 + 1", "[\n1][0]", "<<E\na\nE\n"),
        ),
        fc.constantFrom(
          "var.NAME",
          "var.NAME.a.b",
          "aws_instance.NAME.root_block_device[0].volume_id",
          "aws_lb.NAME.subnet_mapping",
          '"a-${var.NAME}"',
        ),
        fc.array(tie("value"), { maxLength: 4 }).map((items) => `[${items.join(", ")}]`),
        fc.array(fc.integer(), { maxLength: 20 }).map((items) => `[${items.join(", ")}]`),
        fc
          .array(fc.tuple(name, tie("value"), fc.constantFrom("", "# note")), { maxLength: 3 })
          .map((items) => `{\n${items.map(([key, item, note]) => `${key} = (${item}) ${note}\n`).join("")}}`),
        fc
          .tuple(fc.constantFrom("jsonencode", "merge", "length"), tie("value"))
          .map(([call, item]) => `${call}(${item})`),
      ),
    }));
    await fc.assert(
      fc.asyncProperty(name, value, value, async (label, a, b) => {
        const module = `variable "NAME" {}\nresource "aws_instance" "NAME" {}\nresource "aws_lb" "NAME" {}\nlocals {\nNAME = ${a}\n}\nresource "random_pet" "NAME" {\nlength = ${b}\nother = ${a}\n}\n`;
        const { program } = await exported(module.replaceAll("NAME", label));
        expect(program).toBe(await format(program, { parser: "typescript" }));
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe("an export reports", () => {
  test("a duplicate, and a block that it doesn't know", () =>
    expectGaps(
      'variable "a" {}\nvariable "a" {}\nfuture "thing" {}\n',
      {},
      /^main.tf:2: .*declared twice/,
      /^main.tf:3: .*stays HCL/,
    ));

  test("a module or a file that is missing", () =>
    expectGaps(
      'module "a" { source = "./a" }\noutput "b" { value = [file("b.txt"), file("b.txt")] }\n',
      {},
      /^main.tf:1: The module can't be copied/,
      /^main.tf:2: .*b\.txt/,
    ));

  test("nothing about a missing file that the configuration does without", () =>
    expectGaps('locals {\n  a = fileexists("a.json") ? file("a.json") : "{}"\n}\n', {}));

  test("a path that changes on its way into a plan, but not one that only leads to a file", () =>
    expectGaps(
      {
        "app/main.tf":
          'locals {\n read = "${path.module}/../a.txt"\n shown = "${path.module}/../a.txt"\n}\noutput "a" { value = [file(local.read), local.shown, path.module] }\nmodule "b" { source = "../b" }\n',
        "b/main.tf": 'output "a" { value = path.module }\n',
      },
      { dir: "app", assets: { "a.txt": "" } },
      /^app\/main.tf:3: .*_parent\/a\.txt/,
      /^b\/main.tf:1: path\.module/,
    ));

  test("a listing of the module's folder that the stack's would answer otherwise", () =>
    expectGaps(
      `
      output "a" { value = fileset(path.module, "*.{json,yaml}") }
      output "b" { value = fileset("\${path.root}/", "**/*.tf") }
      data "archive_file" "c" { source_dir = path.module }
      output "d" { value = [fileset(path.module, "*.yaml"), fileset(".", "a/*.json"), fileset("a", "*")] }`,
      {},
      /^main.tf:1: .*cdk\.tf\.json/,
      /^main.tf:2: /,
      /^main.tf:3: /,
    ));

  test("a path above the module that it can't rewrite, and a state whose path it doesn't know", () =>
    expectGaps(
      `
      output "a" { value = file(format("%s/../a.txt", path.module)) }
      data "terraform_remote_state" "b" {
        backend = "local"
        config  = { path = var.path }
      }`,
      { assets: { "../a.txt": "" } },
      /^main.tf:1: \.\.\/a\.txt is now expected at _parent\/a\.txt/,
      /^main.tf:2: If the path of this state is relative/,
    ));
});

test("paths above the module lead to their copies, however they are written", async () => {
  const { program, files, problems } = await exported(
    {
      "main.tf": `
        variable "key" {}
        module "a" { source = "..\\\\a" }
        output "b" { value = [file("../my keys/\${var.key}.pub"), file(var.key), "../no/such/file"] }`,
      "more.tf.json": '{ "module": { "c": { "source": "../a" } } }',
      "terraform.tfvars": 'key = "../my keys/a.pub"\n',
      "../a/main.tf": "",
    },
    { assets: { "../my keys/a.pub": "" } },
  );
  expect(problems).toEqual([]);
  expect(program.match(/source: "\.\/_parent\/a"/g)).toHaveLength(2);
  expect(program).toContain("`./_parent/my keys/${key.stringValue}.pub`");
  expect(program).toContain('"../no/such/file"');
  expect(new TextDecoder().decode(files.get("files/terraform.tfvars")?.bytes)).toBe(
    'key = "./_parent/my keys/a.pub"\n',
  );
  expect([...files.keys()]).toEqual(
    expect.arrayContaining(["files/_parent/a/main.tf", "files/_parent/my keys/a.pub"]),
  );
});

test("each path in a JSON block is rewritten where it stands", async () => {
  const module = { m: { source: "../a", z: "../ab", x: "../k", y: "../k" } };
  const { program } = await exported(
    { "main.tf.json": JSON.stringify({ module }), "../a/main.tf": "" },
    { assets: { "../k": "" } },
  );
  expect(program.match(/"[./]+(_parent\/)?\w+"/g)).toEqual([
    '"./_parent/a"',
    '"../ab"',
    '"./_parent/k"',
    '"./_parent/k"',
  ]);
});

test("a called module's .tf file is copied with the .tofu file that hides it", async () => {
  const { files } = await exported({
    "main.tf": 'module "a" { source = "./a" }\n',
    "a/x.tf": "",
    "a/x.tofu": "",
  });
  expect([...files.keys()]).toEqual(expect.arrayContaining(["files/a/x.tf", "files/a/x.tofu"]));
});

describe("an export warns", () => {
  const messages = async (module: string) => (await exported(module)).warnings.map(({ message }) => message);
  const routes = (version: string, route: string) => `
    terraform {
      required_providers {
        aws = { source = "hashicorp/aws", version = "${version}" }
      }
    }
    resource "aws_route_table" "a" {
      ${route}
    }`;

  test("where it takes an attribute's members from another version than the project's", async () => {
    expect(await messages(routes("5.31.0", "route {}"))).toEqual([
      expect.stringMatching(/route blocks .* for aws 5\.100\.0, but the project asks for aws 5\.31\.0/),
    ]);
    expect(await messages(routes("~> 5.0", "route {}"))).toEqual([]);
    expect(await messages(routes("5.31.0", 'dynamic "route" {}'))).toEqual([]);
  });

  test("of a file that is now written elsewhere", async () => {
    expect(await messages('resource "local_file" "a" { filename = "${path.module}/a" }')).toHaveLength(1);
    expect(await messages('resource "local_file" "a" { filename = "/etc/a" }')).toEqual([]);
  });
});

test("a called module is exported for the provider version that it would get alone", async () => {
  const { program, files } = await exported(
    {
      "main.tf": 'module "a" { source = "./a" }\nprovider "aws" { version = "4.67.0" }\n',
      "a/main.tf": 'resource "aws_vpc" "a" {}\n',
    },
    { dir: "a" },
  );
  expect(program).toContain('new Vpc(this, "aws_vpc.a"');
  expect(new TextDecoder().decode(files.get("cdktf.json")?.bytes)).toContain("hashicorp/aws@6");
});

test("a file of the project that the module reads is copied", async () => {
  const { files, problems } = await exported({
    "main.tf": 'output "a" { value = file("envs/a.tfvars") }\n',
    "envs/a.tfvars": "",
    "envs/b.tfvars": "",
  });
  expect([problems, [...files.keys()].filter((path) => path.startsWith("files/"))]).toEqual([
    [],
    ["files/envs/a.tfvars"],
  ]);
});
