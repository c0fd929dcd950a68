import { stringValue } from "../../hcl/literal";
import { attributeOf } from "../../hcl/path";
import type { TypeSchema } from "../../schema/types";
import { memoize } from "../cache";
import { subjectOf } from "../hints/subjects";
import { bodySchemaOf } from "../language/body-schema";
import type { ArgumentSchema, BodySchema } from "../language/types";
import { variableOf } from "../language/variables";
import { isLocalSource } from "../module-calls";
import type { Block, Module, Project } from "../types";
import { TAG_NAMES } from "./arrange";
import type { Field, Section } from "./model";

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

/** Optional on many types, and set by nearly everyone who uses them. */
const USUAL_NAMES = new Set(
  `name cidr_block cidr_blocks network subnetwork vpc_id subnet_id vpc_security_group_ids
  gateway_id from_port to_port protocol ports size volume_size volume_type`.split(/\s+/),
);

const USUAL_OF_KIND: Partial<Record<Block["kind"], readonly string[]>> = {
  variable: ["type", "default", "description", "sensitive", "nullable"],
  output: ["description", "sensitive"],
  provider: ["project", "subscription_id"],
  terraform: ["required_version"],
  import: ["id"],
};

/** A nested block or object with no more arguments than this shows them all. */
const FEW = 5;

/** The same for a module call, its meta-arguments counted. */
const FEW_INPUTS = 20;

function isRemote({ syntax }: Section): boolean {
  const source = syntax && !("kind" in syntax) ? attributeOf(syntax, "source") : undefined;
  return !isLocalSource(stringValue(source?.value) ?? "./");
}

/** Whether an optional field that is not set still gets a box. */
export function isProminent(block: Pick<Block, "kind" | "type">, field: Field): boolean {
  const { section, name, path, schema } = field;
  if (schema.deprecated) return false;
  if (schema.meta) return block.kind === "module" && name === "version" && isRemote(section);
  if (block.kind === "module") return section.schema.attributes.size <= FEW_INPUTS;
  const topic = subjectOf(block, path)?.topic;
  // Nearly every AWS type has a `region`, which the provider's settings give.
  if (topic && (topic !== "region" || block.kind === "provider")) return true;
  if (section.parent && section.schema.attributes.size <= FEW) return true;
  if (block.kind === "resource") return USUAL_NAMES.has(name) || (!section.parent && TAG_NAMES.has(name));
  return !section.parent && USUAL_OF_KIND[block.kind]?.includes(name) === true;
}
