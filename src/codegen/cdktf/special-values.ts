// The arguments that Terraform doesn't read as templates in JSON.
import type { Expression } from "../../hcl/ast";
import { literalValue, stringValue } from "../../hcl/literal";
import { unwrap } from "../../hcl/walk";
import { evaluate } from "../../terraform/eval/evaluate";
import { formatFloat } from "../../terraform/values/float";
import { isMapping, isSequence, type Value } from "../../terraform/values/value";
import type { Argument } from "./entries";
import { isReservedKey, keyedItems } from "./literals";
import { attachedComments } from "./comments";
import { UnsupportedError, type ExpressionContext } from "./stack";
import { array, boolean, NULL, number, object, string, type TsNode } from "./syntax";
import { codeString, sourceOf, verbatim } from "./templates";
import { isTokenLike } from "./tokens";
import { anyValue } from "./values";

type Convert = (expression: Expression, context: ExpressionContext) => TsNode;

function collection(
  expression: Expression,
  context: ExpressionContext,
  convert: Convert,
): TsNode | undefined {
  if (expression.kind !== "tuple" && expression.kind !== "object") return undefined;
  const comments = attachedComments(context.source, expression, expression.items);
  if (expression.kind === "tuple")
    return {
      kind: "array",
      items: expression.items.map((item, index) => ({ ...comments[index], value: convert(item, context) })),
    };
  const items = keyedItems(expression);
  return (
    items &&
    object(
      items.map(({ name, value }, index) => ({
        ...comments[index],
        key: verbatim(name),
        value: convert(value, context),
      })),
    )
  );
}

/** A value that has been worked out, as JSON. */
function evaluated(value: Value, typed: boolean): TsNode {
  if (isSequence(value)) return array(value.items.map((item) => evaluated(item, typed)));
  if (isMapping(value))
    return object(
      [...value.entries].map(([key, item]) => ({ key: constantKey(key), value: evaluated(item, typed) })),
    );
  if (value.kind === "unknown") throw new UnsupportedError("an argument that must be a constant is not one");
  if (value.kind === "null") return NULL;
  if (value.kind !== "number")
    return value.kind === "bool" ? boolean(value.value) : string(verbatim(value.value));
  const digits = formatFloat(value.value);
  if (String(Number(digits)) === digits && !isTokenLike(Number(digits))) return number(Number(digits));
  if (typed) return string(digits);
  throw new UnsupportedError(
    "a number in it can't pass through JavaScript, and no type says to read it from text",
  );
}

function constantKey(key: string): string {
  if (isReservedKey(key)) throw new UnsupportedError(`the library can't write the key ${key}`);
  return verbatim(key);
}

/**
 * A value that is taken as it stands, so that `${` in it is text.
 * If it is `typed`, Terraform converts it, and a string can stand for a number.
 */
export function constantValue(written: Expression, context: ExpressionContext, typed = false): TsNode {
  const expression = unwrap(written);
  const text = stringValue(expression);
  if (text !== undefined && expression.kind === "template" && expression.heredoc)
    return { kind: "template", parts: [verbatim(text)] };
  return (
    collection(expression, context, (item) => constantValue(item, context, typed)) ??
    evaluated(evaluate(expression).value, typed)
  );
}

/** An address, type or keyword as text. Older configurations quote them. */
export function bareName(expression: Expression, context: ExpressionContext): string {
  return stringValue(expression) ?? sourceOf(expression, context);
}

/** Terraform code in strings, without `${…}` around it. */
export function bareValue(expression: Expression, context: ExpressionContext): TsNode {
  if (expression.kind === "object")
    return object(
      expression.items.map(({ key, value }) => ({
        key: bareName(key, context),
        value: bareValue(value, context),
      })),
    );
  return collection(expression, context, bareValue) ?? codeString(bareName(expression, context), expression);
}

/** An argument as the value that Terraform expects for it in JSON. */
export function jsonValue({ value, syntax, context }: Argument): TsNode {
  if (syntax === undefined) return anyValue(value, context);
  return syntax === "constant" ? constantValue(value, context) : bareValue(value, context);
}

/** For a setting that is a constant in Terraform, but in which OpenTofu lets variables stand. */
export function asSetting(argument: Argument): Argument {
  return { ...argument, syntax: literalValue(unwrap(argument.value)) === undefined ? undefined : "constant" };
}
