/** The instances of resources and data sources, and what a reference to one reads. */
import type { BlockSchema, CtyType, NestedBlockSchema, TypeSchema } from "../../schema/types";
import { providedBodySchema } from "../language/body-schema";
import { memberTypes } from "../language/member-types";
import type { BodySchema } from "../language/types";
import type { Block } from "../types";
import { tryConvert } from "../values/convert";
import { Mismatch } from "../values/fault";
import { derivedFrom, SENSITIVE, withMarks } from "../values/marks";
import {
  type Input,
  isMapping,
  mapParts,
  type Mapping,
  objectOfAnySize,
  type Origin,
  traced,
  UNKNOWN,
  unknown,
  type Value,
} from "../values/value";
import { configAddress, fullAddress, keyText } from "./addresses";
import { BodyEvaluation, configuredItems, type ItemsByName, withSchemaMarks } from "./body";
import { iterationsOf } from "./expansion";
import { providerArgument, providerOf } from "./providers";
import { assumedFor, missingFor, originOf, readFrom, withSource } from "./tracing";
import type { AttributeSource, Iteration, ModuleInstance, ResourceInstance } from "./types";

function bodySchemaOf({ kind }: Block, schema: TypeSchema | undefined): BodySchema {
  return providedBodySchema(kind === "resource" ? "resource" : "data", schema);
}

export function computeInstances(
  module: ModuleInstance,
  address: string,
  iterations: readonly Iteration[] = iterationsOf(module.expansionOf(address)),
): ResourceInstance[] {
  const layers = module.layersAt(address);
  const [block] = layers;
  if (!block || iterations.length === 0) return [];
  const schema = module.context.schemaOf(module.dir, block);
  const bodySchema = bodySchemaOf(block, schema);
  const items = configuredItems(layers, bodySchema);
  const evaluator = module.evaluator(iterations.length > 1);
  return iterations.map((iteration) => {
    const evaluation = new BodyEvaluation(evaluator, iteration);
    const values = evaluation.body(items, bodySchema);
    const full = fullAddress(module, address) + keyText(iteration);
    return {
      key: iteration.key,
      each: iteration.each,
      keyMarks: iteration.keyMarks,
      placeholder: iteration.placeholder,
      address: full,
      module,
      block,
      schema,
      values,
      arguments: evaluation.arguments,
      sureBlocks: evaluation.sureBlocks,
    };
  });
}

/** Nested blocks as an expression reads them: with every member, unknown where none is configured. */
function completed(value: Value, { nesting, block }: Pick<NestedBlockSchema, "nesting" | "block">): Value {
  const complete = (body: Value): Value => {
    if (!isMapping(body)) return body;
    const members = [...memberTypes(block)].map(
      ([name, type]) =>
        [
          name,
          configuredMember(body, name, block) ?? withSchemaMarks(unknown(type), block.attributes.get(name)),
        ] as const,
    );
    return withMarks(objectOfAnySize(new Map(members)), body.marks);
  };
  if (nesting === "single" || nesting === "group") return complete(value);
  // The order of a set depends on members that only the provider knows.
  if (nesting === "set" && "items" in value && value.items.length > 1) return derivedFrom(UNKNOWN, [value]);
  return mapParts(value, complete);
}

/** Undefined for what is left to the provider, which may then give it any value. */
function configuredMember(values: Mapping, name: string, schema: BlockSchema | undefined): Value | undefined {
  const value = values.entries.get(name);
  if (!value || value.kind === "null") return undefined;
  const nested = schema?.blocks.get(name) ?? schema?.attributes.get(name)?.nested;
  // The provider may fill in a nested block of which none is configured.
  if (nested && value.kind === "tuple" && value.items.length === 0) return undefined;
  return nested ? completed(value, nested) : value;
}

/** Gives the members that a mock leaves out as unknown, where converting it would fail for lack of them. */
function asType(value: Value, type: CtyType): Value {
  if (typeof type !== "string" && type[0] === "object" && isMapping(value)) {
    const members = Object.entries(type[1]).map(([name, member]) => {
      const given = value.entries.get(name);
      return [name, given ? asType(given, member) : unknown(member)] as const;
    });
    return withMarks(objectOfAnySize(new Map(members)), value.marks);
  }
  const parts =
    typeof type === "string" || type[0] === "object" || type[0] === "tuple"
      ? value
      : mapParts(value, (part) => asType(part, type[1]));
  const result = tryConvert(parts, type);
  return result instanceof Mismatch ? unknown(type) : result;
}

