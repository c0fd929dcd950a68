import type { Expression, ExpressionOf, Span } from "../../hcl/ast";
import { stringValue } from "../../hcl/literal";
import type { CtyType } from "../../schema/types";

export interface ObjectAttribute {
  readonly constraint: TypeConstraint;
  readonly optional: boolean;
  /** The second argument of `optional(…)`. */
  readonly fallback: Expression | undefined;
}

/** A type, with the defaults that `CtyType` has no place for. */
export interface TypeConstraint {
  readonly type: CtyType;
  /** Of a list, set or map. */
  readonly element?: TypeConstraint;
  /** Of a tuple. */
  readonly items?: readonly TypeConstraint[];
  /** Of an object, in the order written. */
  readonly members?: ReadonlyMap<string, ObjectAttribute>;
}

export interface TypeProblem {
  readonly span: Span;
  readonly detail: string;
}

export const ANY: TypeConstraint = { type: "dynamic" };

/** A part that is wrong reads as `any`, and is added to `problems`. */
export function parseTypeConstraint(expression: Expression, problems: TypeProblem[] = []): TypeConstraint {
  // From before Terraform 0.12, and still accepted at the top.
  if (expression.kind === "variable" && (expression.name === "list" || expression.name === "map")) {
    return { type: [expression.name, "dynamic"], element: ANY };
  }
  return parse(expression, problems);
}

function invalidType(span: Span, detail: string, problems: TypeProblem[]): TypeConstraint {
  problems.push({ span, detail });
  return ANY;
}

const CONSTRUCTORS = new Set(["list", "set", "map", "object", "tuple"]);

function parse(expression: Expression, problems: TypeProblem[]): TypeConstraint {
  if (expression.kind === "call") return parseCall(expression, problems);
  if (expression.kind === "template") {
    return invalidType(expression, "A type is written without quotes: string, list(string).", problems);
  }
  if (expression.kind !== "variable") {
    return invalidType(
      expression,
      "A type is a keyword such as string, or a call such as list(string).",
      problems,
    );
  }
  const { name } = expression;
  if (name === "string" || name === "number" || name === "bool") return { type: name };
  if (name === "any") return ANY;
  const detail = CONSTRUCTORS.has(name)
    ? `${name} needs to know what it holds, as in list(string) or object({ name = string }).`
    : `"${name}" is not a type. The simple types are string, number, bool and any.`;
  return invalidType(expression, detail, problems);
}

function parseCall(call: ExpressionOf<"call">, problems: TypeProblem[]): TypeConstraint {
  const { name } = call;
  const [argument, extra] = call.args;
  if (name === "optional")
    return invalidType(call, "optional(…) is only for the members of an object.", problems);
  if (!CONSTRUCTORS.has(name)) {
    return invalidType(call, `"${name}" is not one of list, set, map, object and tuple.`, problems);
  }
  if (!argument || extra) return invalidType(call, `${name}(…) takes one argument.`, problems);
  if (name === "list" || name === "set" || name === "map") {
    const element = parse(argument, problems);
    return { type: [name, element.type], element };
  }
  if (name === "object") return parseObject(argument, problems);
  if (argument.kind !== "tuple") return invalidType(argument, "tuple(…) takes a list of types.", problems);
  const items = argument.items.map((item) => parse(item, problems));
  return { type: ["tuple", items.map((item) => item.type)], items };
}

function parseObject(argument: Expression, problems: TypeProblem[]): TypeConstraint {
  if (argument.kind !== "object") {
    return invalidType(
      argument,
      "object(…) takes names and their types: object({ name = string }).",
      problems,
    );
  }
  const members = new Map<string, ObjectAttribute>();
  for (const { key, value } of argument.items) {
    const name = stringValue(key);
    // A bare key is a template too, but no longer than its text.
    if (name?.length !== key.end - key.start)
      invalidType(key, "A member's name must be a plain word, without quotes.", problems);
    else if (members.has(name)) invalidType(key, `The member "${name}" is given twice.`, problems);
    if (name !== undefined) members.set(name, parseMember(value, problems));
  }
  const types = Object.fromEntries([...members].map(([name, member]) => [name, member.constraint.type]));
  const optionals = [...members].filter(([, member]) => member.optional).map(([name]) => name);
  return { type: optionals.length > 0 ? ["object", types, optionals] : ["object", types], members };
}

function parseMember(value: Expression, problems: TypeProblem[]): ObjectAttribute {
  if (value.kind !== "call" || value.name !== "optional") {
    return { constraint: parse(value, problems), optional: false, fallback: undefined };
  }
  const [type, fallback, extra] = value.args;
  const constraint =
    type && !extra
      ? parse(type, problems)
      : invalidType(value, "optional(…) takes a type, and may take a default after it.", problems);
  return { constraint, optional: true, fallback };
}
