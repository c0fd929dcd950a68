import { describe, expect, test } from "vitest";
import { contextOf, hcl, packs, perform } from "../../tests/support/editing";
import { graphOf } from "../codegen/graph/graph";
import { setText } from "../edit/operations/files";
import { locate } from "./locate";
import { chooseProvider } from "./providers/choice";

const addresses = (files: Record<string, string>) =>
  contextOf(files).module.blocks.map((block) => block.address);
const referencesOf = (text: string) =>
  contextOf(text).module.blocks.flatMap((block) =>
    block.references.map(({ address, path }) => `${path.join(".")} ${address}`),
  );

describe("references", () => {
  test.each([
    ['x = "${a_b.c.id}-%{if var.d}${local.e}%{endif}"', ["x a_b.c", "x var.d", "x local.e"]],
    ["x = { k = [1, data.a_b.c[var.i].id], (var.k) = 1 }", ["x.k.1 data.a_b.c", "x.k.1 var.i", "x var.k"]],
    ["x = [for v in v.w : v.id if module.m.on]", ["x v.w", "x module.m"]],
    ['x = "%{for v in var.l}${v.a}%{endfor}"', ["x var.l"]],
    ["x = [count.index, each.key, self.id, path.module, terraform.workspace]", []],
    ["provider = aws.west", ["provider provider.aws.west"]],
    ['depends_on = ["a_b.c"]', ["depends_on.0 a_b.c"]],
    ["lifecycle { ignore_changes = [tags.Name] }", []],
    ['dynamic "d" {\n for_each = d.x\n content { y = d.value }\n }', ["d.0.for_each d.x"]],
    ['dynamic "d" {\n iterator = it\n content { y = [it.value, d.z] }\n }', ["d.0.content.0.y.1 d.z"]],
  ])("in %s", (body, expected) => {
    expect(referencesOf(`resource "t_x" "a" {\n ${body}\n}\n`)).toEqual(expected);
  });

  test("a type constraint and a check's own data source hold none", () => {
    expect(
      referencesOf(
        'variable "v" { type = object({ a = list(string) }) }\ncheck "c" {\n data "http" "h" {}\n assert { condition = data.http.h.ok }\n}\n',
      ),
    ).toEqual([]);
  });

  test("an override replaces the references of the arguments that it sets", () => {
    const { module } = contextOf({
      "a_override.tf": 'resource "t_x" "a" { x = var.new }\n',
      "main.tf":
        'resource "t_x" "a" {\n x = var.old\n y = var.old\n}\nvariable "old" {}\nvariable "new" {}\n',
    });
    expect(graphOf(module).edges.map(({ path, to }) => `${path} ${to}`)).toEqual(["y var.old", "x var.new"]);
  });
});

describe("files", () => {
  test("every block has an address, and unnamed ones are numbered", () => {
    expect(
      addresses({
        "a.tf": 'terraform {}\nprovider "p" { alias = "w" }\nmoved {}\nephemeral "t" "e" {}\nwidget "w" {}\n',
        "b.tf": "moved {}\n",
        ".#a.tf": "moved {}\n",
      }),
    ).toEqual(["terraform", "provider.p.w", "moved.0", "ephemeral.t.e", "widget.w", "moved.1"]);
  });

  test("a .tofu file hides the .tf file of its name", () => {
    const files = {
      "a.tf": 'variable "tf" {}\n',
      "a.tofu": 'variable "tofu" {}\n',
      "b.tf": 'variable "both" {}\n',
    };
    expect(addresses(files)).toEqual(["var.tofu", "var.both"]);
    expect(contextOf(files).module.dialect).toBe("opentofu");
  });

  test("JSON gives blocks, lines and edges", () => {
    const json = {
      variable: { v: { type: "list(string)", default: ["${text}"] } },
      resource: {
        t_x: { a: { "//": "note", s: 'q"\n${lookup(var.v, "k")}' }, b: { depends_on: ["t_x.a"] } },
      },
    };
    expect(graphOf(contextOf({ "a.tf.json": JSON.stringify(json, null, 1) }).module)).toEqual({
      nodes: [
        { address: "var.v", kind: "variable", file: "a.tf.json", line: 3 },
        { address: "t_x.a", kind: "resource", file: "a.tf.json", line: 12 },
        { address: "t_x.b", kind: "resource", file: "a.tf.json", line: 16 },
      ],
      edges: [
        { from: "t_x.a", to: "var.v", path: "s" },
        { from: "t_x.b", to: "t_x.a", path: "depends_on.0" },
      ],
    });
  });

  test("in JSON, a provider's block named like one of Terraform's is left as it is", () => {
    const json = {
      resource: { t_x: { a: { backend: [{ group: "${var.g}" }], settings: { provider: "${var.p}" } } } },
    };
    const [block] = contextOf({ "a.tf.json": JSON.stringify(json) }).module.blocks;
    expect(block!.references.map(({ path }) => path.join("."))).toEqual([
      "backend.0.group",
      "settings.provider",
    ]);
  });

  test("in JSON, lifecycle and dynamic are blocks", () => {
    const dynamic = { rule: { for_each: "${var.rules}", content: { port: "${rule.value}" } } };
    const json = {
      resource: { t_x: { a: { lifecycle: { ignore_changes: ["tags.Name"] }, outer: { dynamic } } } },
    };
    const [block] = contextOf({ "a.tf.json": JSON.stringify(json) }).module.blocks;
    expect(block!.body.items.map((item) => item.kind)).toEqual(["block", "block"]);
    expect(block!.references.map(({ path }) => path.join("."))).toEqual(["outer.0.rule.0.for_each"]);
  });

  test("in JSON, a repeated key is several blocks, and a map may have the key dynamic", () => {
    const body = '{ "disk": { "a": 1 }, "disk": { "a": 2 }, "tags": { "dynamic": "yes", "a/b": "c" } }';
    const [block] = contextOf({ "a.tf.json": `{ "resource": { "t_x": { "a": ${body} } } }` }).module.blocks;
    expect(block!.body.items.map((item) => item.kind)).toEqual(["block", "block", "attribute"]);
  });

  test("a fetched module is found through the manifest, unless its source has changed", () => {
    const { project, module } = contextOf({
      "main.tf": 'module "a" { source = "x/vpc/aws" }\nmodule "b" { source = "x/other/aws" }\n',
      ".terraform/modules/modules.json": JSON.stringify({
        Modules: ["a", "b"].map((Key) => ({
          Key,
          Source: "registry.terraform.io/x/vpc/aws",
          Dir: ".terraform/modules/a",
        })),
      }),
      ".terraform/modules/a/main.tf": "locals {}\n",
    });
    expect(module.blocks.map((call) => project.called(call))).toMatchObject([
      { found: true, module: { readOnly: true } },
      { found: false },
    ]);
  });
});

