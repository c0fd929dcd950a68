/** The functions that need their arguments unevaluated, or that work on marks. */
import type { Expression, ExpressionOf } from "../../hcl/ast";
import { traversalOf, unwrap } from "../../hcl/walk";
import { attempt, Fault } from "../values/fault";
import { derivedFrom, SENSITIVE, withMarks, withoutSensitivity } from "../values/marks";
import { bool, isCollection, isKnown, UNKNOWN, unknown, type Value } from "../values/value";
import { counted } from "../wording";
import type { Scope } from "./scope";

type Call = ExpressionOf<"call">;

export function requireCount(call: Call, given: number, least: number, most: number): void {
  if (given >= least && given <= most) return;
  const count = given < least ? least : most;
  const bound = least === most ? "" : given < least ? "at least " : "at most ";
  throw new Fault(
    given < least ? "expression/too-few-arguments" : "expression/too-many-arguments",
    `${call.name}(…) takes ${bound}${counted(count, "argument")}, not ${given}.`,
  );
}

function soleArgument(call: Call): Expression {
  requireCount(call, call.args.length, 1, 1);
  return call.args[0] ?? call;
}

/**
 * Whether an argument of `try` or `can` has got past every step that could fail. Terraform takes any
 * unknown part as a step still to come; but a path that reached a collection, or an attribute, is done.
 */
function hasSucceeded(arg: Expression, value: Value, scope: Scope): boolean {
  if (isKnown(value)) return true;
  if (!scope.preview) return false;
  const { root } = traversalOf(unwrap(arg));
  if (value.kind === "unknown") return root.kind === "variable" && value.source?.kind === "attribute";
  return root.kind === "variable" || root.kind === "call";
}

function evaluateTry(call: Call, scope: Scope): Value {
  requireCount(call, call.args.length, 1, Infinity);
  let last: Fault | undefined;
  for (const arg of call.args) {
    const value = attempt(() => scope.evaluate(arg, scope));
    if (!(value instanceof Fault))
      return hasSucceeded(arg, value, scope) ? value : derivedFrom(UNKNOWN, [value]);
    last = value;
  }
  throw new Fault("expression/failed-call", `Every argument of try(…) fails. The last: ${last?.detail}`);
}

function evaluateCan(call: Call, scope: Scope): Value {
  const arg = soleArgument(call);
  const value = attempt(() => scope.evaluate(arg, scope));
  if (value instanceof Fault) return bool(false);
  return hasSucceeded(arg, value, scope) ? bool(true) : derivedFrom(unknown("bool"), [value]);
}

/** Evaluates the argument, and tells whether it read anything sensitive without the run's noticing. */
function evaluateIsolated(call: Call, scope: Scope): { value: Value; sensitive: boolean } {
  const before = scope.run.sensitive;
  scope.run.sensitive = false;
  try {
    const value = scope.evaluate(soleArgument(call), scope);
    const { sensitive } = scope.run;
    scope.run.sensitive = false;
    return { value, sensitive };
  } finally {
    scope.run.sensitive ||= before;
  }
}

function evaluateIsSensitive(call: Call, scope: Scope): Value {
  const { value, sensitive } = evaluateIsolated(call, scope);
  // Terraform's marks can sit on a collection where ours sit on its parts, so only "no" is certain for one.
  if (scope.preview && isKnown(value) && !isCollection(value)) return bool(value.marks?.sensitive ?? false);
  return sensitive || scope.run.sensitive || !isKnown(value) ? unknown("bool") : bool(false);
}

export const SPECIAL_FORMS: ReadonlyMap<string, (call: Call, scope: Scope) => Value> = new Map([
  ["try", evaluateTry],
  ["can", evaluateCan],
  [
    "sensitive",
    (call, scope) => {
      scope.run.sensitive = true;
      return withMarks(scope.evaluate(soleArgument(call), scope), SENSITIVE);
    },
  ],
  ["nonsensitive", (call, scope) => withoutSensitivity(evaluateIsolated(call, scope).value)],
  ["issensitive", evaluateIsSensitive],
  // Its second argument is a type, not a value.
  [
    "convert",
    (call) => {
      requireCount(call, call.args.length, 2, 2);
      return UNKNOWN;
    },
  ],
]);
