import fc from "fast-check";
import { expect, test } from "vitest";
import { withSchemas } from "../../../tests/support/editing";
import { filesInMemory, inputsOf } from "../../../tests/support/preview";
import { NO_SCHEMAS } from "../../schema/store";
import { openProject } from "../project";
import { Preview } from "./preview";
import { valuesAt } from "./read";

const block = (header, ...lines) => `${header} {\n${lines.map((line) => `  ${line}\n`).join("")}}`;

const NUMBERS = [
  "0",
  "2",
  "3",
  "var.n",
  "local.a",
  "local.b",
  "length(aws_subnet.s)",
  "length(module.m)",
  "try(module.m[0].n, 1)",
  "local.nothing",
  "1 +",
];
const TEXTS = [
  '"x"',
  "var.text",
  "local.text",
  "aws_vpc.v.id",
  "aws_vpc.v.cidr_block",
  'try(aws_subnet.s[1].cidr_block, "none")',
  'join(",", module.m[*].id)',
  'module.k["p"].id',
  "jsonencode(module.k)",
  'file("a.txt")',
  "data.aws_region.r.name",
  "terraform.workspace",
];
const each = (values, write) => [...values.map(write), ""];

/** Each slot is a place in a file, with the texts that an edit may put there. */
const SLOTS = [
  ["main.tf", each(["1", "2"], (n) => block('variable "n"', `default = ${n}`))],
  ["main.tf", each(["", "sensitive = true", 'default = "d"'], (line) => block('variable "text"', line))],
  ["main.tf", each(NUMBERS, (n) => block("locals", `a = ${n}`))],
  ["more.tf", each(NUMBERS, (n) => block("locals", `b = ${n}`, 'other = "o"'))],
  ["more.tf", each(TEXTS, (text) => block("locals", `text = "\${${text}}!"`))],
  ["main.tf", each(TEXTS, (text) => block('provider "aws"', `region = ${text}`))],
  ["main.tf", each(TEXTS, (text) => block('resource "aws_vpc" "v"', `cidr_block = ${text}`))],
  ["override.tf", each(TEXTS.slice(0, 2), (text) => block('resource "aws_vpc" "v"', `cidr_block = ${text}`))],
  [
    "main.tf",
    each(NUMBERS, (n) =>
      block(
        'resource "aws_subnet" "s"',
        `count = ${n}`,
        "vpc_id = aws_vpc.v.id",
        'cidr_block = "${local.text}${count.index}"',
      ),
    ),
  ],
  ["main.tf", each([""], () => 'data "aws_region" "r" {}')],
  [
    "main.tf",
    each(NUMBERS, (n) =>
      block('module "m"', 'source = "./m"', `count = ${n}`, "n = count.index", "text = local.text"),
    ),
  ],
  [
    "main.tf",
    ["./m", "./other", "a/b/c"].flatMap((source) =>
      ['["p"]', '["p", "q"]', "[local.text]"].map((keys) =>
        block(
          'module "k"',
          `source = "${source}"`,
          `for_each = toset(${keys})`,
          "n = local.b",
          "text = each.key",
        ),
      ),
    ),
  ],
  ["terraform.tfvars", each(["0", "4", '"wrong"'], (n) => `n = ${n}`)],
  ["m/main.tf", each(["", "type = number"], (line) => block('variable "n"', line))],
  [
    "m/main.tf",
    each(["var.n", "1"], (n) => block('resource "aws_eip" "e"', `count = ${n}`, "tags = { a = var.text }")),
  ],
  [
    "m/main.tf",
    each(
      ["one(aws_eip.e[*].id)", "var.text"],
      (value) => `variable "text" {}\n${block('output "id"', `value = ${value}`)}`,
    ),
  ],
  ["m/main.tf", each(["var.n", "length(aws_eip.e)"], (value) => block('output "n"', `value = ${value}`))],
  ["m/main.tf", each(["../other", "./"], (source) => block('module "inner"', `source = "${source}"`))],
  [
    "other/main.tf",
    each(
      ['"o"', "path.module"],
      (value) => `resource "aws_eip" "o" {}\n${block('output "id"', `value = ${value}`)}`,
    ),
  ],
] as const;

