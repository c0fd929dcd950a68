import { expect, test } from "vitest";
import { contextOf } from "../../../tests/support/editing";
import { inputsOf } from "../../../tests/support/preview";
import { displayValue } from "../values/display";
import { Preview } from "./preview";
import { valuesAt } from "./read";

const rootOf = (files) => new Preview(inputsOf(contextOf(files))).root;

function previewOf(text: string, address = "output.a") {
  const { value } = rootOf(text).valueOf(address);
  return value.kind === "unknown" ? undefined : displayValue(value);
}

test("values come through locals, defaults and the defaults of optional members", () => {
  const text = `
    variable "disk" {
      type    = object({ size = optional(number, 20), tags = optional(object({ team = optional(string, "web") }), {}) })
      default = {}
    }
    locals { name = "\${var.disk.tags.team}-\${var.disk.size}" }
    output "a" { value = [upper(local.name), aws_vpc.a.id] }`;
  expect(previewOf(text)).toBe('["WEB-20", (not known yet)]');
});

test("sensitive values are withheld", () => {
  const text = `
    variable "key" {
      default   = "hunter2"
      sensitive = true
    }
    locals { header = "Bearer \${var.key}" }
    output "a" { value = local.header }
    output "b" { value = nonsensitive(length(local.header)) }
    output "c" { value = [sensitive("x")] }`;
  expect(["a", "b", "c"].map((name) => previewOf(text, `output.${name}`))).toEqual([
    "(sensitive value)",
    "14",
    "[(sensitive value)]",
  ]);
  expect(valuesAt(rootOf(text), "var.key", ["default"]).map((value) => displayValue(value))).toEqual([
    "(sensitive value)",
  ]);
});

test("variable files and overrides count", () => {
  const root = rootOf({
    "main.tf": `
      variable "zones" { default = ["a"] }
      resource "aws_subnet" "a" {
        count = length(var.zones)
        zones = var.zones
        tags  = merge({ Name = "old" })
      }`,
    "override.tf": 'resource "aws_subnet" "a" { tags = merge({ Name = "new" }) }',
    "terraform.tfvars": 'zones = ["a", "b"]',
    "z.auto.tfvars.json": '{ "zones": ["a", "b", "${c}"] }',
    "unused.tfvars": "zones = []",
  });
  const shown = (path) => valuesAt(root, "aws_subnet.a", path).map((value) => displayValue(value));
  expect(root.instancesOf("aws_subnet.a")).toHaveLength(3);
  expect(shown(["zones"])).toEqual(['["a", "b", "$${c}"]']);
  expect(shown(["tags", "Name"])).toEqual(['"new"']);
});

function chain(length: number, first: string, link: (previous: string) => string) {
  const links = Array.from({ length }, (_, i) => `l${i + 1} = ${link(`local.l${i}`)}\n`);
  return `output "a" { value = local.l${length} }\nlocals {\nl0 = ${first}\n${links.join("")}}`;
}

test.each([
  ["text", '"ab"', (previous: string) => `"\${${previous}}\${${previous}}"`],
  ["a list", "[1]", (previous: string) => `concat(${previous}, ${previous})`],
  ["a number", "3", (previous: string) => `${previous} * ${previous}`],
  ["a type", "[1]", (previous: string) => `var.a ? [${previous}, ${previous}] : [${previous}, ${previous}]`],
])("%s that doubles at each local ends up unknown", (_, first, link) => {
  expect(previewOf(chain(200, first, link))).toBeUndefined();
});

test("the locals of a cycle are unknown, whichever is asked for first", () => {
  const text = "locals {\na = [1, local.b]\nb = [2, local.a]\nc = length(local.a)\n}";
  expect(previewOf(text, "local.c")).toBeUndefined();
});
