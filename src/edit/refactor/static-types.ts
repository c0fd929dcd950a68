// What is known of a value's type in every environment, which is what a variable may declare.
import type { Expression } from "../../hcl/ast";
import { attributeOf, blocksOf } from "../../hcl/path";
import type { AttributeSchema, BlockSchema, CtyType } from "../../schema/types";
import { memoize } from "../../terraform/cache";
import { evaluate, resultOf, UNKNOWN_RESULT } from "../../terraform/eval/evaluate";
import { resolverFor } from "../../terraform/eval/evaluator";
import type { Resolver, Result } from "../../terraform/eval/scope";
import { variableOf } from "../../terraform/language/variables";
import { effectiveAttribute, layersOf } from "../../terraform/overrides";
import { schemaOf } from "../../terraform/providers/lookup";
import type { Block, Module, Reference } from "../../terraform/types";
import { isPrimitive, partTypes } from "../../terraform/values/cty";
import { objectOfAnySize, typeOf, unknown, type Value } from "../../terraform/values/value";
import type { EditContext } from "../operations/types";
import { schemaAtPath } from "../operations/nested-blocks";
import { surroundingsOf } from "./syntax";

export type Repetition = "count" | "for_each" | "enabled" | undefined;

export function repetitionOf(module: Module, block: Block): Repetition {
  if (effectiveAttribute(module, block, "count")) return "count";
  if (effectiveAttribute(module, block, "for_each")) return "for_each";
  const lifecycles = layersOf(module, block).flatMap(({ body }) => blocksOf(body, "lifecycle"));
  return lifecycles.some(({ body }) => attributeOf(body, "enabled")) ? "enabled" : undefined;
}

/** The schema of another provider version may have other types, so it doesn't count. */
function blockSchemaOf({ project, module, schemas }: EditContext, block: Block): BlockSchema | undefined {
  const lookup = schemaOf(project, module, block, schemas);
  return lookup.status === "ready" && lookup.provider.fit !== "other" ? lookup.type.block : undefined;
}

export function attributeSchemaOf(
  context: EditContext,
  block: Block,
  name: string,
): AttributeSchema | undefined {
  return blockSchemaOf(context, block)?.attributes.get(name);
}

/** A primitive, or a collection of those. An object type would drop what is added to the value later. */
export function isSimple(type: CtyType): boolean {
  if (typeof type === "string") return isPrimitive(type);
  return type[0] !== "object" && type[0] !== "tuple" && isSimple(type[1]);
}

/** `list(string)` for a tuple of strings, and `map(string)` for such an object. */
export function collectionFor(type: CtyType): CtyType | undefined {
  if (typeof type === "string" || (type[0] !== "tuple" && type[0] !== "object")) return undefined;
  const [element, other] = new Set(partTypes(type));
  return element && !other && isPrimitive(element)
    ? [type[0] === "tuple" ? "list" : "map", element]
    : undefined;
}

const MAX_DEPTH = 4;

function resolverIn(context: EditContext, depth: number): Resolver {
  const { project, module } = context;
  const outputsOf = (call: Block): Result => {
    const called = project.called(call);
    if (!called.found || depth >= MAX_DEPTH) return UNKNOWN_RESULT;
    const resolve = resolverIn({ ...context, module: called.module }, depth + 1);
    const outputs = called.module.blocks.flatMap((block): [string, Value][] => {
      const value =
        block.kind === "output" && effectiveAttribute(called.module, block, "value")?.attribute.value;
      return value ? [[block.name, unknown(typeOf(evaluate(value, resolve).value))]] : [];
    });
    return resultOf(objectOfAnySize(new Map(outputs)));
  };
  return resolverFor(module, (block) => {
    if (block.kind === "variable") {
      const { constraint, schema } = variableOf(module, block);
      return resultOf(unknown(constraint.type), schema.sensitive);
    }
    if (repetitionOf(module, block)) return UNKNOWN_RESULT;
    if (block.kind === "module") return outputsOf(block);
    const attributes = blockSchemaOf(context, block)?.attributes;
    if (!attributes) return UNKNOWN_RESULT;
    return resultOf(
      objectOfAnySize(new Map([...attributes].map(([name, { type }]) => [name, unknown(type)]))),
    );
  });
}

const resolverOf = memoize((context: EditContext) => resolverIn(context, 0));

/** The value with every variable and attribute unknown. */
export function staticResult(context: EditContext, expression: Expression): Result {
  const result = evaluate(expression, resolverOf(context));
  return result.fault ? UNKNOWN_RESULT : result;
}

/**
 * Functions whose result doesn't tell a list from a tuple, or a map from an object. `keys` does, and so does `lookup`,
 * which converts its default to a map's element type.
 */
const ELEMENT_FUNCTIONS = new Set("length element contains index toset jsonencode".split(" "));

/** Whether a use gives the same result for a tuple and a list, or an object and a map, of the same elements. */
export function acceptsCollection(context: EditContext, holder: Block, reference: Reference): boolean {
  const { ancestors } = surroundingsOf(holder, reference.expression);
  const [parent] = ancestors;
  if (
    parent?.kind === "call" &&
    ELEMENT_FUNCTIONS.has(parent.name) &&
    parent.args[0] === reference.expression
  )
    return true;
  if (parent?.kind === "for" && parent.collection === reference.expression) return true;
  const isPassedOn = ancestors.every(
    (each) => each.kind === "call" && (each.name === "merge" || each.name === "concat"),
  );
  const schema = holder.kind === "module" ? undefined : schemaAtPath(context, holder, reference.path);
  return isPassedOn && schema?.kind === "value" && !schema.argument.meta && isSimple(schema.argument.type);
}
