import type { Expression, ExpressionOf } from "../../hcl/ast";
import { BUILTINS } from "../functions/builtins";
import type { Builtin, Parameter } from "../functions/define";
import { functionName } from "../language/traversals";
import { describeType, kindOf } from "../values/cty";
import { attempt, Fault, Undecided } from "../values/fault";
import { nullableOperand, operand, type Role } from "../values/operand";
import { bool, isKnown, isSequence, sizeOf, typeOf, UNKNOWN, unknown, type Value } from "../values/value";
import { counted } from "../wording";
import type { Scope } from "./scope";

type Call = ExpressionOf<"call">;

/** Functions from before Terraform 0.15, and what took their place. */
export const SUCCESSORS: ReadonlyMap<string, string> = new Map([
  ["list", "tolist([…])"],
  ["map", "tomap({…})"],
]);

export function unknownFunction({ name, start }: Call): Fault {
  const detail = SUCCESSORS.has(name)
    ? `${name}(…) has been removed from the language. Use ${SUCCESSORS.get(name)}.`
    : `Neither Terraform nor OpenTofu has a function named "${name}".`;
  return new Fault("expression/unknown-function", detail, { start, end: start + name.length });
}

export function evaluateCall(call: Call, scope: Scope): Value {
  const name = functionName(call);
  const special = SPECIAL_FORMS.get(name);
  if (special) return call.expand ? UNKNOWN : special(call, scope);
  const builtin = BUILTINS.get(name);
  if (!builtin && !name.includes("::")) throw unknownFunction(call);
  const args = argumentsOf(call, scope);
  return builtin && args ? apply(builtin, call, args, scope) : UNKNOWN;
}

/** Undefined when their number is unknown. */
function argumentsOf(call: Call, scope: Scope): Value[] | undefined {
  const last = call.expand ? call.args.at(-1) : undefined;
  const spread = last && scope.evaluate(last, scope);
  if (spread?.kind === "unknown") return undefined;
  if (spread && !isSequence(spread)) {
    throw new Fault("expression/invalid-expansion", "The argument before ... must be a list or a set.", last);
  }
  const plain = (spread ? call.args.slice(0, -1) : call.args).map((arg) => scope.evaluate(arg, scope));
  return spread ? [...plain, ...spread.items] : plain;
}

function requireCount(call: Call, given: number, least: number, most: number): void {
  if (given >= least && given <= most) return;
  const count = given < least ? least : most;
  const bound = least === most ? "" : given < least ? "at least " : "at most ";
  throw new Fault(
    given < least ? "expression/too-few-arguments" : "expression/too-many-arguments",
    `${call.name}(…) takes ${bound}${counted(count, "argument")}, not ${given}.`,
  );
}

function checked(value: Value, parameter: Parameter<unknown>, call: Call, position: number): Value {
  const span = call.args[position] ?? call;
  const role: Role = {
    code: "expression/invalid-argument",
    subject: `Argument ${position + 1} of ${call.name}(…)`,
  };
  const result = (parameter.nullable ? nullableOperand : operand)(value, parameter.type, role, span);
  const kind = "type" in result ? kindOf(result.type) : result.kind;
  const { accepts } = parameter;
  if (!accepts || kind === "dynamic" || accepts.kinds.includes(kind)) return result;
  const detail = `${role.subject} must be ${accepts.description}, not ${describeType(typeOf(result))}.`;
  throw new Fault(role.code, detail, span);
}

function apply(builtin: Builtin, call: Call, given: readonly Value[], scope: Scope): Value {
  const { parameters, rest } = builtin;
  requireCount(call, given.length, parameters.length, rest ? Infinity : parameters.length);
  // Terraform looks no further once an argument of any type turns out to be of no known type.
  const untyped = given.some((value) => value === UNKNOWN);
  const args = given.map((value, i) => {
    const parameter = parameters[i] ?? rest;
    return parameter
      ? checked(value, untyped ? { ...parameter, accepts: undefined } : parameter, call, i)
      : value;
  });
  const ready = args.every((value, i) => {
    const tolerance = (parameters[i] ?? rest)?.unknowns;
    return tolerance === "any" || (tolerance === "inside" ? value.kind !== "unknown" : isKnown(value));
  });
  if (!ready) return unknown(builtin.returns);
  if (!builtin.constantTime) scope.run.spend(args.reduce((sum, value) => sum + sizeOf(value), 0));
  const result = invoke(builtin, call, args);
  if (!builtin.constantTime) scope.run.spend(sizeOf(result));
  return result;
}

function invoke(builtin: Builtin, call: Call, args: readonly Value[]): Value {
  try {
    return builtin.run(args);
  } catch (error) {
    if (error instanceof Undecided) return unknown(builtin.returns);
    if (error instanceof Fault) throw new Fault(error.code, `In ${call.name}(…): ${error.detail}`);
    throw error;
  }
}

function soleArgument(call: Call): Expression {
  requireCount(call, call.args.length, 1, 1);
  return call.args[0] ?? call;
}

function evaluateTry(call: Call, scope: Scope): Value {
  requireCount(call, call.args.length, 1, Infinity);
  let last: Fault | undefined;
  for (const arg of call.args) {
    const value = attempt(() => scope.evaluate(arg, scope));
    // What is unknown now may still fail later, and hand over to the next argument.
    if (!(value instanceof Fault)) return isKnown(value) ? value : UNKNOWN;
    last = value;
  }
  throw new Fault("expression/failed-call", `Every argument of try(…) fails. The last: ${last?.detail}`);
}

function evaluateCan(call: Call, scope: Scope): Value {
  const arg = soleArgument(call);
  const value = attempt(() => scope.evaluate(arg, scope));
  if (value instanceof Fault) return bool(false);
  return isKnown(value) ? bool(true) : unknown("bool");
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

/** These need their arguments unevaluated, or the run. */
const SPECIAL_FORMS = new Map<string, (call: Call, scope: Scope) => Value>([
  ["try", evaluateTry],
  ["can", evaluateCan],
  [
    "sensitive",
    (call, scope) => {
      scope.run.sensitive = true;
      return scope.evaluate(soleArgument(call), scope);
    },
  ],
  ["nonsensitive", (call, scope) => evaluateIsolated(call, scope).value],
  [
    "issensitive",
    (call, scope) => {
      // Sensitivity is tracked by evaluation, not by value, so only a "no" is certain.
      const { value, sensitive } = evaluateIsolated(call, scope);
      return sensitive || scope.run.sensitive || !isKnown(value) ? unknown("bool") : bool(false);
    },
  ],
  // Its second argument is a type, not a value.
  ["convert", () => UNKNOWN],
]);
