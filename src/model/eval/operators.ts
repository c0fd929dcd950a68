import type { Expression, ExpressionOf } from "../../hcl/ast";
import type { CtyType } from "../../schema/types";
import { tryConvert } from "./convert";
import { describeType, hasDynamic, sameType } from "./cty";
import { Fault, giveUp, Mismatch } from "./fault";
import { add, compare, divide, type Float, modulo, multiply, negate } from "./float";
import { operand } from "./operand";
import type { Scope } from "./scope";
import { unify } from "./unify";
import { bool, isKnown, keyOf, number, sizeOf, typeOf, UNKNOWN, unknown, type Value } from "./value";

const ARITHMETIC = {
  "+": add,
  "-": (a: Float, b: Float): Float => add(a, negate(b)),
  "*": multiply,
  "/": divide,
  "%": modulo,
};

const ORDERS = { "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1] };

function side(expression: Expression, type: CtyType, operator: string, scope: Scope): Value {
  const role = { summary: "Invalid operand", subject: `An operand of ${operator}` };
  return operand(scope.evaluate(expression, scope), type, role, expression);
}

/** The value, or the fault that stands in its place. */
export function attempt(action: () => Value): Value | Fault {
  try {
    return action();
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

export function equals(a: Value, b: Value): Value {
  if (!isKnown(a) || !isKnown(b)) return unknown("bool");
  if (a.kind === "null" || b.kind === "null") return bool(a.kind === b.kind);
  return bool(sameType(typeOf(a), typeOf(b)) && keyOf(a) === keyOf(b));
}

export function evaluateUnary(unary: ExpressionOf<"unary">, scope: Scope): Value {
  const value = side(unary.operand, unary.operator === "!" ? "bool" : "number", unary.operator, scope);
  if (value.kind === "bool") return bool(!value.value);
  // Terraform has a negative zero, which we don't.
  if (value.kind === "number")
    return value.value.mantissa === 0n ? unknown("number") : number(negate(value.value));
  return value;
}

export function evaluateBinary(binary: ExpressionOf<"binary">, scope: Scope): Value {
  const { operator, left, right } = binary;
  if (operator === "&&" || operator === "||") return evaluateLogical(binary, scope);
  if (operator === "==" || operator === "!=") {
    const [a, b] = [scope.evaluate(left, scope), scope.evaluate(right, scope)];
    scope.run.spend(sizeOf(a) + sizeOf(b));
    const same = equals(a, b);
    return same.kind === "bool" && operator === "!=" ? bool(!same.value) : same;
  }
  const [a, b] = [side(left, "number", operator, scope), side(right, "number", operator, scope)];
  const known = a.kind === "number" && b.kind === "number";
  if (operator === "<" || operator === "<=" || operator === ">" || operator === ">=") {
    return known ? bool(ORDERS[operator].includes(compare(a.value, b.value))) : unknown("bool");
  }
  return known ? number(ARITHMETIC[operator](a.value, b.value)) : unknown("number");
}

/** A side that settles the answer, or that might yet, hides a fault on the other. */
function evaluateLogical({ operator, left, right }: ExpressionOf<"binary">, scope: Scope): Value {
  const settling = operator === "||";
  const sides = [left, right].map((expression) => {
    const value = attempt(() => scope.evaluate(expression, scope));
    if (value instanceof Fault) return value;
    const role = { summary: "Invalid operand", subject: `An operand of ${operator}` };
    return value.kind === "null" ? unknown("bool") : operand(value, "bool", role, expression);
  });
  const values = sides.filter((value): value is Value => !(value instanceof Fault));
  if (values.some((value) => value.kind === "bool" && value.value === settling)) return bool(settling);
  if (values.some((value) => value.kind === "unknown")) return unknown("bool");
  const fault = sides.find((value) => value instanceof Fault);
  if (fault) throw fault;
  return bool(!settling);
}

/** What Terraform takes for the value of a branch that fails and is not chosen. */
function failedValue(expression: Expression): Value {
  if (expression.kind === "parens") return failedValue(expression.inner);
  if (expression.kind === "template" && expression.parts.length > 1) return unknown("string");
  return UNKNOWN;
}

export function evaluateConditional(conditional: ExpressionOf<"conditional">, scope: Scope): Value {
  const branch = (expression: Expression): { value: Value; fault?: Fault } => {
    const value = attempt(() => scope.evaluate(expression, scope));
    return value instanceof Fault ? { value: failedValue(expression), fault: value } : { value };
  };
  const [yes, no] = [branch(conditional.whenTrue), branch(conditional.whenFalse)];
  scope.run.spend(sizeOf(yes.value) + sizeOf(no.value));
  const type = resultType(yes.value, no.value);
  const given = scope.evaluate(conditional.condition, scope);
  if (given.kind === "unknown") return unknown(type);
  const role = { summary: "Incorrect condition type", subject: "The condition" };
  const condition = operand(given, "bool", role, conditional.condition);
  const chosen = condition.kind === "bool" && condition.value ? yes : no;
  if (chosen.fault) throw chosen.fault;
  const result = tryConvert(chosen.value, type);
  return result instanceof Mismatch ? giveUp() : result;
}

function resultType(yes: Value, no: Value): CtyType {
  const [a, b] = [typeOf(yes), typeOf(no)];
  if (yes.kind === "null" && a === "dynamic") return b;
  if (no.kind === "null" && b === "dynamic") return a;
  if (a === "dynamic" || b === "dynamic") return "dynamic";
  const type = unify([a, b]);
  if (type) return type;
  const [first, second] = [describeType(a), describeType(b)];
  if (first === second && (hasDynamic(a) || hasDynamic(b))) return "dynamic";
  const difference = first === second ? "their elements differ" : `one is ${first} and the other ${second}`;
  throw new Fault(
    "Inconsistent conditional result types",
    `Both results must be of one type, but ${difference}.`,
  );
}
