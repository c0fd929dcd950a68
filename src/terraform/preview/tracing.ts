/** Records on values where they were written, and which variable or attribute they are read from. */
import type { Expression } from "../../hcl/ast";
import { keyOf } from "../../hcl/literal";
import { deepMarks, NO_MARKS, withMarks } from "../values/marks";
import {
  hasParts,
  type Input,
  mapParts,
  type Origin,
  type Source,
  traced,
  type Value,
} from "../values/value";
import { fullAddress, keyText, stepsTo } from "./addresses";
import type { Iteration, ModuleInstance } from "./types";

type WrittenSource = Exclude<Source, { kind: "attribute" }>;

function writtenParts(
  expression: Expression | undefined,
): Map<string | number | undefined, Expression> | undefined {
  if (expression?.kind === "tuple") return new Map(expression.items.entries());
  if (expression?.kind !== "object") return undefined;
  return new Map(expression.items.map((item) => [keyOf(item), item.value]));
}

/**
 * Gives each part of a value that has no source yet the place where `expression` writes it: the
 * item of a list or map as far as those are written out, and from there on the expression.
 */
export function withSource(value: Value, expression: Expression | undefined, source: WrittenSource): Value {
  if (value.source) return value;
  const written = value.kind === "set" ? undefined : writtenParts(expression);
  const withParts = mapParts(value, (part, step) => {
    const inner = part.source ? undefined : written?.get(step);
    return withSource(part, inner, inner ? { ...source, path: [...source.path, step] } : source);
  });
  return traced(withParts, value.marks, source);
}

export function originOf(
  kind: Origin["kind"],
  module: ModuleInstance,
  block: string,
  iteration: Iteration,
): (attribute: string | undefined) => Origin {
  const address = fullAddress(module, block) + keyText(iteration);
  const steps = [...stepsTo(module), { address: block, key: iteration.key }];
  return (attribute) => ({
    kind,
    address,
    attribute,
    name: attribute === undefined ? address : `${address}.${attribute}`,
    steps,
  });
}

/**
 * Makes `origin` the only origin of a value. It goes on the innermost parts, so that it stays with
 * them when they are merged with others.
 */
export function readFrom(value: Value, origin: Origin): Value {
  return withOrigins(value, [origin]);
}

function withOrigins(value: Value, origins: readonly Origin[]): Value {
  const { marks, source } = value;
  if (hasParts(value)) {
    const withParts = mapParts(value, (part) => withOrigins(part, origins));
    return marks ? traced(withParts, { ...marks, origins: [] }, source) : withParts;
  }
  const { sensitive, assumed, missing, pending } = marks ?? NO_MARKS;
  return traced(value, { sensitive, assumed, origins, missing, pending }, source);
}

export function assumedFor(value: Value, input: Input): Value {
  return withMarks(value, { ...NO_MARKS, assumed: [input] });
}

export function missingFor(value: Value, input: Input): Value {
  return withMarks(value, { ...NO_MARKS, missing: [input] });
}

/** The resource instances, and the modules that are not installed, that a value comes from. */
export function referencedBy(value: Value): readonly Origin[] {
  return deepMarks(value)?.origins.filter(({ kind }) => kind !== "variable") ?? [];
}
