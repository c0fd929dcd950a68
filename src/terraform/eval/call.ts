import type { ExpressionOf } from "../../hcl/ast";
import { BUILTINS } from "../functions/builtins";
import type { Builtin, Parameter } from "../functions/define";
import { functionName } from "../language/traversals";
import { describeType, kindOf } from "../values/cty";
import { Fault, Undecided } from "../values/fault";
import { derivedFrom, withMarks } from "../values/marks";
import { nullableOperand, operand, type Role } from "../values/operand";
import {
  isKnown,
  isMapping,
  isSequence,
  isUntyped,
  sizeOf,
  typeOf,
  UNKNOWN,
  unknown,
  type Value,
} from "../values/value";
import { markResult, movesElements } from "./call-marks";
import { FILE_FUNCTIONS } from "./file-functions";
import type { Scope, Selection } from "./scope";
import { requireCount, SPECIAL_FORMS } from "./special-forms";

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

/** `length(aws_subnet.a)` needs nothing of a subnet. */
const NO_ATTRIBUTES: Selection = { attribute: "", indexed: true };

export function evaluateCall(call: Call, scope: Scope): Value {
  const name = functionName(call);
  const special = SPECIAL_FORMS.get(name);
  if (special) return call.expand ? UNKNOWN : special(call, scope);
  const builtin = BUILTINS.get(name);
  if (!builtin && !name.includes("::")) throw unknownFunction(call);
  const last = call.expand ? call.args.at(-1) : undefined;
  const spread = last && scope.evaluate(last, scope);
  if (spread?.kind === "unknown") return derivedFrom(UNKNOWN, [spread]);
  if (spread && !isSequence(spread)) {
    throw new Fault("expression/invalid-expansion", "The argument before ... must be a list or a set.", last);
  }
  const selection = name === "length" ? NO_ATTRIBUTES : undefined;
  const plain = (spread ? call.args.slice(0, -1) : call.args).map((arg) =>
    scope.evaluate(arg, scope, selection),
  );
  const args = spread ? [...plain, ...spread.items] : plain;
  const result = builtin
    ? markResult(name, apply(builtin, call, args, scope), args)
    : derivedFrom(UNKNOWN, args);
  return withMarks(result, spread?.marks);
}

function checked(value: Value, parameter: Parameter<unknown>, call: Call, position: number): Value {
  const span = call.args[position] ?? call;
  const role: Role = {
    code: "expression/invalid-argument",
    subject: `Argument ${position + 1} of ${call.name}(…)`,
  };
  const result = (parameter.nullable ? nullableOperand : operand)(value, parameter.type, role, span);
  const { accepts } = parameter;
  const kind = result.kind === "unknown" || result.kind === "null" ? kindOf(result.type) : result.kind;
  if (!accepts || kind === "dynamic" || accepts.kinds.includes(kind)) return result;
  const detail = `${role.subject} must be ${accepts.description}, not ${describeType(typeOf(result))}.`;
  throw new Fault(role.code, detail, span);
}

function apply(builtin: Builtin, call: Call, given: readonly Value[], scope: Scope): Value {
  const { parameters, rest } = builtin;
  requireCount(call, given.length, parameters.length, rest ? Infinity : parameters.length);
  // Terraform looks no further once an argument of any type turns out to be of no known type.
  const untyped = given.some(isUntyped);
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
  const name = functionName(call);
  const costOf = movesElements(name) ? shallowSizeOf : sizeOf;
  if (!builtin.constantTime) scope.run.spend(args.reduce((sum, value) => sum + costOf(value), 0));
  const result = invoke(builtin, call, args, scope);
  if (!builtin.constantTime) scope.run.spend(costOf(result));
  return result;
}

function shallowSizeOf(value: Value): number {
  return isSequence(value) ? value.items.length : isMapping(value) ? value.entries.size : 1;
}

function invoke(builtin: Builtin, call: Call, args: readonly Value[], scope: Scope): Value {
  try {
    if (!scope.preview) return builtin.run(args);
    const readFiles = FILE_FUNCTIONS.get(functionName(call));
    return readFiles
      ? readFiles(args, scope.preview.files, scope)
      : (builtin.runInPreview ?? builtin.run)(args);
  } catch (error) {
    if (error instanceof Undecided) return unknown(builtin.returns);
    if (error instanceof Fault) throw new Fault(error.code, `In ${call.name}(…): ${error.detail}`);
    throw error;
  }
}
