import { describe, expect, test } from "vitest";
import {
  contextOf,
  expectEdit,
  expectRefusal,
  packs,
  perform,
  withSchemas,
} from "../../../tests/support/editing";
import { stringValue } from "../../hcl/literal";
import { valueAt } from "../../hcl/path";
import { loadUntilDone } from "../../terraform/providers/lookup";
import { addBlock, type NewBlock, schemasForAdding } from "./add-block";
import { copyText, duplicate, paste } from "./clipboard";
import { deleteBlocks } from "./delete-blocks";
import { extractVariable } from "./extract-variable";
import { createFile, renameFile } from "./files";
import { moveToFile } from "./move-to-file";
import { setProviderVersion } from "./providers";
import { rename } from "./rename";
import type { EditContext } from "./types";

async function add(context: EditContext, spec: NewBlock) {
  const schemas = await loadUntilDone(packs, context.schemas, (store) => schemasForAdding(spec, store));
  return perform({ ...context, schemas }, addBlock(spec));
}

const resource = (type: string, provider: string, version: string): NewBlock => ({
  kind: "resource",
  type,
  pack: { source: `hashicorp/${provider}`, version },
});

describe("adding", () => {
  test("a resource gets a free name and its required blocks, and its provider is added once", async () => {
    const spec = resource("google_compute_instance", "google", "6.36.0");
    const { document } = await add(await add(contextOf({}), spec), spec);
    const instance = (name: string) =>
      `resource "google_compute_instance" "${name}" {\n  boot_disk {}\n\n  network_interface {}\n}\n`;
    expect(Object.fromEntries(document.files)).toEqual({
      "main.tf": `${instance("main")}\n${instance("main_2")}`,
      "providers.tf":
        'terraform {\n  required_providers {\n    google = {\n      source  = "hashicorp/google"\n      version = "~> 6.36"\n    }\n  }\n}\n\nprovider "google" {}\n',
    });
  });

  test("azurerm gets its features block", async () => {
    const { document } = await add(contextOf({}), resource("azurerm_resource_group", "azurerm", "4.74.0"));
    expect(document.files.get("providers.tf")).toContain('provider "azurerm" {\n  features {}\n}');
  });

  test("a module that already uses the provider gains only the resource", async () => {
    const { document } = await add(
      contextOf('resource "aws_vpc" "main" {}'),
      resource("aws_vpc", "aws", "6.46.0"),
    );
    expect([...document.files.values()]).toEqual([
      'resource "aws_vpc" "main" {}\n\nresource "aws_vpc" "main_2" {}\n',
    ]);
  });

  test("a fork under the usual name keeps its entry", async () => {
    const settings = 'terraform {\n  required_providers {\n    aws = { source = "acme/aws" }\n  }\n}\n';
    const { document } = await add(contextOf(settings), resource("aws_vpc", "aws", "6.46.0"));
    expect([...document.files.values()]).toEqual([`${settings}\nresource "aws_vpc" "main" {}\n`]);
  });

  test("a called module gets no provider block", async () => {
    const { document } = await add(
      contextOf({ "main.tf": 'module "a" { source = "./a" }\n', "a/main.tf": "" }, "a"),
      resource("aws_vpc", "aws", "6.46.0"),
    );
    expect([...document.files.values()].join("")).not.toContain('provider "aws"');
  });

  test("a local joins the last locals block, and a module is named after its source", () => {
    expectEdit(
      "locals {\n  a = 1\n}\n",
      addBlock({ kind: "local" }),
      "locals {\n  a     = 1\n  value = null\n}\n",
    );
    expectEdit(
      "",
      addBlock({ kind: "module", source: "x/vpc/aws", version: "5.0" }),
      'module "vpc" {\n  source  = "x/vpc/aws"\n  version = "5.0"\n}\n',
    );
  });

  test("spaces at the very end of a file don't end up before a line end", () => {
    expectEdit("moved {} ", addBlock({ kind: "moved" }), "moved {}\n\nmoved {}\n");
  });

  test("a name that a moved block gives up is not free", () => {
    const { module } = perform(
      contextOf("moved {\n  from = t_x.main\n  to   = t_x.web\n}\n"),
      addBlock({ kind: "resource", type: "t_x" }),
    );
    expect(module.byAddress.has("t_x.main_2")).toBe(true);
  });

  test("no file is made whose name differs from another's only in case", () => {
    expectEdit({ "Main.tf": "" }, addBlock({ kind: "moved" }), { "Main.tf": "moved {}\n" });
  });

  test("a version is changed where it is declared", () => {
    const settings = (version: string) =>
      `terraform {\n  required_providers {\n    aws = { source = "hashicorp/aws", version = "${version}" }\n  }\n}\n`;
    expectEdit(settings("~> 6.0"), setProviderVersion("aws", "~> 5.100"), settings("~> 5.100"));
  });
});

