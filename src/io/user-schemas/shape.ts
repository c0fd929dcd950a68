import { isIdentifier } from "../../hcl/scanner";
import type { RawAttribute, RawBlock, RawNestedBlock, RawProvider } from "../../schema/raw";
import type { CtyType, Nesting } from "../../schema/types";
import { type Fields, isFields } from "../../terraform/read-json";

// Checks a schema from outside, once, and copies the parts that are read. The copy is made by hand because
// validation libraries drop or trip over keys such as `constructor`, which are fair names for an argument.

/** The deepest bundled type nests 14 blocks. */
const MOST_DEPTH = 64;
const NESTINGS: readonly Nesting[] = ["single", "group", "list", "set", "map"];

export class ShapeError extends Error {
  constructor(place: JsonLocation, problem: string) {
    super(`${place.path.slice(0, 8).join(" > ")} ${problem}`);
  }
}

export interface JsonLocation {
  readonly path: readonly string[];
  /** Collects the names that no configuration could use, which are left out. */
  readonly unusable: string[];
}

function inside(place: JsonLocation, name: string): JsonLocation {
  if (place.path.length > MOST_DEPTH)
    throw new ShapeError(place, `nests more than ${MOST_DEPTH} levels deep`);
  return { ...place, path: [...place.path, name] };
}

function objectAt(value: unknown, place: JsonLocation): Fields {
  if (!isFields(value)) throw new ShapeError(place, "is not a JSON object");
  return value;
}

function named<Item>(
  value: unknown,
  place: JsonLocation,
  read: (item: unknown, place: JsonLocation) => Item,
): Record<string, Item> {
  const entries = Object.entries(objectAt(value ?? {}, place));
  for (const [name] of entries) if (!isIdentifier(name)) place.unusable.push(name);
  return Object.fromEntries(
    entries
      .filter(([name]) => isIdentifier(name))
      .map(([name, item]) => [name, read(item, inside(place, name))]),
  );
}

function readType(type: unknown, place: JsonLocation): CtyType {
  if (type === "string" || type === "number" || type === "bool" || type === "dynamic") return type;
  const [kind, inner, optional]: readonly unknown[] = Array.isArray(type) ? type : [];
  const item = (each: unknown): CtyType => readType(each, inside(place, "item"));
  if (kind === "list" || kind === "set" || kind === "map") return [kind, item(inner)];
  if (kind === "tuple" && Array.isArray(inner)) return [kind, inner.map(item)];
  if (kind !== "object") throw new ShapeError(place, "has no type that Terraform knows");
  const members = named(inner, place, readType);
  return Array.isArray(optional) ? [kind, members, optional.map(String)] : [kind, members];
}

function readNesting(value: unknown, place: JsonLocation): Nesting {
  const nesting = NESTINGS.find((each) => each === value);
  if (!nesting) throw new ShapeError(place, "has no nesting_mode that Terraform knows");
  return nesting;
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function countOf(value: unknown): number {
  return typeof value === "number" && Number.isInteger(value) && value > 0 ? value : 0;
}

function readAttribute(value: unknown, place: JsonLocation): RawAttribute {
  const attribute = objectAt(value, place);
  const nested = attribute.nested_type;
  return {
    ...(isFields(nested)
      ? {
          nested_type: { ...readBlock(nested, place), nesting_mode: readNesting(nested.nesting_mode, place) },
        }
      : { type: readType(attribute.type, place) }),
    description: textOf(attribute.description),
    required: attribute.required === true,
    optional: attribute.optional === true,
    computed: attribute.computed === true,
    sensitive: attribute.sensitive === true,
    deprecated: attribute.deprecated === true,
    write_only: attribute.write_only === true,
  };
}

/** A new resource gets its required blocks written out, so an absurd minimum would hang the page. */
const MOST_REQUIRED_BLOCKS = 100;

function readNestedBlock(value: unknown, place: JsonLocation): RawNestedBlock {
  const nested = objectAt(value, place);
  if (countOf(nested.min_items) > MOST_REQUIRED_BLOCKS)
    throw new ShapeError(place, `requires more than ${MOST_REQUIRED_BLOCKS} blocks`);
  return {
    nesting_mode: readNesting(nested.nesting_mode, place),
    block: readBlock(nested.block, place),
    min_items: countOf(nested.min_items),
    max_items: countOf(nested.max_items),
  };
}

function readBlock(value: unknown, place: JsonLocation): RawBlock {
  const block = objectAt(value ?? {}, place);
  return {
    attributes: named(block.attributes, place, readAttribute),
    block_types: named(block.block_types, place, readNestedBlock),
    description: textOf(block.description),
    deprecated: block.deprecated === true,
  };
}

function readBody(value: unknown, place: JsonLocation): { block: RawBlock } {
  return { block: readBlock(objectAt(value, place).block, place) };
}

export function readProvider(value: unknown, place: JsonLocation): RawProvider {
  const provider = objectAt(value, place);
  return {
    provider: readBody(provider.provider ?? {}, place),
    resource_schemas: named(provider.resource_schemas, place, readBody),
    data_source_schemas: named(provider.data_source_schemas, place, readBody),
    ephemeral_resource_schemas: named(provider.ephemeral_resource_schemas, place, readBody),
  };
}