describe("identity", () => {
  const text = hcl(`
    resource "t_x" "a" {
      x = t_x.b.id
    }

    resource "t_x" "b" {}`);

  test("a block keeps its id while its name is typed, and the others their objects", () => {
    const before = contextOf(text);
    const { module } = perform(before, setText("main.tf", text.replace('"a"', '"ab"')));
    expect(module.blocks[0]!.id).toBe(before.module.blocks[0]!.id);
    expect(module.blocks[1]).toBe(before.module.blocks[1]);
  });

  test.each([
    ["x = t_x.b.id", "x = t_x."],
    ['"a" {', '"a {'],
  ])("a damaged block keeps its last good state (%s)", (good, bad) => {
    const before = contextOf(text);
    const broken = perform(before, setText("main.tf", text.replace(good, bad)));
    const [block] = broken.module.blocks;
    expect(block).toMatchObject({
      id: before.module.blocks[0]!.id,
      address: "t_x.a",
      damaged: true,
      references: [{ address: "t_x.b" }],
    });
    expect(locate(broken.module, block!).span.start).toBe(broken.module.files[0]!.syntax.errors[0]!.start);
    expect(perform(broken, setText("main.tf", text)).module.blocks[0]).toMatchObject({
      id: block!.id,
      damaged: false,
    });
  });
});

describe("the provider's version", () => {
  const requires = (version: string) =>
    `terraform {\n required_providers {\n aws = { version = "${version}" }\n }\n}\n`;
  const lock = (version: string) =>
    `provider "registry.terraform.io/hashicorp/aws" {\n version = "${version}"\n}\n`;

  test.each<[string, Record<string, string>, string, string]>([
    ["no constraint", { "a.tf": "" }, "6.46.0", "allowed"],
    ["a range", { "a.tf": requires("~> 5.0") }, "5.100.0", "allowed"],
    ["a range that we lack", { "a.tf": requires("~> 3.0") }, "4.67.0", "other"],
    ["a lock", { "a.tf": requires(">= 4"), ".terraform.lock.hcl": lock("4.67.0") }, "4.67.0", "exact"],
    [
      "a lock that we lack",
      { "a.tf": requires(">= 4"), ".terraform.lock.hcl": lock("5.31.0") },
      "5.100.0",
      "other",
    ],
    [
      "a called module's range",
      { "a.tf": 'module "m" { source = "./m" }\n', "m/a.tf": requires("< 5") },
      "4.67.0",
      "allowed",
    ],
  ])("with %s", async (_, files, version, fit) => {
    const { project, module } = contextOf(files);
    expect(chooseProvider(project, module, "aws", await packs.catalog())).toMatchObject({
      pack: { version },
      fit,
    });
  });

  test.each([
    ["azurerm", "~> 3.0", ["4.74.0"]],
    ["azurerm", "3.62.1", []],
    ["aws", "~> 5.0", []],
    ["aws", ">= 5.0", ["5.100.0"]],
  ])("%s %s also consults %j", async (name, version, expected) => {
    const { project, module } = contextOf(requires(version).replace("aws", name));
    expect(
      chooseProvider(project, module, name, await packs.catalog()).alternatives.map((pack) => pack.version),
    ).toEqual(expected);
  });

  test("google-beta borrows google's schema", async () => {
    const { project, module } = contextOf("");
    expect(chooseProvider(project, module, "google-beta", await packs.catalog())).toMatchObject({
      pack: { source: "hashicorp/google" },
      fit: "borrowed",
    });
  });
});