describe("deleting", () => {
  const [a, b, c] = [
    '# about a\nresource "t_x" "a" {}\n',
    'resource "t_x" "b" { x = t_x.a.id }\n',
    'resource "t_x" "c" {}\n',
  ];

  test.each([
    [["t_x.a"], `${b}\n${c}`],
    [["t_x.b"], `${a}\n${c}`],
    [["t_x.b", "t_x.c"], a],
  ])("%j leaves no stray blank line", (targets, after) => {
    expectEdit(`${a}\n${b}\n${c}`, deleteBlocks(targets), after);
  });

  test("says what still refers to the block", () => {
    expect(deleteBlocks(["t_x.a"])(contextOf(a + b))).toMatchObject({
      notice: "t_x.a is still referred to by t_x.b.",
    });
  });

  test("keeps a licence header and the byte-order mark", () => {
    expectEdit(`\uFEFF# Copyright 2026\n${c}`, deleteBlocks(["t_x.c"]), "\uFEFF# Copyright 2026\n");
  });

  test("a locals block goes with its last entry", () => {
    expectEdit("locals {\n  a = 1\n  b = 2\n}\n", deleteBlocks(["local.a"]), "locals {\n  b = 2\n}\n");
    expectEdit("locals {\n  a = 1\n  b = 2\n}\n", deleteBlocks(["local.a", "local.b"]), "");
  });

  test("a locals block stays for a comment that belongs to no entry", () => {
    expectEdit("locals {\n  a = 1\n  # b = 2\n}\n", deleteBlocks(["local.a"]), "locals {\n  # b = 2\n}\n");
  });
});

