import type { Expression, ExpressionOf } from "../../hcl/ast";
import { unwrap } from "../../hcl/walk";
import { embeddedExpression, typedExpression } from "./calls";
import { exactNumber, keyedItems, literalText } from "./literals";
import { attachedComments } from "./comments";
import { ANY, type Shape, type Struct } from "./shapes";
import type { ExpressionContext } from "./stack";
import { boolean, NULL, number, object, type Property, string, type TsNode } from "./syntax";
import { escapeText, rawExpression, templateCode } from "./templates";
import { convert, isTokenLike, NULL_TOKEN, type TypedNode, tokenTypeOf } from "./tokens";

/** An expression where TypeScript takes anything: a local, a module's input, an override. */
export function anyValue(expression: Expression, context: ExpressionContext): TsNode {
  return inferredValue(unwrap(expression), ANY, context).code;
}

/** An expression as a property of this shape. A single struct that is not written out has no such form. */
export function shapedValue(
  written: Expression,
  shape: Shape,
  context: ExpressionContext,
): TsNode | undefined {
  const expression = unwrap(written);
  const exact = literalAs(expression, shape) ?? collectionAs(expression, shape, context);
  const type = tokenTypeOf(shape);
  if (exact || !type) return exact;
  return convert(
    expression.kind === "null" && type !== "any" ? NULL_TOKEN : inferredValue(expression, shape, context),
    type,
  );
}

/** A literal, converted as Terraform would convert it. */
function literalAs(expression: Expression, shape: Shape): TsNode | undefined {
  const text = literalText(expression);
  if (text === undefined) return undefined;
  if (shape.kind === "boolean")
    return text === "true" || text === "false" ? boolean(text === "true") : undefined;
  if (shape.kind === "string") return expression.kind === "template" ? undefined : string(text);
  const value = Number(text);
  const canonical = String(value) === text && Number.isFinite(value) && !isTokenLike(value);
  return shape.kind === "number" && canonical ? number(value) : undefined;
}

function collectionAs(expression: Expression, shape: Shape, context: ExpressionContext): TsNode | undefined {
  if (expression.kind === "tuple" && (shape.kind === "list" || shape.kind === "set"))
    return listOf(expression, shape.of, context);
  if (expression.kind !== "object") return undefined;
  if (shape.kind === "struct") return shape.listed ? undefined : structOf(expression, shape, context);
  return shape.kind === "map" ? mapOf(expression, shape.of, context) : undefined;
}

function listOf(tuple: ExpressionOf<"tuple">, shape: Shape, context: ExpressionContext): TsNode | undefined {
  const comments = attachedComments(context.source, tuple, tuple.items);
  const items = tuple.items.flatMap((item, index) => {
    const value = shapedValue(item, shape, context);
    return value ? [{ ...comments[index], value }] : [];
  });
  return items.length === tuple.items.length ? { kind: "array", items } : undefined;
}

function propertiesOf(
  expression: ExpressionOf<"object">,
  context: ExpressionContext,
  memberOf: (name: string) => { readonly property: string; readonly shape: Shape } | undefined,
): TsNode | undefined {
  const comments = attachedComments(context.source, expression, expression.items);
  const properties = keyedItems(expression)?.flatMap((item, index): Property[] => {
    const member = memberOf(item.name);
    const value = member && shapedValue(item.value, member.shape, context);
    return value ? [{ ...comments[index], key: member.property, value }] : [];
  });
  return properties?.length === expression.items.length ? object(properties) : undefined;
}

function mapOf(
  expression: ExpressionOf<"object">,
  shape: Shape,
  context: ExpressionContext,
): TsNode | undefined {
  return propertiesOf(expression, context, (name) => ({ property: escapeText(name), shape }));
}

function structOf(
  expression: ExpressionOf<"object">,
  struct: Struct,
  context: ExpressionContext,
): TsNode | undefined {
  const members = struct.members();
  const names = new Set(keyedItems(expression)?.map((item) => item.name));
  if ([...members].some(([name, { use }]) => use === "required" && !names.has(name))) return undefined;
  return propertiesOf(expression, context, (name) =>
    members.get(name)?.use === "read-only" ? undefined : members.get(name),
  );
}

/** The expression in whatever type comes naturally, which may be the `wanted` one. */
export function inferredValue(expression: Expression, wanted: Shape, context: ExpressionContext): TypedNode {
  if (expression.kind === "template")
    return {
      code: templateCode(expression, context, (inner) => embeddedExpression(inner, context)),
      type: "string",
    };
  const code = literalCode(expression, context);
  if (code) return { code, type: code.kind === "number" ? "number" : undefined };
  return (
    typedExpression(expression, wanted, context) ?? {
      code: rawExpression(expression, context),
      type: "string",
    }
  );
}

function literalCode(expression: Expression, context: ExpressionContext): TsNode | undefined {
  switch (expression.kind) {
    case "null":
      return NULL;
    case "bool":
      return boolean(expression.value);
    case "tuple":
      return listOf(expression, ANY, context);
    case "object":
      return mapOf(expression, ANY, context);
    default: {
      const value = exactNumber(expression);
      return value === undefined ? undefined : number(value);
    }
  }
}
