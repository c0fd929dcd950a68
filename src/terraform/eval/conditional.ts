import type { Expression, ExpressionOf } from "../../hcl/ast";
import { unwrap } from "../../hcl/walk";
import type { CtyType } from "../../schema/types";
import { tryConvert } from "../values/convert";
import { describeType, hasDynamic } from "../values/cty";
import { attempt, Fault, giveUp, Mismatch } from "../values/fault";
import { derivedFrom, selectionMarks, withMarks } from "../values/marks";
import { operand, type Role } from "../values/operand";
import { unify } from "../values/unify";
import { isUntyped, object, sizeOf, tuple, typeOf, UNKNOWN, unknown, type Value } from "../values/value";
import type { Scope } from "./scope";

/** What Terraform still knows of a branch that fails. Chosen or not, it helps to decide the type. */
function partialValueOf(failed: Expression, scope: Scope): Value {
  const part = (inner: Expression): Value => {
    const value = attempt(() => scope.evaluate(inner, scope));
    return value instanceof Fault ? partialValueOf(inner, scope) : value;
  };
  const expression = unwrap(failed);
  switch (expression.kind) {
    case "template":
      return unknown("string");
    case "binary":
    case "unary":
      return unknown("+-*/%".includes(expression.operator) ? "number" : "bool");
    case "tuple":
      return tuple(expression.items.map(part));
    case "object": {
      const entries = expression.items.flatMap((item) => {
        const key = part(item.key);
        return key.kind === "string" ? [[key.value, part(item.value)] as const] : [];
      });
      return entries.length === expression.items.length ? object(entries) : UNKNOWN;
    }
    default:
      return UNKNOWN;
  }
}

export function evaluateConditional(conditional: ExpressionOf<"conditional">, scope: Scope): Value {
  const branch = (expression: Expression): { value: Value; fault?: Fault } => {
    const value = attempt(() => scope.evaluate(expression, scope));
    return value instanceof Fault ? { value: partialValueOf(expression, scope), fault: value } : { value };
  };
  const [yes, no] = [branch(conditional.whenTrue), branch(conditional.whenFalse)];
  scope.run.spend(sizeOf(yes.value) + sizeOf(no.value));
  const type = resultType(yes.value, no.value);
  const given = scope.evaluate(conditional.condition, scope);
  if (given.kind === "unknown") return derivedFrom(unknown(type), [given, yes.value, no.value]);
  const role: Role = { code: "expression/invalid-condition", subject: "The condition" };
  const condition = operand(given, "bool", role, conditional.condition);
  const chosen = condition.kind === "bool" && condition.value ? yes : no;
  if (chosen.fault) throw chosen.fault;
  // Terraform may know that the other result is a set, where we know nothing, and make this one too.
  if (chosen.value.kind === "tuple" && [yes, no].some(({ value, fault }) => isUntyped(value) && !fault))
    return scope.preview
      ? withMarks({ ...chosen.value, mayBeSet: true }, selectionMarks(condition.marks))
      : UNKNOWN;
  const result = tryConvert(chosen.value, type);
  return result instanceof Mismatch ? giveUp() : withMarks(result, selectionMarks(condition.marks));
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
  throw new Fault("expression/inconsistent-results", `Both results must be of one type, but ${difference}.`);
}
