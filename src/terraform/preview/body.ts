/** Evaluates the body of a resource or a provider configuration, for one instance. */
import type { Attribute, BlockSyntax, Body, Item, Path } from "../../hcl/ast";
import { attributeOf, blocksOf, pathNameOf } from "../../hcl/path";
import { memoize, pushTo } from "../cache";
import { pairsOf } from "../eval/iteration";
import type { Binding } from "../eval/scope";
import { nativeItems } from "../language/json-blocks";
import { ESCAPE_BLOCK } from "../language/meta-arguments";
import { childSchemaOf } from "../language/nested";
import { type ArgumentSchema, type BodySchema, type ChildSchema, OPEN_BODY } from "../language/types";
import { iteratorOf } from "../references";
import type { Block } from "../types";
import { SharedBudget } from "../values/budget";
import { tryConvert } from "../values/convert";
import { Mismatch, withinBudget } from "../values/fault";
import { computedBy } from "../values/fingerprint";
import { derivedFrom, mergeMarks, SENSITIVE, selectionMarks, withMarks } from "../values/marks";
import {
  distinct,
  NULL,
  type Mapping,
  mapParts,
  type Marks,
  objectOfAnySize,
  tupleOfAnySize,
  UNKNOWN,
  unknown,
  type Value,
} from "../values/value";
import type { ArgumentValue, Evaluated, Evaluator, Iteration } from "./types";

/** An item of a block or of one of its overrides, with its place in that block's text. */
export interface WrittenItem {
  readonly holder: Block;
  readonly item: Item;
  readonly path: Path;
}

function nameOf(item: Item): string {
  return item.kind === "attribute" ? item.name : pathNameOf(item);
}

function itemsOf(holder: Block, body: Body, schema: BodySchema, parent: Path): WrittenItem[] {
  const positions = new Map<string, number>();
  return (holder.json ? nativeItems(body, schema) : body.items).map((item) => {
    const name = nameOf(item);
    if (item.kind === "attribute") return { holder, item, path: [...parent, name] };
    const position = positions.get(name) ?? 0;
    positions.set(name, position + 1);
    return { holder, item, path: [...parent, name, position] };
  });
}

export type ItemsByName = ReadonlyMap<string, readonly WrittenItem[]>;

const configuredByLayers = memoize((layers: readonly Block[]) =>
  memoize((schema: BodySchema) => mergedItems(layers, schema)),
);

/** The items that go to the provider or the called module, by name, after overrides and without meta-arguments. */
export function configuredItems(layers: readonly Block[], schema: BodySchema): ItemsByName {
  return configuredByLayers(layers)(schema);
}

function mergedItems(layers: readonly Block[], schema: BodySchema): ItemsByName {
  const isMeta = (item: Item): boolean =>
    item.kind === "attribute"
      ? !!schema.attributes.get(item.name)?.meta
      : !!schema.blocks.get(item.type)?.meta;
  const merged = new Map<string, WrittenItem[]>();
  for (const holder of layers) {
    const own = itemsOf(holder, holder.body, schema, []).flatMap((written) => {
      const { item, path } = written;
      if (item.kind === "block" && item.type === ESCAPE_BLOCK)
        return itemsOf(holder, item.body, schema, path);
      return isMeta(item) ? [] : [written];
    });
    for (const [name, items] of byName(own)) merged.set(name, items);
  }
  return merged;
}

function byName(items: readonly WrittenItem[]): Map<string, WrittenItem[]> {
  const groups = new Map<string, WrittenItem[]>();
  for (const written of items) pushTo(groups, nameOf(written.item), written);
  return groups;
}

/** Marks what the schema calls sensitive, in an attribute or in the members of its objects. */
export function withSchemaMarks(value: Value, schema: ArgumentSchema | undefined): Value {
  if (schema?.sensitive || schema?.writeOnly) return withMarks(value, SENSITIVE);
  const nested = schema?.nested;
  if (!nested) return value;
  const markMembers = (object: Value): Value =>
    mapParts(object, (member, name) => withSchemaMarks(member, nested.block.attributes.get(String(name))));
  return nested.nesting === "single" || nested.nesting === "group"
    ? markMembers(value)
    : mapParts(value, markMembers);
}

function converted(evaluated: Evaluated, schema: ArgumentSchema | undefined): Evaluated {
  if (!schema) return evaluated;
  const { value: given } = evaluated;
  const value = withinBudget(() => tryConvert(given, schema.type)) ?? unknown(schema.type);
  if (!(value instanceof Mismatch))
    return { value: withSchemaMarks(value, schema), problem: evaluated.problem };
  const problem = { kind: "mismatch", mismatch: value, given: withSchemaMarks(given, schema) } as const;
  return { value: withSchemaMarks(derivedFrom(unknown(schema.type), [given]), schema), problem };
}

/** Generating a block costs about this many evaluation steps. The first few of an instance are free. */
const STEPS_PER_BLOCK = 20;
const FREE_BLOCKS = 50;

