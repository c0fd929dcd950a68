import type { Expression, ExpressionOf } from "../../hcl/ast";
import { stringValue } from "../../hcl/literal";
import { unwrap } from "../../hcl/walk";
import { SIGNATURES } from "./functions";
import { exactNumber, keyedItems } from "./literals";
import { typedReference } from "./references";
import { attachedComments } from "./comments";
import { ANY, type Shape, STRING } from "./shapes";
import type { ExpressionContext } from "./stack";
import { array, boolean, contains, invoke, library, number, object, string, type TsNode } from "./syntax";
import { convert, TOKEN_LOOKALIKE, type TypedNode, tokenTypeOf } from "./tokens";

/** `Fn` writes strings into Terraform code without escaping these. */
function isSafeText(text: string): boolean {
  return !/["\\{}\p{Cc}]|[$%]$/u.test(text) && text.search(TOKEN_LOOKALIKE) < 0;
}

function all<Item>(items: readonly (Item | undefined)[]): readonly Item[] | undefined {
  return items.every((item) => item !== undefined) ? items : undefined;
}

/** A reference or a function call as TypeScript, if it can be that with no change of meaning. */
export function typedExpression(
  expression: Expression,
  wanted: Shape,
  context: ExpressionContext,
): TypedNode | undefined {
  return expression.kind === "call"
    ? typedCall(expression, context)
    : typedReference(expression, wanted, context);
}

/** An interpolation for a TypeScript template. A number token there would turn into its own digits. */
export function embeddedExpression(expression: Expression, context: ExpressionContext): TsNode | undefined {
  const typed = typedExpression(unwrap(expression), STRING, context);
  if (!typed || contains(typed.code, (code) => code.kind === "object")) return undefined;
  return convert(typed, "string");
}

function typedCall(call: ExpressionOf<"call">, context: ExpressionContext): TypedNode | undefined {
  const signature = SIGNATURES.get(call.name);
  if (!signature || call.expand) return undefined;
  const { method, parameters, rest, result } = signature;
  if (rest ? call.args.length < parameters.length : call.args.length !== parameters.length) return undefined;
  const args = all(
    call.args.map((argument, index) => argumentCode(argument, parameters[index] ?? rest ?? ANY, context)),
  );
  if (!args) return undefined;
  const further = rest ? [array(args.slice(parameters.length))] : [];
  return {
    code: invoke(library("Fn"), method, ...args.slice(0, parameters.length), ...further),
    type: result,
  };
}

function argumentCode(written: Expression, shape: Shape, context: ExpressionContext): TsNode | undefined {
  const expression = unwrap(written);
  const accepts = (kind: Shape["kind"]): boolean => shape.kind === kind || shape.kind === "any";
  const value = exactNumber(expression);
  if (value !== undefined) return accepts("number") ? number(value) : undefined;
  switch (expression.kind) {
    case "bool":
      return accepts("boolean") ? boolean(expression.value) : undefined;
    case "template":
      return accepts("string") ? stringArgument(expression, context) : undefined;
    case "tuple": {
      const comments = attachedComments(context.source, expression, expression.items);
      const values = all(
        expression.items.map((item) => argumentCode(item, "of" in shape ? shape.of : ANY, context)),
      );
      const items = values?.map((item, index) => ({ ...comments[index], value: item }));
      return items && accepts("list") ? { kind: "array", items } : undefined;
    }
    case "object":
      return accepts("map") ? objectArgument(expression, context) : undefined;
    default: {
      const typed = typedExpression(expression, shape, context);
      // An `any` may be a string at run time, which `Fn` refuses where it wants a number.
      const known =
        typed && shape.kind === "number" && typed.type === "any" ? { ...typed, type: undefined } : typed;
      return known && convert(known, tokenTypeOf(shape) ?? "any");
    }
  }
}

function stringArgument(template: ExpressionOf<"template">, context: ExpressionContext): TsNode | undefined {
  const text = stringValue(template);
  if (text !== undefined) return isSafeText(text) ? string(text) : undefined;
  const parts = all(
    template.parts.map((part) => {
      if (part.kind === "text") return isSafeText(part.value) && part.value !== "" ? part.value : undefined;
      return part.kind === "interpolation" ? embeddedExpression(part.expression, context) : undefined;
    }),
  );
  return parts && { kind: "template", parts };
}

function objectArgument(expression: ExpressionOf<"object">, context: ExpressionContext): TsNode | undefined {
  const comments = attachedComments(context.source, expression, expression.items);
  const properties = keyedItems(expression)?.map(({ name, value }, index) => {
    // `Fn` turns each argument into a string to look for tokens in it.
    const code = isSafeText(name) && name !== "toString" ? argumentCode(value, ANY, context) : undefined;
    return code && { ...comments[index], key: name, value: code };
  });
  const complete = properties && all(properties);
  return complete && object(complete);
}