describe("renaming", () => {
  test("follows references in every file, and leaves look-alikes", () => {
    const files = (name: string) => ({
      "a.tf": `resource "t_x" "${name}" {}\n`,
      "a_override.tf": `resource "t_x" "${name}" { n = 1 }\n`,
      "b.tf": `locals {\n  x = "\${t_x.${name}[0].id} $\${t_x.a.id}" # t_x.a\n  y = [for t_x in z : t_x.a]\n  z = data.t_x.a\n}\n\nimport {\n  to = t_x.${name}\n}\n`,
    });
    expectEdit(files("a"), rename("t_x.a", "web"), files("web"));
  });

  test("keeps the block's id and position", () => {
    const start = contextOf('resource "t_x" "a" {}\n');
    const layouts = new Map([
      ["", { positions: new Map([["t_x.a", { x: 1, y: 2 }]]), collapsed: new Set<string>(), notes: [] }],
    ]);
    const { module, document } = perform(
      { ...start, document: { ...start.document, layouts } },
      rename("t_x.a", "b"),
    );
    expect(module.byAddress.get("t_x.b")?.id).toBe(start.module.blocks[0]!.id);
    expect([...document.layouts.get("")!.positions]).toEqual([["t_x.b", { x: 1, y: 2 }]]);
  });

  const moved = (from: string, to: string) => `\nmoved {\n  from = t_x.${from}\n  to   = t_x.${to}\n}\n`;
  const named = (name: string) => `resource "t_x" "${name}" {}\n`;

  test("chains moved blocks, and never makes them a cycle", () => {
    expectEdit(
      named("b") + moved("a", "b"),
      rename("t_x.b", "c", { moved: true }),
      named("c") + moved("a", "b") + moved("b", "c"),
    );
    expectEdit(named("b") + moved("a", "b"), rename("t_x.b", "c"), named("c") + moved("a", "c"));
    expectEdit(named("b") + moved("a", "b"), rename("t_x.b", "a"), named("a"));
    expectEdit(
      named("c") + moved("a", "b") + moved("b", "c"),
      rename("t_x.c", "a", { moved: true }),
      named("a") + moved("b", "c") + moved("c", "a"),
    );
  });

  test("a variable and an output are renamed in their callers and in .tfvars", () => {
    const files = (input: string, output: string) => ({
      "main.tf": `module "m" {\n  source = "./m"\n\n  ${input} = 1\n}\n\noutput "o" { value = module.m[0].${output}.x }\n`,
      "m/main.tf": `variable "${input}" {}\noutput "${output}" { value = var.${input} }\n`,
      "m/a.tfvars": `${input} = 2\n`,
    });
    expectEdit(contextOf(files("a", "b"), "m"), rename("var.a", "size"), files("size", "b"));
    expectEdit(contextOf(files("a", "b"), "m"), rename("output.b", "url"), files("a", "url"));
  });

  test("a variable is renamed in a caller's override file, and in variable files below its module", () => {
    const files = (name: string) => ({
      "main.tf": 'module "m" { source = "./m" }\n',
      "override.tf": `module "m" { ${name} = 1 }\n`,
      "m/main.tf": `variable "${name}" {}\n`,
      "m/envs/prod.tfvars": `${name} = 2\n`,
      "m/other/main.tf": 'variable "a" {}\n',
      "m/other/terraform.tfvars": "a = 3\n",
    });
    expectEdit(contextOf(files("a"), "m"), rename("var.a", "size"), files("size"));
  });

  test("says where an output may be read under its old name", () => {
    const files = {
      "main.tf": 'module "m" { source = "./m" }\nlocals { urls = [for m in module.m : m.a] }\n',
      "m/main.tf": 'output "a" { value = 1 }\n',
    };
    expect(rename("output.a", "b")(contextOf(files, "m"))).toMatchObject({
      notice: expect.stringContaining("as a whole in local.urls (main.tf)"),
    });
  });

  test("a resource is renamed in the import blocks above its module", () => {
    const files = (name: string) => ({
      "main.tf": `module "m" { source = "./m" }\nimport { to = module.m["k"].module.n.t_x.${name}[0] }\nimport { to = module.m["k"].t_x.a }\n`,
      "m/main.tf": 'module "n" { source = "../n" }\n',
      "n/main.tf": named(name),
    });
    expectEdit(contextOf(files("a"), "n"), rename("t_x.a", "b"), files("b"));
  });

  test("an alias is renamed where it is chosen", () => {
    const text = (alias: string) =>
      `provider "aws" { alias = "${alias}" }\nresource "aws_vpc" "a" { provider = aws.${alias} }\n`;
    expectEdit(text("west"), rename("provider.aws.west", "east"), text("east"));
  });

  test.each([
    ["a taken name", named("a") + named("b"), "b", /already/],
    ["a name that another object moved away from", named("a") + moved("b", "c"), "b", /moved block/],
    [
      "a reference in broken JSON",
      { "a.tf": named("a"), "b.tf.json": '{ "x": "${t_x.a.id}"' },
      "b",
      /syntax error/,
    ],
    ["a bad name", named("a"), "1 x", /letter/],
    ["a reference in broken text", `${named("a")}locals {\n  x = t_x.a.\n}\n`, "b", /syntax error/],
  ])("refuses %s", (_, before, name, reason) => {
    expectRefusal(before, rename("t_x.a", name), reason);
  });
});