export class BodyEvaluation {
  readonly arguments: ArgumentValue[] = [];
  /** For a list of nested blocks that a `dynamic` one leaves unknown: those that it surely has. */
  sureBlocks: Map<Value, readonly Value[]> | undefined;
  private generated = 0;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly iteration: Iteration,
  ) {}

  body(items: ItemsByName, schema: BodySchema, bindings?: Binding): Mapping {
    const values = new Map<string, Value>();
    for (const [name, written] of items) {
      const [first] = written;
      if (first?.item.kind === "attribute") {
        values.set(name, this.argument(first, first.item, schema.attributes.get(name), bindings));
      } else {
        const blocks = this.blocks(written, childSchemaOf(schema, name), bindings);
        // For an attribute that is written as blocks, having none is not setting it. Only `= []` empties it.
        const isUnset = schema.attributes.has(name) && blocks.kind === "tuple" && blocks.items.length === 0;
        if (!isUnset) values.set(name, blocks);
      }
    }
    return objectOfAnySize(values);
  }

  private argument(
    { holder, path }: Omit<WrittenItem, "item">,
    attribute: Attribute,
    schema: ArgumentSchema | undefined,
    bindings: Binding | undefined,
  ): Value {
    const { value, problem } = converted(
      this.evaluator.evaluate(attribute.value, this.iteration, bindings),
      schema,
    );
    this.arguments.push({ holder, path, schema, value, problem });
    return value;
  }

  /** All the nested blocks of one type, written or generated. */
  private blocks(
    written: readonly WrittenItem[],
    child: ChildSchema | undefined,
    bindings: Binding | undefined,
  ): Value {
    const schema = child?.block ?? OPEN_BODY;
    const bodies: Value[] = [];
    const collections: Value[] = [];
    const guessed = new Set<Value | undefined>();
    for (const { holder, item, path } of written) {
      if (item.kind !== "block") continue;
      if (item.type !== "dynamic") {
        bodies.push(this.body(byName(itemsOf(holder, item.body, schema, path)), schema, bindings));
        continue;
      }
      const generated = this.dynamic({ holder, path }, item, schema, bindings);
      collections.push(generated.collection);
      for (const body of generated.bodies) bodies.push(body);
      if (!generated.known) guessed.add(generated.bodies[0]);
    }
    if (guessed.size > 0) {
      const inputs = [...collections, ...bodies];
      const value = { ...computedBy(derivedFrom(UNKNOWN, inputs), "dynamic", inputs) };
      const decided = selectionMarks(mergeMarks(collections.map((collection) => collection.marks)));
      (this.sureBlocks ??= new Map()).set(
        value,
        bodies.flatMap((body) => (guessed.has(body) ? [] : withMarks(body, decided))),
      );
      return value;
    }
    const marks: Marks | undefined = selectionMarks(
      mergeMarks(collections.map((collection) => collection.marks)),
    );
    return withMarks(nested(bodies, child), marks);
  }

  /** While the collection is unknown, the content is evaluated once, to see what it refers to. */
  private dynamic(
    { holder, path }: Omit<WrittenItem, "item">,
    syntax: BlockSyntax,
    schema: BodySchema,
    outer: Binding | undefined,
  ): { collection: Value; bodies: Value[]; known: boolean } {
    const forEach = attributeOf(syntax.body, "for_each");
    const [content] = blocksOf(syntax.body, "content");
    if (!forEach || !content) return { collection: UNKNOWN, bodies: [], known: false };
    const collection = this.argument({ holder, path: [...path, "for_each"] }, forEach, undefined, outer);
    const all =
      collection.kind === "set" && !collection.known ? undefined : withinBudget(() => pairsOf(collection));
    this.generated += all?.length ?? 0;
    const pairs =
      all && (this.generated <= FREE_BLOCKS || SharedBudget.take(all.length * STEPS_PER_BLOCK))
        ? all
        : undefined;
    const items = byName(itemsOf(holder, content.body, schema, [...path, "content", 0]));
    const anyElement = derivedFrom(UNKNOWN, [collection]);
    const bodies = (pairs ?? [[anyElement, anyElement]]).map(([key, value]) => {
      const element = objectOfAnySize(
        new Map([
          ["key", key],
          ["value", value],
        ]),
      );
      return this.body(items, schema, { name: iteratorOf(syntax), value: element, outer });
    });
    return { collection, bodies, known: pairs !== undefined };
  }
}

function nested(bodies: readonly Value[], child: ChildSchema | undefined): Value {
  switch (child?.nesting) {
    case "single":
    case "group":
      return bodies[0] ?? NULL;
    case "set":
      return tupleOfAnySize(bodies.length > 1 ? distinct(bodies) : bodies);
    case "map":
      return UNKNOWN;
    default:
      return tupleOfAnySize(bodies);
  }
}
