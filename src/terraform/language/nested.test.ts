import { expect, test } from "vitest";
import { withSchemas } from "../../../tests/support/editing";
import { typeSchemaOf } from "../providers/lookup";
import { bodySchemaOf } from "./body-schema";
import { schemaAt } from "./nested";

const { project, module, schemas } = await withSchemas({
  "main.tf": `
    resource "aws_security_group" "a" {
      ingress {}
      dynamic "ingress" {
        content {}
      }
    }
    resource "incus_instance" "a" {}
    module "m" { source = "./child" }`,
  "child/main.tf": `
    variable "disks" {
      description = "The disks."
      type        = map(object({ size = optional(number, 10 * 2), name = string }))
    }`,
});

function at(address: string, ...path: (string | number)[]) {
  const block = module.byAddress.get(address)!;
  return schemaAt(
    bodySchemaOf(project, block, typeSchemaOf(project, module, block, schemas)),
    block.body,
    path,
  );
}

test("a path leads through nested blocks, written or not, and through dynamic ones", () => {
  const port = { kind: "value", argument: { type: "number" } };
  expect(at("aws_security_group.a", "ingress", 0, "from_port")).toMatchObject(port);
  expect(at("aws_security_group.a", "ingress", 1, "content", 0, "from_port")).toMatchObject(port);
  expect(at("aws_security_group.a", "ingress", 2, "from_port")).toMatchObject(port);
  expect(at("aws_security_group.a", "ingress", 1, "from_port")).toBeUndefined();
  expect(at("aws_security_group.a", "ingress")).toMatchObject({
    kind: "blocks",
    child: { maxItems: Infinity },
  });
  expect(at("aws_security_group.a", "tags", "constructor")).toMatchObject({ argument: { type: "string" } });
});

test("a block without a schema is open, and still has the meta-arguments", () => {
  expect(at("incus_instance.a")).toMatchObject({ body: { open: true } });
  expect(at("incus_instance.a", "lifecycle", 0, "ignore_changes")).toMatchObject({
    argument: { syntax: "attribute-paths" },
  });
});

test("a module call's arguments are the module's variables", () => {
  expect(at("module.m", "disks")).toMatchObject({
    argument: { required: true, description: "The disks.", nested: { nesting: "map" } },
  });
  expect(at("module.m", "disks", "boot", "size")).toMatchObject({
    argument: { optional: true, fallback: { text: "10 * 2" } },
  });
  expect(at("module.m", "disks", "boot", "name")).toMatchObject({ argument: { required: true } });
});
