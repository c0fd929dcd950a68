import type { Expression, ExpressionOf, ObjectItem } from "../../hcl/ast";
import { keyOf, stringValue } from "../../hcl/literal";
import { isTokenLike } from "./tokens";

const EXACT_DIGITS = 15;

/** A number that is written out, if a double holds all its digits and the library lets it through. */
export function exactNumber(expression: Expression): number | undefined {
  const negative = expression.kind === "unary" && expression.operator === "-";
  const literal = negative ? expression.operand : expression;
  if (literal.kind !== "number") return undefined;
  const digits = literal.text.replace(/[eE].*|\./g, "").replace(/^0+/, "");
  const value = negative ? 0 - literal.value : literal.value;
  const underflows = Math.abs(value) < 1e-300 && digits !== "";
  return digits.length > EXACT_DIGITS || underflows || isTokenLike(value) ? undefined : value;
}

/** The string that Terraform converts a literal to. */
export function literalText(expression: Expression): string | undefined {
  if (expression.kind === "bool") return String(expression.value);
  const digits = String(exactNumber(expression));
  return /^[-\d.]+$/.test(digits) ? digits : stringValue(expression);
}

/** The library loses the first, and takes an object with the second for a construct. */
export function isReservedKey(key: string): boolean {
  return key === "__proto__" || key === "_metadata";
}

interface KeyedItem extends ObjectItem {
  readonly name: string;
}

/** An object's items, if a JavaScript object can hold their keys. */
export function keyedItems({ items }: ExpressionOf<"object">): KeyedItem[] | undefined {
  const keyed = items.flatMap((item) => {
    const name = item.key.kind === "number" ? literalText(item.key) : keyOf(item);
    return name === undefined || isReservedKey(name) ? [] : [{ ...item, name }];
  });
  return new Set(keyed.map((item) => item.name)).size === items.length ? keyed : undefined;
}
