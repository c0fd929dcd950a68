import type { Attribute, Expression } from "../../hcl/ast";
import { stringValue } from "../../hcl/literal";
import { attributeOf } from "../../hcl/path";
import type { Nesting } from "../../schema/types";
import { memoize } from "../cache";
import { layersOf } from "../overrides";
import type { Block, Module } from "../types";
import { ANY, type ObjectAttribute, parseTypeConstraint, type TypeConstraint } from "./type-constraint";
import type { ArgumentSchema, BodySchema } from "./types";

/** A variable's declaration, with any override files applied. */
export interface Variable {
  readonly block: Block;
  readonly constraint: TypeConstraint;
  readonly nullable: boolean;
  readonly ephemeral: boolean;
  /** Its value is known at `init`. */
  readonly constant: boolean;
  readonly schema: ArgumentSchema;
}

interface EffectiveArgument {
  readonly attribute: Attribute;
  readonly text: string;
}

const plainVariable = memoize((block: Block) => readVariable(block, [block]));

export function variableOf(module: Module, block: Block): Variable {
  return variableOfLayers(block, layersOf(module, block));
}

export function variableOfLayers(block: Block, layers: readonly Block[]): Variable {
  return layers.length > 1 ? readVariable(block, layers) : plainVariable(block);
}

function readVariable(block: Block, layers: readonly Block[]): Variable {
  const argument = (name: string): EffectiveArgument | undefined => {
    const holder = layers.findLast((layer) => attributeOf(layer.body, name));
    const attribute = holder && attributeOf(holder.body, name);
    return attribute && { attribute, text: holder.segment.text };
  };
  const type = argument("type");
  const fallback = argument("default");
  const constraint = type ? parseTypeConstraint(type.attribute.value) : ANY;
  const schema: ArgumentSchema = {
    ...schemaOfConstraint(constraint, type?.text ?? ""),
    ...(fallback ? optionalWith(fallback.attribute.value, fallback.text) : { required: true }),
    description: stringValue(argument("description")?.attribute.value),
    sensitive: flag(argument("sensitive")) === true,
    deprecated: argument("deprecated") !== undefined,
  };
  return {
    block,
    constraint,
    nullable: flag(argument("nullable")) !== false,
    ephemeral: flag(argument("ephemeral")) === true,
    constant: flag(argument("const")) === true,
    schema,
  };
}

function flag(argument: EffectiveArgument | undefined): boolean | undefined {
  const value = argument?.attribute.value;
  if (value?.kind === "bool") return value.value;
  const text = stringValue(value);
  return text === undefined ? undefined : text === "true";
}

function optionalWith(expression: Expression | undefined, source: string): Partial<ArgumentSchema> {
  if (!expression) return { optional: true };
  return { optional: true, fallback: { expression, text: source.slice(expression.start, expression.end) } };
}

/** Objects, and collections of objects, get `nested`, as a provider's `nested_type` attributes have. */
function schemaOfConstraint(constraint: TypeConstraint, source: string): ArgumentSchema {
  const { type } = constraint;
  const members = constraint.members ?? constraint.element?.members;
  if (!members || typeof type === "string" || type[0] === "tuple") return { type };
  const nesting: Nesting = type[0] === "object" ? "single" : type[0];
  const attributes = new Map([...members].map(([name, member]) => [name, schemaOfMember(member, source)]));
  return { type, nested: { nesting, block: { attributes, blocks: new Map() }, asBlocks: false } };
}

function schemaOfMember(member: ObjectAttribute, source: string): ArgumentSchema {
  return {
    ...schemaOfConstraint(member.constraint, source),
    ...(member.optional ? optionalWith(member.fallback, source) : { required: true }),
  };
}

/** A module's variables as arguments: the body of a call to it, and of its `.tfvars` files. */
export const inputsSchemaOf = memoize((module: Module): BodySchema => {
  const attributes = new Map<string, ArgumentSchema>();
  for (const block of module.byAddress.values()) {
    if (block.kind === "variable") attributes.set(block.name, variableOf(module, block).schema);
  }
  // A block that doesn't parse may be a variable.
  const open = module.files.some((file) => file.syntax.errors.length > 0);
  return { attributes, blocks: new Map(), open };
});
