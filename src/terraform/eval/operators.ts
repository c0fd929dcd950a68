import type { Expression, ExpressionOf } from "../../hcl/ast";
import type { CtyType } from "../../schema/types";
import { attempt, Fault } from "../values/fault";
import { add, compare, divide, type Float, modulo, multiply, negate } from "../values/float";
import { derivedFrom } from "../values/marks";
import { operand, type Role } from "../values/operand";
import {
  bool,
  equals,
  hasParts,
  isCollection,
  isKnown,
  number,
  sizeOf,
  unknown,
  type Value,
} from "../values/value";
import type { Scope } from "./scope";

const ARITHMETIC = {
  "+": add,
  "-": (a: Float, b: Float): Float => add(a, negate(b)),
  "*": multiply,
  "/": divide,
  "%": modulo,
};

const ORDERS = { "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1] };

function side(expression: Expression, type: CtyType, operator: string, scope: Scope): Value {
  const role: Role = { code: "expression/invalid-operand", subject: `An operand of ${operator}` };
  return operand(scope.evaluate(expression, scope), type, role, expression);
}

export function evaluateUnary(unary: ExpressionOf<"unary">, scope: Scope): Value {
  const value = side(unary.operand, unary.operator === "!" ? "bool" : "number", unary.operator, scope);
  return derivedFrom(negated(value), [value]);
}

function negated(value: Value): Value {
  if (value.kind === "bool") return bool(!value.value);
  // Terraform has a negative zero, which we don't.
  if (value.kind === "number")
    return value.value.mantissa === 0n ? unknown("number") : number(negate(value.value));
  return value.kind === "unknown" ? unknown(value.type) : value;
}

export function evaluateBinary(binary: ExpressionOf<"binary">, scope: Scope): Value {
  const { operator, left, right } = binary;
  if (operator === "&&" || operator === "||") return evaluateLogical(binary, scope);
  if (operator === "==" || operator === "!=") {
    const [a, b] = [scope.evaluate(left, scope), scope.evaluate(right, scope)];
    scope.run.spend(sizeOf(a) + sizeOf(b));
    const same = scope.preview && surelyDiffer(a, b) ? bool(false) : equals(a, b);
    // A test for null looks at nothing inside a collection.
    const read = [a, b].filter(
      (value) => same.kind === "unknown" || !isCollection(value) || !isNullTest(a, b),
    );
    return derivedFrom(operator === "!=" ? negated(same) : same, read);
  }
  const [a, b] = [side(left, "number", operator, scope), side(right, "number", operator, scope)];
  const known = a.kind === "number" && b.kind === "number";
  if (operator === "<" || operator === "<=" || operator === ">" || operator === ">=") {
    return derivedFrom(known ? bool(ORDERS[operator].includes(compare(a.value, b.value))) : unknown("bool"), [
      a,
      b,
    ]);
  }
  return derivedFrom(known ? number(ARITHMETIC[operator](a.value, b.value)) : unknown("number"), [a, b]);
}

function isNullTest(a: Value, b: Value): boolean {
  return a.kind === "null" || b.kind === "null";
}

/** What is known of a partly unknown value can be enough: it is not null, not empty, or of another length. */
function surelyDiffer(a: Value, b: Value): boolean {
  const differs = (partial: Value, other: Value): boolean => {
    if (isKnown(partial)) return false;
    if (partial.kind !== "unknown") {
      const isEmpty = isCollection(other) && !hasParts(other);
      return isEmpty || (other.kind !== "unknown" && !isCollection(other));
    }
    const [start] = partial.pieces ?? [];
    if (other.kind === "null") return start !== undefined;
    return other.kind === "string" && typeof start === "string" && !other.value.startsWith(start);
  };
  return differs(a, b) || differs(b, a);
}

/** A side that settles the answer, or that might yet, hides a fault on the other. */
function evaluateLogical({ operator, left, right }: ExpressionOf<"binary">, scope: Scope): Value {
  const settling = operator === "||";
  const sides = [left, right].map((expression) => {
    const value = attempt(() => scope.evaluate(expression, scope));
    if (value instanceof Fault) return value;
    const role: Role = { code: "expression/invalid-operand", subject: `An operand of ${operator}` };
    return value.kind === "null" ? unknown("bool") : operand(value, "bool", role, expression);
  });
  const values = sides.filter((value): value is Value => !(value instanceof Fault));
  const decisive = values.find((value) => value.kind === "bool" && value.value === settling);
  if (decisive) return derivedFrom(bool(settling), [decisive]);
  if (values.some((value) => value.kind === "unknown")) return derivedFrom(unknown("bool"), values);
  const fault = sides.find((value) => value instanceof Fault);
  if (fault) throw fault;
  return derivedFrom(bool(!settling), values);
}
