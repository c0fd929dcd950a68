import type { Expression, Path } from "../../hcl/ast";
import { keyOf } from "../../hcl/literal";
import type { CtyType } from "../../schema/types";
import { partSchemaOf } from "../../terraform/language/nested";
import type { ArgumentSchema, BodySchema } from "../../terraform/language/types";
import type { Field, Section } from "./types";
import { codeOf } from "./sections";

/** An item or entry, written or not. A tuple type has none past its end. */
export function partOf(collection: Field, step: string | number, value?: Expression): Field | undefined {
  const schema = partSchemaOf(collection.schema, step);
  if (!schema && !value) return undefined;
  const { section, name } = collection;
  return {
    section,
    name,
    path: [...collection.path, step],
    schema: { type: "dynamic", ...schema, syntax: collection.schema.syntax },
    value,
    code: codeOf(section, value),
    collection,
  };
}

/** The items of a list, or the entries of a map, as they are written. */
export function partsOf(field: Field): Field[] {
  const { value } = field;
  if (value?.kind === "tuple") return value.items.flatMap((item, index) => partOf(field, index, item) ?? []);
  if (value?.kind !== "object") return [];
  return value.items.flatMap((item) => partOf(field, keyOf(item) ?? "", item.value) ?? []);
}

export function objectSection(field: Field): Section {
  const { section, schema, value } = field;
  return {
    source: section.source,
    path: field.path,
    schema: membersOf(schema) ?? { attributes: new Map(), blocks: new Map(), open: true },
    syntax: value?.kind === "object" ? value : undefined,
    parent: section,
    owner: field,
  };
}

const objectSchemas = new WeakMap<Exclude<CtyType, string>, BodySchema>();

/** The members of an object, or of the objects that a collection holds at any depth. */
export function membersOf({ type, nested }: Pick<ArgumentSchema, "type" | "nested">): BodySchema | undefined {
  if (nested) return nested.block;
  if (typeof type === "string" || type[0] === "tuple") return undefined;
  if (type[0] !== "object") return membersOf({ type: type[1] });
  const [, members, optional = []] = type;
  const schema = objectSchemas.get(type) ?? {
    attributes: new Map(
      Object.entries(members).map(([name, member]) => [
        name,
        { type: member, optional: optional.includes(name), required: !optional.includes(name) },
      ]),
    ),
    blocks: new Map(),
  };
  objectSchemas.set(type, schema);
  return schema;
}

/** What to remove when a field is cleared: a list, map or object goes with the last thing in it. */
export function pathToClear(field: Field): Path {
  const holder = field.collection ?? field.section.owner;
  const value = holder?.value;
  const isLast = (value?.kind === "tuple" || value?.kind === "object") && value.items.length === 1;
  return holder && isLast && !holder.collection ? pathToClear(holder) : field.path;
}