const SETTINGS = [
  {},
  { workspace: "prod" },
  { variables: [{ kind: "text", name: "text", text: "given" }] },
  {
    assumptions: new Map([
      ["var.text", '"assumed"'],
      ["module.k.id", "1"],
    ]),
  },
  { files: filesInMemory({ "a.txt": "one" }) },
  { files: filesInMemory({ "a.txt": "two" }) },
  { schemas: NO_SCHEMAS },
];

function filesOf(choices) {
  const files = new Map();
  SLOTS.forEach(([path, texts], slot) => {
    const text = texts[choices[slot] % texts.length];
    if (text) files.set(path, `${files.get(path) ?? ""}${text}\n\n`);
  });
  return files;
}

/** All that the preview says, marks and sources included. */
function snapshot(preview) {
  const { modules, instances, placeholders, unexpanded } = preview.contents();
  const named = (module) =>
    preview.inputs.project
      .module(module.dir)
      .blocks.filter(({ kind }) => ["variable", "local", "output"].includes(kind))
      .map(({ address }) => module.valueOf(address).value);
  return JSON.stringify(
    {
      modules: modules.map((module) => [module.address, module.dir, named(module)]),
      instances: [...instances, ...placeholders].map(({ address, values }) => [address, values]),
      unexpanded: unexpanded.map(({ address, reason }) => [address, reason]),
    },
    (_, value) => (value instanceof Map ? [...value] : typeof value === "bigint" ? String(value) : value),
  );
}

test("after any edits, the kept preview equals a fresh one", async () => {
  const context = await withSchemas(Object.fromEntries(filesOf(SLOTS.map(() => 0))));
  const edit = fc.record({
    slot: fc.nat(SLOTS.length),
    choice: fc.nat(50),
    // A view may read all of the preview after an edit, a part of it, or nothing.
    read: fc.constantFrom("all", "all", "part", "nothing"),
  });
  const start = fc.array(fc.nat(50), { minLength: SLOTS.length + 1, maxLength: SLOTS.length + 1 });
  let instances = 0;
  fc.assert(
    fc.property(start, fc.array(edit, { minLength: 15, maxLength: 25 }), (first, edits) => {
      const choices = [...first];
      let project = openProject(filesOf(choices));
      const inputs = () => inputsOf({ ...context, project }, SETTINGS[choices.at(-1)! % SETTINGS.length]);
      const kept = new Preview(inputs());
      for (const { slot, choice, read } of edits) {
        choices[slot] = choice;
        project = openProject(filesOf(choices), project);
        kept.update(inputs());
        if (read === "part") valuesAt(kept.root, "aws_subnet.s", ["cidr_block"]);
        if (read !== "all") continue;
        expect(snapshot(kept)).toBe(snapshot(new Preview(inputs())));
        instances += kept.contents().instances.length;
      }
    }),
    { seed: 13, numRuns: Number(process.env.PROPERTY_RUNS ?? 100) },
  );
  expect(instances).toBeGreaterThan(3000);
});

test("an edit works out again only what read it", async () => {
  const text = (size) => `
    locals { size = "${size}" }
    locals { same = substr(local.size, 0, 2) }
    resource "aws_instance" "reader" { instance_type = local.size }
    resource "aws_instance" "indirect" { instance_type = local.same }
    resource "aws_eip" "by_id" { instance = aws_instance.reader.id }`;
  const context = await withSchemas(text("t3.small"));
  const preview = new Preview(inputsOf(context));
  const before = preview.contents().instances;
  const { document } = await withSchemas(text("t3.large"));
  preview.update(inputsOf({ ...context, project: openProject(document.files, context.project) }));
  expect(preview.contents().instances.map((instance, i) => instance === before[i])).toEqual([
    false,
    true,
    true,
  ]);
});
