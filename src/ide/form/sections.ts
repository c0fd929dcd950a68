import type { BlockSyntax, Body, Expression, Span } from "../../hcl/ast";
import { keyOf } from "../../hcl/literal";
import { pathNameOf } from "../../hcl/path";
import { pushTo } from "../../terraform/cache";
import { childSchemaOf, nestedBodySchemaOf } from "../../terraform/language/nested";
import {
  type ArgumentSchema,
  type BodySchema,
  type ChildSchema,
  OPEN_BODY,
} from "../../terraform/language/types";
import { BACKENDS } from "./backends";
import type { Field, Group, Members, Section } from "./types";

const ANY_ARGUMENT: ArgumentSchema = { type: "dynamic", optional: true };
const ANY_BLOCKS: ChildSchema = { nesting: "list", minItems: 0, maxItems: Infinity, block: OPEN_BODY };

/** What these hold is up to a program that has no schema. */
const CODE_BLOCKS = new Set(["provisioner", "connection"]);

/** One level of a form: all that the schema allows here, and all that is written, known or not. */
export function readSection(section: Section): Members {
  const { schema, source } = section;
  const values = writtenValues(section);
  const blocks = writtenBlocks(section);
  const fields: Field[] = [];
  const computed: Field[] = [];
  const types = new Set(blocks.keys());
  for (const [name, argument] of schema.attributes) {
    if (values.has(name) || (argument.onlyIn ?? source.dialect) !== source.dialect) continue;
    if (isReadOnly(argument)) computed.push(fieldOf(section, name, undefined));
    else if (argument.nested?.asBlocks && !section.owner) types.add(name);
    else fields.push(fieldOf(section, name, undefined));
  }
  for (const [name, value] of values) fields.push(fieldOf(section, name, value));
  for (const [type, child] of schema.blocks) {
    if ((child.onlyIn ?? source.dialect) === source.dialect) types.add(type);
  }
  const groups = [...types].map((type) => groupOf(section, type, blocks.get(type) ?? []));
  return { fields, groups, computed };
}

export function isReadOnly(argument: ArgumentSchema): boolean {
  return argument.computed === true && !argument.optional && !argument.required;
}

export function fieldOf(section: Section, name: string, value: Expression | undefined): Field {
  return {
    section,
    name,
    path: [...section.path, name],
    schema: section.schema.attributes.get(name) ?? ANY_ARGUMENT,
    value,
    code: codeOf(section, value),
  };
}

export function codeOf(section: Section, syntax: Span | undefined): string {
  return syntax ? section.source.text.slice(syntax.start, syntax.end) : "";
}

export function groupOf(
  section: Section,
  type: string,
  blocks: readonly BlockSyntax[] = writtenBlocks(section).get(type) ?? [],
): Group {
  const schema = childSchemaOf(section.schema, type);
  const codeOnly = schema ? schema.meta === true && CODE_BLOCKS.has(type) : !section.schema.open;
  return { section, type, path: [...section.path, type], schema: schema ?? ANY_BLOCKS, codeOnly, blocks };
}

function schemaOfBlock(group: Group, syntax: BlockSyntax): BodySchema {
  const backend = group.schema.meta && group.type === "backend" ? syntax.labels[0]?.value : undefined;
  return BACKENDS.get(backend ?? "") ?? nestedBodySchemaOf(group.section.schema, syntax);
}

/** The body of one of a group's blocks. The position after the last gives a block not added yet. */
export function blockSection(group: Group, index: number): Section {
  const { section } = group;
  const syntax = group.blocks[index];
  return {
    source: section.source,
    path: [...group.path, index],
    schema: syntax ? schemaOfBlock(group, syntax) : group.schema.block,
    syntax: syntax?.body,
    parent: section,
  };
}

/** A `dynamic` block may make none, so it counts only where there is room for one alone. */
export function hasRoom(group: Group): boolean {
  const limit =
    group.schema.nesting === "single" || group.schema.nesting === "group" ? 1 : group.schema.maxItems;
  return limit === 1 ? group.blocks.length === 0 : fixedCount(group) < limit;
}

export function canRemove(group: Group): boolean {
  return group.blocks.length > group.schema.minItems;
}

function fixedCount(group: Group): number {
  return group.blocks.filter((block) => block.type !== "dynamic").length;
}

/** What is written in a block. An object, or a block that is not added yet, has no body. */
export function bodyOf({ syntax }: Section): Body | undefined {
  return syntax && !("kind" in syntax) ? syntax : undefined;
}

function writtenValues({ syntax }: Section): Map<string, Expression> {
  if (!syntax) return new Map();
  if ("kind" in syntax) return new Map(syntax.items.map((item) => [keyOf(item) ?? "", item.value]));
  return new Map(
    syntax.items.flatMap((item) => (item.kind === "attribute" ? [[item.name, item.value]] : [])),
  );
}

function writtenBlocks(section: Section): Map<string, BlockSyntax[]> {
  const blocks = new Map<string, BlockSyntax[]>();
  for (const item of bodyOf(section)?.items ?? []) {
    if (item.kind === "block") pushTo(blocks, pathNameOf(item), item);
  }
  return blocks;
}
