import type { Expression, ExpressionOf } from "../../hcl/ast";
import { unwrap } from "../../hcl/walk";
import { embeddedExpression, typedExpression } from "./calls";
import { exactNumber, keyedItems, literalText } from "./literals";
import { remarksOf } from "./comments";
import { ANY, type Shape, type Struct } from "./shapes";
import type { Site } from "./stack";
import { boolean, NULL, number, object, type Property, string, type TsNode } from "./syntax";
import { escapeText, rawExpression, templateCode } from "./templates";
import { convert, isTokenLike, NULL_TOKEN, type TypedNode, tokenTypeOf } from "./tokens";

/** An expression where TypeScript takes anything: a local, a module's input, an override. */
export function anyValue(expression: Expression, site: Site): TsNode {
  return looseValue(unwrap(expression), ANY, site).code;
}

/** An expression as a property of this shape. A single struct that is not written out has no such form. */
export function shapedValue(written: Expression, shape: Shape, site: Site): TsNode | undefined {
  const expression = unwrap(written);
  const exact = literalAs(expression, shape) ?? collectionAs(expression, shape, site);
  const type = tokenTypeOf(shape);
  if (exact || !type) return exact;
  return convert(
    expression.kind === "null" && type !== "any" ? NULL_TOKEN : looseValue(expression, shape, site),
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

function collectionAs(expression: Expression, shape: Shape, site: Site): TsNode | undefined {
  if (expression.kind === "tuple" && (shape.kind === "list" || shape.kind === "set"))
    return listOf(expression, shape.of, site);
  if (expression.kind !== "object") return undefined;
  if (shape.kind === "struct") return shape.listed ? undefined : structOf(expression, shape, site);
  return shape.kind === "map" ? mapOf(expression, shape.of, site) : undefined;
}

function listOf(tuple: ExpressionOf<"tuple">, shape: Shape, site: Site): TsNode | undefined {
  const remarks = remarksOf(site.source, tuple, tuple.items);
  const items = tuple.items.flatMap((item, index) => {
    const value = shapedValue(item, shape, site);
    return value ? [{ ...remarks[index], value }] : [];
  });
  return items.length === tuple.items.length ? { kind: "array", items } : undefined;
}

function propertiesOf(
  expression: ExpressionOf<"object">,
  site: Site,
  memberOf: (name: string) => { readonly property: string; readonly shape: Shape } | undefined,
): TsNode | undefined {
  const remarks = remarksOf(site.source, expression, expression.items);
  const properties = keyedItems(expression)?.flatMap((item, index): Property[] => {
    const member = memberOf(item.name);
    const value = member && shapedValue(item.value, member.shape, site);
    return value ? [{ ...remarks[index], key: member.property, value }] : [];
  });
  return properties?.length === expression.items.length ? object(properties) : undefined;
}

function mapOf(expression: ExpressionOf<"object">, shape: Shape, site: Site): TsNode | undefined {
  return propertiesOf(expression, site, (name) => ({ property: escapeText(name), shape }));
}

function structOf(expression: ExpressionOf<"object">, struct: Struct, site: Site): TsNode | undefined {
  const members = struct.members();
  const names = new Set(keyedItems(expression)?.map((item) => item.name));
  if ([...members].some(([name, { use }]) => use === "required" && !names.has(name))) return undefined;
  return propertiesOf(expression, site, (name) =>
    members.get(name)?.use === "read-only" ? undefined : members.get(name),
  );
}

/** The expression in whatever type comes naturally, which may be the `wanted` one. */
export function looseValue(expression: Expression, wanted: Shape, site: Site): TypedNode {
  if (expression.kind === "template")
    return {
      code: templateCode(expression, site, (inner) => embeddedExpression(inner, site)),
      type: "string",
    };
  const code = writtenOut(expression, site);
  if (code) return { code, type: code.kind === "number" ? "number" : undefined };
  return (
    typedExpression(expression, wanted, site) ?? { code: rawExpression(expression, site), type: "string" }
  );
}

function writtenOut(expression: Expression, site: Site): TsNode | undefined {
  switch (expression.kind) {
    case "null":
      return NULL;
    case "bool":
      return boolean(expression.value);
    case "tuple":
      return listOf(expression, ANY, site);
    case "object":
      return mapOf(expression, ANY, site);
    default: {
      const value = exactNumber(expression);
      return value === undefined ? undefined : number(value);
    }
  }
}
