import { isIdentifier } from "../../hcl/scanner";
import type { RawAttribute, RawBlock, RawNestedBlock, RawProvider } from "../../schema/raw";
import type { CtyType, Nesting } from "../../schema/types";
import { type Fields, isFields } from "../../terraform/read-json";

// Checks a schema from outside, once, and copies the parts that are read. The copy is made by hand because
// validation libraries drop or trip over keys such as `constructor`, which are fair names for an argument.

/** The deepest bundled type nests 14 blocks. */
const MAX_DEPTH = 64;
const NESTINGS: readonly Nesting[] = ["single", "group", "list", "set", "map"];

export class ShapeError extends Error {
  constructor(location: JsonLocation, problem: string) {
    super(`${location.path.slice(0, 8).join(" > ")} ${problem}`);
  }
}

export interface JsonLocation {
  readonly path: readonly string[];
  /** Collects the names that no configuration could use, which are left out. */
  readonly unusable: string[];
}

function childLocation(location: JsonLocation, name: string): JsonLocation {
  if (location.path.length > MAX_DEPTH)
    throw new ShapeError(location, `nests more than ${MAX_DEPTH} levels deep`);
  return { ...location, path: [...location.path, name] };
}

function objectAt(value: unknown, location: JsonLocation): Fields {
  if (!isFields(value)) throw new ShapeError(location, "is not a JSON object");
  return value;
}

function readNamed<Item>(
  value: unknown,
  location: JsonLocation,
  read: (item: unknown, location: JsonLocation) => Item,
): Record<string, Item> {
  const entries = Object.entries(objectAt(value ?? {}, location));
  for (const [name] of entries) if (!isIdentifier(name)) location.unusable.push(name);
  return Object.fromEntries(
    entries
      .filter(([name]) => isIdentifier(name))
      .map(([name, item]) => [name, read(item, childLocation(location, name))]),
  );
}

function readType(type: unknown, location: JsonLocation): CtyType {
  if (type === "string" || type === "number" || type === "bool" || type === "dynamic") return type;
  const [kind, inner, optional]: readonly unknown[] = Array.isArray(type) ? type : [];
  const item = (each: unknown): CtyType => readType(each, childLocation(location, "item"));
  if (kind === "list" || kind === "set" || kind === "map") return [kind, item(inner)];
  if (kind === "tuple" && Array.isArray(inner)) return [kind, inner.map(item)];
  if (kind !== "object") throw new ShapeError(location, "has no type that Terraform knows");
  const members = readNamed(inner, location, readType);
  return Array.isArray(optional) ? [kind, members, optional.map(String)] : [kind, members];
}

function readNesting(value: unknown, location: JsonLocation): Nesting {
  const nesting = NESTINGS.find((each) => each === value);
  if (!nesting) throw new ShapeError(location, "has no nesting_mode that Terraform knows");
  return nesting;
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function countOf(value: unknown): number {
  return typeof value === "number" && Number.isInteger(value) && value > 0 ? value : 0;
}

function readAttribute(value: unknown, location: JsonLocation): RawAttribute {
  const attribute = objectAt(value, location);
  const nested = attribute.nested_type;
  return {
    ...(isFields(nested)
      ? {
          nested_type: {
            ...readBlock(nested, location),
            nesting_mode: readNesting(nested.nesting_mode, location),
          },
        }
      : { type: readType(attribute.type, location) }),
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
const MAX_REQUIRED_BLOCKS = 100;

function readNestedBlock(value: unknown, location: JsonLocation): RawNestedBlock {
  const nested = objectAt(value, location);
  if (countOf(nested.min_items) > MAX_REQUIRED_BLOCKS)
    throw new ShapeError(location, `requires more than ${MAX_REQUIRED_BLOCKS} blocks`);
  return {
    nesting_mode: readNesting(nested.nesting_mode, location),
    block: readBlock(nested.block, location),
    min_items: countOf(nested.min_items),
    max_items: countOf(nested.max_items),
  };
}

function readBlock(value: unknown, location: JsonLocation): RawBlock {
  const block = objectAt(value ?? {}, location);
  return {
    attributes: readNamed(block.attributes, location, readAttribute),
    block_types: readNamed(block.block_types, location, readNestedBlock),
    description: textOf(block.description),
    deprecated: block.deprecated === true,
  };
}

function readBody(value: unknown, location: JsonLocation): { block: RawBlock } {
  return { block: readBlock(objectAt(value, location).block, location) };
}

export function readProvider(value: unknown, location: JsonLocation): RawProvider {
  const provider = objectAt(value, location);
  return {
    provider: readBody(provider.provider ?? {}, location),
    resource_schemas: readNamed(provider.resource_schemas, location, readBody),
    data_source_schemas: readNamed(provider.data_source_schemas, location, readBody),
    ephemeral_resource_schemas: readNamed(provider.ephemeral_resource_schemas, location, readBody),
  };
}
