import { type Argument, type BodyEntry, type EntryGroup, groupsOf, type Nested } from "./entries";
import { groupOverrides, type Override, splitBlocks, staticOverrides } from "./json-body";
import type { Shape, ShapeMember, ShapeMembers, Struct } from "./shapes";
import { jsonValue } from "./special-values";
import {
  array,
  construct,
  type Element,
  instantiate,
  invoke,
  object,
  type Property,
  type Statement,
  string,
  THIS,
  type TsNode,
  UNDEFINED,
} from "./syntax";
import { convert, NULL_TOKEN, tokenTypeOf } from "./tokens";
import { shapedValue } from "./values";

/** A body as the properties of a configuration object, and overrides for what they can't say. */
export interface TypedBody {
  readonly properties: readonly Property[];
  readonly overrides: readonly Override[];
}

export function joinBodies(...bodies: readonly TypedBody[]): TypedBody {
  return {
    properties: bodies.flatMap((body) => body.properties),
    overrides: bodies.flatMap((body) => body.overrides),
  };
}

export function overridesOnly(overrides: readonly Override[]): TypedBody {
  return { properties: [], overrides };
}

export function propertyOnly(key: string, element: Element): TypedBody {
  return { properties: [{ ...element, key }], overrides: [] };
}

export function under(path: readonly string[], overrides: readonly Override[]): Override[] {
  return overrides.map((override) => ({ ...override, path: [...path, ...override.path] }));
}

export function overrideStatement(
  { path, value, ...annotations }: Override,
  target: TsNode = THIS,
): Statement {
  return { ...annotations, value: invoke(target, "addOverride", string(path.join(".")), value) };
}

/** A construct with the block's address as its id, and then its overrides. */
export function constructStatements(
  type: TsNode,
  address: string,
  body: TypedBody,
  args: readonly TsNode[] = [string(address)],
): Statement[] {
  return [
    { declares: address, value: instantiate(type, ...args, object(body.properties)) },
    ...body.overrides.map((override) => overrideStatement(override, construct(address))),
  ];
}

export function typedBody(entries: readonly BodyEntry[], members: ShapeMembers): TypedBody {
  const body = joinBodies(...groupsOf(entries).map((group) => typedGroup(group, members.get(group.name))));
  const present = new Set(body.properties.map((property) => property.key));
  const missing = [...members].filter(
    ([, { use, property }]) => use === "required" && !present.has(property),
  );
  return joinBodies(body, ...missing.map(([name, member]) => placeholder(name, member, body.overrides)));
}

function typedGroup(group: EntryGroup, member: ShapeMember | undefined): TypedBody {
  if (!member || member.use === "read-only") return overridesOnly(groupOverrides(group));
  if (group.kind === "argument") {
    const value = argumentValue(group, member.shape);
    return value
      ? propertyOnly(member.property, { ...group.annotations, value })
      : overridesOnly(groupOverrides(group));
  }
  const { statics, dynamic } = splitBlocks(group.name, group.blocks);
  const typed = statics.length > 0 ? typedBlocks(group.name, statics, member) : undefined;
  return joinBodies(typed ?? overridesOnly(staticOverrides(group.name, statics)), overridesOnly(dynamic));
}

function argumentValue(argument: Argument, shape: Shape): TsNode | undefined {
  if (argument.syntax === undefined) return shapedValue(argument.value, shape, argument.context);
  const value = jsonValue(argument);
  return fits(value, shape) ? value : undefined;
}

/** Whether a constant has a shape's type as it stands. */
function fits(code: TsNode, shape: Shape): boolean {
  switch (shape.kind) {
    case "any":
      return true;
    case "string":
      return code.kind === "string" || code.kind === "template" || code.kind === "lines";
    case "number":
      return code.kind === "number";
    case "boolean":
      return code.kind === "word" && code.text !== "null";
    case "list":
      return code.kind === "array" && code.items.every((item) => fits(item.value, shape.of));
    default:
      return false;
  }
}

function typedBlocks(
  name: string,
  blocks: readonly Nested[],
  { property, shape }: ShapeMember,
): TypedBody | undefined {
  const [first] = blocks;
  if (shape.kind === "any") {
    const [untyped] = staticOverrides(name, blocks);
    return untyped && propertyOnly(property, untyped);
  }
  const struct = shape.kind === "list" || shape.kind === "set" ? shape.of : shape;
  if (!first || struct.kind !== "struct" || blocks.some((block) => block.labels.length > 0)) return undefined;
  if (struct === shape) {
    if (blocks.length > 1) return undefined;
    const { properties, overrides } = typedBody(first.entries, struct.members());
    return {
      properties: [{ ...first.annotations, key: property, value: object(properties) }],
      overrides: under([name], overrides),
    };
  }
  const bodies = blocks.map((block) =>
    block.asAttribute ? completeBody(block, struct) : typedBody(block.entries, struct.members()),
  );
  const overrides = bodies.flatMap((body, index) => under([name, String(index)], body.overrides));
  // An override can't reach into a member that the bindings have set to null.
  if (first.asAttribute && overrides.length > 0) return undefined;
  const items = bodies.map((body, index) => ({
    ...blocks[index]?.annotations,
    value: object(body.properties),
  }));
  return { properties: [{ key: property, value: { kind: "array", items } }], overrides };
}

/** A block that is an object in an attribute, and so needs `null` for each member that it leaves out. */
function completeBody(block: Nested, struct: Struct): TypedBody {
  const written = new Set(block.entries.map((entry) => entry.name));
  const unset = [...struct.members()].filter(
    ([name, member]) => !written.has(name) && !(member.filled && member.use === "optional"),
  );
  const nulls = unset.map(([name, { property, shape, use }]) => {
    const type = tokenTypeOf(shape);
    if (type && use !== "read-only") return propertyOnly(property, { value: convert(NULL_TOKEN, type) });
    return overridesOnly([{ path: [name], value: NULL_TOKEN.code }]);
  });
  return joinBodies(
    ...groupsOf(block.entries).map((group) => typedGroup(group, struct.members().get(group.name))),
    ...nulls,
  );
}

/** Satisfies TypeScript where a required member is missing, dynamic or an override, and means nothing. */
function placeholder(
  name: string,
  { property, shape }: ShapeMember,
  overrides: readonly Override[],
): TypedBody {
  const value = emptyValue(shape);
  const written = overrides.some(
    ({ path }) => path[0] === name || (value.kind === "array" && path[1] === name && path[0] === "dynamic"),
  );
  // Even a null would be rejected by a version of the provider that doesn't have the member yet.
  const removal = written ? [] : [{ path: [name], value: UNDEFINED }];
  return { properties: [{ key: property, value }], overrides: removal };
}

function emptyValue(shape: Shape): TsNode {
  if (shape.kind === "list" || shape.kind === "set") return array([]);
  if (shape.kind === "map") return object([]);
  if (shape.kind !== "struct") return convert(NULL_TOKEN, tokenTypeOf(shape) ?? "any");
  const required = [...shape.members().values()].filter((member) => member.use === "required");
  return object(required.map((member) => ({ key: member.property, value: emptyValue(member.shape) })));
}
