import type { BlockSyntax, Body, Path } from "../../hcl/ast";
import { attributeOf, blocksOf, pathNameOf } from "../../hcl/path";
import type { CtyType } from "../../schema/types";
import { memoize } from "../cache";
import { dynamicBody, ESCAPE_BLOCK } from "./meta-arguments";
import { type ArgumentSchema, type BodySchema, type ChildSchema, OPEN_BODY } from "./types";

/** A nested block type, or an attribute that may be written as blocks (`ingress`). */
export function childSchemaOf(parent: BodySchema, type: string): ChildSchema | undefined {
  const child = parent.blocks.get(type);
  if (child) return child;
  const nested = parent.attributes.get(type)?.nested;
  if (!nested?.asBlocks) return undefined;
  return { nesting: nested.nesting, minItems: 0, maxItems: Infinity, block: nested.block };
}

/** The body of a `dynamic` block that generates blocks with this schema. */
export const dynamicSchemaOf = memoize(dynamicBody);

/** What a nested block may hold. One that its parent doesn't list is open. */
export function nestedBodySchemaOf(parent: BodySchema, syntax: BlockSyntax): BodySchema {
  const child = childSchemaOf(parent, pathNameOf(syntax));
  const content = child?.block ?? OPEN_BODY;
  if (syntax.type === "dynamic") return dynamicSchemaOf(content);
  const labelled = child?.byLabel?.get(syntax.labels[0]?.value ?? "");
  return labelled && blocksOf(syntax.body, ESCAPE_BLOCK).length === 0 ? labelled : content;
}

export type SchemaAtPath =
  | { readonly kind: "body"; readonly body: BodySchema }
  /** The path ends at a block type, with no position. */
  | { readonly kind: "blocks"; readonly child: ChildSchema }
  /** An argument, or something inside its value. An element keeps the rules of its collection. */
  | { readonly kind: "value"; readonly argument: ArgumentSchema };

/** What a path leads to, whether or not it is written yet. `body` tells which blocks are dynamic. */
export function schemaAt(schema: BodySchema, body: Body | undefined, path: Path): SchemaAtPath | undefined {
  const [name, position] = path;
  if (name === undefined) return { kind: "body", body: schema };
  if (typeof name !== "string") return undefined;
  const argument = schema.attributes.get(name);
  const child = childSchemaOf(schema, name);
  const assigned = body && attributeOf(body, name);
  if (argument && (assigned || !child)) return valueAt(argument, path.slice(1));
  if (typeof position !== "number")
    return child && position === undefined ? { kind: "blocks", child } : undefined;
  const syntax = body && blocksOf(body, name)[position];
  if (syntax) return schemaAt(nestedBodySchemaOf(schema, syntax), syntax.body, path.slice(2));
  return child && schemaAt(child.block, undefined, path.slice(2));
}

function valueAt(argument: ArgumentSchema, path: Path): SchemaAtPath | undefined {
  let current: ArgumentSchema | undefined = argument;
  for (const step of path) current &&= partSchemaOf(current, step);
  return current && { kind: "value", argument: current };
}

/** The schema of one element or member of an argument's value. */
export function partSchemaOf(argument: ArgumentSchema, step: string | number): ArgumentSchema | undefined {
  const { nested, sensitive, rules } = argument;
  if (nested?.nesting === "single" || nested?.nesting === "group") {
    return nested.block.attributes.get(String(step));
  }
  const type = partType(argument.type, step);
  if (type === undefined) return undefined;
  return { type, sensitive, rules, nested: nested && { ...nested, nesting: "single", asBlocks: false } };
}

function partType(type: CtyType, step: string | number): CtyType | undefined {
  if (typeof type === "string") return type === "dynamic" ? type : undefined;
  if (type[0] === "tuple") return type[1][Number(step)];
  if (type[0] === "object") return Object.hasOwn(type[1], step) ? type[1][step] : undefined;
  return type[1];
}