describe("the clipboard", () => {
  const pair = (suffix: string) =>
    `# network\nresource "t_x" "a${suffix}" {}\n\nresource "t_y" "b${suffix}" { x = t_x.a${suffix}.id }\n`;

  test("copies refer to each other", () => {
    expectEdit(pair(""), duplicate(["t_x.a", "t_y.b"]), `${pair("")}\n${pair("_2")}`);
  });

  test("holds HCL, with locals in their block", () => {
    expect(copyText(contextOf("locals {\n  # why\n  a = 1\n  b = 2\n}\n").module.blocks.slice(0, 1))).toBe(
      "locals {\n  # why\n  a = 1\n}\n",
    );
  });

  test("pasting declares a new provider", async () => {
    const { module } = perform(await withSchemas({}), paste('resource "random_pet" "a" {}'));
    expect(module.blocks.map((block) => block.address)).toEqual([
      "random_pet.a",
      "terraform",
      "provider.random",
    ]);
  });

  test("prose is refused", () => {
    expectRefusal("", paste("see you at 5, maybe"), /not valid HCL/);
  });

  test("a block moves to another file unchanged, and keeps its id", () => {
    const start = contextOf({ "a.tf": '# odd\nresource "t_x" "a" {\n      x=1\n}\n' });
    const { document, module } = perform(start, moveToFile(["t_x.a"], "b.tf"));
    expect(Object.fromEntries(document.files)).toEqual({
      "a.tf": "",
      "b.tf": start.document.files.get("a.tf"),
    });
    expect(module.blocks[0]!.id).toBe(start.module.blocks[0]!.id);
  });

  test("the last local to move takes its block's comments along", () => {
    const text = "# shared\nlocals {\n  # why\n  a = 1 # unit\n}\n";
    expectEdit({ "a.tf": text }, moveToFile(["local.a"], "b.tf"), { "a.tf": "", "b.tf": text });
  });

  test.each([
    ["output.a", 'output "a" {\n  value = <<E\nx\nE\n}\n'],
    ["local.a", "locals {\n  a = <<E\nx\nE\n  b = 1\n}\n"],
  ])("a heredoc in %s keeps its value in a file with other line ends", (address, text) => {
    const { module, document } = perform(
      contextOf({ "a.tf": text, "b.tf": "locals {\r\n  c = 1\r\n}\r\n" }),
      moveToFile([address], "b.tf"),
    );
    expect(stringValue(valueAt(module.byAddress.get(address)!.body, ["value"]))).toBe("x\n");
    expect(document.files.get("b.tf")).toMatch(/\nE\r\n\}\r\n$/);
  });

  test.each([
    ["main.tofu", /in place of main\.tf/],
    ["MAIN.tf", /already a file/],
  ])("a move to %s is refused", (path, reason) => {
    expectRefusal("locals {\n  a = 1\n  b = 2\n}\n", moveToFile(["local.a"], path), reason);
  });
});

describe("extracting a variable", () => {
  const holder = (value: string) => `resource "t_x" "a" {\n  zones = ${value}\n}\n`;

  test("the literal becomes the default", () => {
    expectEdit(holder('["a"]'), extractVariable("t_x.a", ["zones"]), {
      "main.tf": holder("var.zones"),
      "variables.tf": 'variable "zones" {\n  type    = list(string)\n  default = ["a"]\n}\n',
    });
  });

  test("a secret leaves the code", () => {
    const { document } = perform(
      contextOf(holder('"hunter2"')),
      extractVariable("t_x.a", ["zones"], { sensitive: true }),
    );
    expect([...document.files.values()].join("")).not.toContain("hunter2");
  });

  test("the variable never gets a name that Terraform reserves", () => {
    const { module } = perform(
      contextOf('locals { version = "1" }\n'),
      extractVariable("local.version", ["value"]),
    );
    expect(module.byAddress.has("var.version_value")).toBe(true);
  });

  test("a heredoc keeps its value in a file with other line ends", () => {
    const { module } = perform(
      contextOf({ "main.tf": holder("<<E\nx\nE"), "variables.tf": "# inputs\r\n" }),
      extractVariable("t_x.a", ["zones"]),
    );
    expect(stringValue(valueAt(module.byAddress.get("var.zones")!.body, ["default"]))).toBe("x\n");
  });

  test("is refused in a provisioner that runs on destruction", () => {
    expectRefusal(
      'resource "t_x" "a" {\n  provisioner "local-exec" {\n    when = destroy\n    command = "x"\n  }\n}\n',
      extractVariable("t_x.a", ["provisioner", 0, "command"]),
      /not a literal that/,
    );
  });

  test("is refused where Terraform needs a constant", () => {
    expectRefusal(
      'module "m" { source = "./m" }\n',
      extractVariable("module.m", ["source"]),
      /not a literal that/,
    );
  });
});

test.each([
  [createFile("notes.txt"), /would not read/],
  [createFile("MAIN.tf"), /already/],
  [createFile("a/../b.tf"), /can't hold/],
  [renameFile("main.tf", "main.tf.json"), /JSON/],
])("a bad file name is refused (%#)", (operation, reason) => {
  expectRefusal("locals {}\n", operation, reason);
});
