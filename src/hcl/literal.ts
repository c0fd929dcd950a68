import type { Expression, ObjectItem } from "./ast";

/** Objects are Maps, so that any key is safe and order is kept. */
export type Literal = string | number | boolean | null | readonly Literal[] | ReadonlyMap<string, Literal>;

/** The text of a string that has no interpolation or directive. */
export function stringValue(expression: Expression | undefined): string | undefined {
  if (expression?.kind !== "template" || expression.parts.length > 1) return undefined;
  const [part] = expression.parts;
  if (!part) return "";
  return part.kind === "text" ? part.value : undefined;
}

/** An object item's key, unless it is computed. */
export function keyOf({ key }: ObjectItem): string | undefined {
  return key.kind === "number" ? String(key.value) : stringValue(key);
}

/** The value of an expression that is written out in full, or `undefined` for any other. */
export function literalValue(expression: Expression | undefined): Literal | undefined {
  switch (expression?.kind) {
    case "null":
      return null;
    case "bool":
    case "number":
      return expression.value;
    case "unary":
      return expression.operator === "-" && expression.operand.kind === "number"
        ? -expression.operand.value
        : undefined;
    case "template":
      return stringValue(expression);
    case "tuple": {
      const items = expression.items.map(literalValue);
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    case "object":
      return literalEntries(expression.items);
    default:
      return undefined;
  }
}

function literalEntries(items: readonly ObjectItem[]): Literal | undefined {
  const entries = new Map<string, Literal>();
  for (const item of items) {
    const key = keyOf(item);
    const value = literalValue(item.value);
    if (key === undefined || value === undefined) return undefined;
    entries.set(key, value);
  }
  return entries;
}
