import type { CtyType } from "../../schema/types";
import type { CtyKind } from "../values/cty";
import { giveUp, reject } from "../values/fault";
import { type Float, toInteger } from "../values/float";
import { isMapping, isSequence, type Mapping, type Sequence, string, type Value } from "../values/value";

export interface Parameter<Argument> {
  readonly type: CtyType;
  readonly nullable?: boolean;
  /** For a parameter of any type, the kinds that the function can work with. */
  readonly accepts?: { readonly kinds: readonly CtyKind[]; readonly description: string };
  /** By default anything unknown in the argument makes the result unknown. */
  readonly unknowns?: "inside" | "any";
  readonly read: (value: Value) => Argument;
}

export interface Builtin {
  readonly parameters: readonly Parameter<unknown>[];
  readonly rest?: Parameter<unknown>;
  /** The type of an unknown result. */
  readonly returns: CtyType;
  /** Its cost doesn't grow with its arguments. */
  readonly constantTime?: boolean;
  readonly run: (args: readonly Value[]) => Value;
  /** Gives what the result will be at apply, where `run`, like Terraform, gives an unknown value. */
  readonly runInPreview?: (args: readonly Value[]) => Value;
}

export type Library = Readonly<Record<string, Builtin>>;

type Parameters<Args> = { readonly [Index in keyof Args]: Parameter<Args[Index]> };

function readAll<Args extends [] | unknown[]>(parameters: Parameters<Args>, args: readonly Value[]): Args {
  return parameters.map((parameter, i) => parameter.read(args[i] ?? giveUp())) as Args;
}

export function fixed<Args extends [] | unknown[]>(
  parameters: Parameters<Args>,
  returns: CtyType,
  run: (...args: Args) => Value,
): Builtin {
  return { parameters, returns, run: (args) => run(...readAll<Args>(parameters, args)) };
}

/** `run` gets the further arguments first, as one list. */
export function variadic<Args extends [] | unknown[], Rest>(
  parameters: Parameters<Args>,
  rest: Parameter<Rest>,
  returns: CtyType,
  run: (more: Rest[], ...args: Args) => Value,
): Builtin {
  return {
    parameters,
    rest,
    returns,
    run: (args) => run(args.slice(parameters.length).map(rest.read), ...readAll<Args>(parameters, args)),
  };
}

export function textOf(value: Value): string {
  if (value.kind === "null") reject("a string must not be null.");
  return value.kind === "string" ? value.value : giveUp();
}

export const STRING: Parameter<string> = { type: "string", read: textOf };

export const NUMBER: Parameter<Float> = {
  type: "number",
  read: (value) => (value.kind === "number" ? value.value : giveUp()),
};

export const BIG_INTEGER: Parameter<bigint> = {
  type: "number",
  read: (value) => toInteger(NUMBER.read(value)) ?? reject("a whole number is needed."),
};

export const INTEGER: Parameter<number> = {
  type: "number",
  read: (value) => Number(BIG_INTEGER.read(value)),
};

export const ANY: Parameter<Value> = { type: "dynamic", read: (value) => value };

export const ANY_OR_NULL: Parameter<Value> = { ...ANY, nullable: true };

export function sequence(type: CtyType): Parameter<Sequence> {
  return { type, read: (value) => (isSequence(value) ? value : giveUp()) };
}

export const LIST = sequence(["list", "dynamic"]);

export const STRING_LIST = sequence(["list", "string"]);

/** A list or a tuple, whose elements may be unknown. */
export const ORDERED: Parameter<Sequence> = {
  ...sequence("dynamic"),
  accepts: { kinds: ["list", "tuple"], description: "a list" },
  unknowns: "inside",
};

/** Its elements may be unknown, unless it is a set of several, whose length and order would be unknown too. */
export const SEQUENCE: Parameter<Sequence> = {
  type: "dynamic",
  accepts: { kinds: ["list", "tuple", "set"], description: "a list or a set" },
  unknowns: "inside",
  read: (value) =>
    isSequence(value) && (value.known || value.kind !== "set" || value.items.length === 1) ? value : giveUp(),
};

export const MAPPING: Parameter<Mapping> = {
  type: "dynamic",
  accepts: { kinds: ["map", "object"], description: "a map or an object" },
  unknowns: "inside",
  read: (value) => (isMapping(value) ? value : giveUp()),
};

export function textFunction(transform: (text: string) => string): Builtin {
  return fixed([STRING], "string", (text) => string(transform(text)));
}