/** Reads the attributes of one block's instances. It is made afresh for each computation. */
export class AttributeReader {
  private readonly type: TypeSchema | undefined;
  private readonly schema: BlockSchema | undefined;
  private readonly configured: ItemsByName;
  private readonly source: AttributeSource | undefined;
  private readonly modelled = new Map<number, Readonly<Record<string, Value | undefined>>>();

  constructor(
    private readonly module: ModuleInstance,
    private readonly block: Block,
  ) {
    this.type = module.context.schemaOf(module.dir, block);
    this.schema = this.type?.block;
    this.configured = configuredItems(module.layersAt(block.address), bodySchemaOf(block, this.type));
    this.source = module.context.attributes();
  }

  /** An instance as an object: with one attribute, or with all. Without a schema, all can't be listed. */
  instance(iteration: Iteration, position: number, attribute: string | undefined): Value {
    const origin = originOf("resource", this.module, this.block.address, iteration);
    const names = attribute === undefined ? this.schema && [...memberTypes(this.schema).keys()] : [attribute];
    if (!names) return this.computed(UNKNOWN, origin(undefined));
    const members = new Map<string, Value>();
    for (const name of names) members.set(name, this.attribute(position, origin(name), name));
    return objectOfAnySize(members);
  }

  private attribute(position: number, origin: Origin, name: string): Value {
    const { module, block, schema } = this;
    const written = this.configured.get(name)?.[0];
    // Only an attribute that is written needs the block's body evaluated.
    const values = written && module.instancesOf(block.address)[position]?.values;
    const configured = values && configuredMember(values, name, schema);
    if (written && configured) {
      const source = {
        kind: "block",
        dir: module.dir,
        blockId: written.holder.id,
        path: written.path,
      } as const;
      const value = withSource(
        this.supplied(configured, origin, true),
        written.item.kind === "attribute" ? written.item.value : undefined,
        source,
      );
      return this.secretIfEphemeral(readFrom(value, origin));
    }
    const type = (schema && memberTypes(schema).get(name)) ?? "dynamic";
    const value = block.kind === "data" ? this.lookedUp(position, origin, name, type) : unknown(type);
    return this.computed(withSchemaMarks(value, schema?.attributes.get(name)), origin);
  }

  private computed(value: Value, origin: Origin): Value {
    const read = readFrom(this.supplied(value, origin, false), origin);
    return this.secretIfEphemeral(traced(read, read.marks, { kind: "attribute", origin }));
  }

  private supplied(value: Value, { address, attribute }: Origin, configured: boolean): Value {
    const { module, block, type: schema } = this;
    return this.source?.read({ module, block, schema, address, attribute, value, configured }) ?? value;
  }

  private secretIfEphemeral(value: Value): Value {
    return this.block.kind === "ephemeral" ? withMarks(value, SENSITIVE) : value;
  }

  /** What a data source would find: by a mock, by the user's assumption, or by what we know of its type. */
  private lookedUp(position: number, origin: Origin, name: string, type: CtyType): Value {
    const { module, block } = this;
    const { context } = module;
    const address = configAddress(module, block.address);
    const mocks = context.mocks();
    const mock = [origin.address, fullAddress(module, block.address), address]
      .map((target) => mocks?.overrides.get(target))
      .find((found) => found);
    // As in Terraform, an override takes the place of all the defaults.
    const mocked = (mock ?? mocks?.defaults.get(block.type))?.entries.get(name);
    if (mocked) return asType(mocked, type);
    const input: Input = { kind: "lookup", name: `${address}.${name}` };
    const assumption = context.assumption(input);
    if (assumption) return assumedFor(asType(assumption, type), input);
    const model = context.dataSource(block.type);
    const values = model && module.instancesOf(block.address)[position]?.values;
    if (!values) return missingFor(unknown(type), input);
    const provider = providerOf(module, block);
    const attributes =
      this.modelled.get(position) ??
      model.read({ values, providerArgument: (argument) => providerArgument(provider, argument) });
    this.modelled.set(position, attributes);
    const value = Object.hasOwn(attributes, name) ? attributes[name] : undefined;
    if (!value) return missingFor(unknown(type), input);
    return model.assumed ? assumedFor(asType(value, type), input) : value;
  }
}
