import type { TypeSchema } from "../../schema/types";
import { memoize } from "../../terraform/cache";
import { bodySchemaOf } from "../../terraform/language/body-schema";
import type { ArgumentSchema, BodySchema } from "../../terraform/language/types";
import { variableOf } from "../../terraform/language/variables";
import type { Block, Module, Project } from "../../terraform/types";
import type { Section } from "./types";

function withArguments(
  schema: BodySchema,
  changed: readonly (readonly [string, ArgumentSchema])[],
): BodySchema {
  return { ...schema, attributes: new Map([...schema.attributes, ...changed]) };
}

/** The older plugin SDK marks every resource's `id` as optional, though only the provider can set it. */
const withComputedId = memoize((schema: BodySchema): BodySchema => {
  const id = schema.attributes.get("id");
  return id?.computed ? withArguments(schema, [["id", { ...id, optional: false }]]) : schema;
});

/** A variable's default gets the control of the variable's own type. */
function withTypedDefault(schema: BodySchema, module: Module, block: Block): BodySchema {
  const { type, nested, sensitive } = variableOf(module, block).schema;
  return withArguments(schema, [
    ["default", { ...schema.attributes.get("default"), type, nested, sensitive }],
  ]);
}

export function blockForm(
  project: Project,
  module: Module,
  block: Block,
  type: TypeSchema | undefined,
): Section {
  let schema = bodySchemaOf(project, block, type);
  if (block.kind === "resource") schema = withComputedId(schema);
  if (block.kind === "variable") schema = withTypedDefault(schema, module, block);
  return {
    source: { text: block.segment.text, dialect: module.dialect },
    path: [],
    schema,
    syntax: block.body,
  };
}
