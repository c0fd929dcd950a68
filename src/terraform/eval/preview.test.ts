import { expect, test } from "vitest";
import { contextOf } from "../../../tests/support/editing";
import { instanceCount, knownList, knownValue, previewValue } from "./preview";

function previewOf(text: string, address = "output.a") {
  const { module } = contextOf(text);
  return previewValue(module, module.byAddress.get(address)!, ["value"]);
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
    "(sensitive value)",
  ]);
  const { module } = contextOf(text);
  expect(knownValue(module, module.byAddress.get("output.a")!, ["value"])).toBeUndefined();
  expect(knownValue(module, module.byAddress.get("var.key")!, ["default"])).toBeUndefined();
});

test("variable files and overrides count", () => {
  const { project, module } = contextOf({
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
  const subnet = module.byAddress.get("aws_subnet.a")!;
  expect([instanceCount(module, subnet), instanceCount(module, subnet, project)]).toEqual([1, 3]);
  expect(knownList(module, subnet, ["zones"], project)).toEqual(["a", "b", "${c}"]);
  expect(knownValue(module, subnet, ["tags", "Name"])).toBe("new");
});

function chain(length: number, first: string, link: (previous: string) => string) {
  const links = Array.from({ length }, (_, i) => `l${i + 1} = ${link(`local.l${i}`)}\n`);
  return `output "a" { value = local.l${length} }\nlocals {\nl0 = ${first}\n${links.join("")}}`;
}

test("a long chain of locals doesn't overflow the stack", () => {
  expect(previewOf(chain(20_000, "0", (previous) => `${previous} + 1`))).toBe("20000");
});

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
