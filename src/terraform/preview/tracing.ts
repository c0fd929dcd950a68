/** Records on values where they were written, and which variable or attribute they are read from. */
import type { Expression, Path } from "../../hcl/ast";
import { keyOf } from "../../hcl/literal";
import { deepMarks, NO_MARKS, withMarks } from "../values/marks";
import {
  type Input,
  mapParts,
  type Marks,
  type Origin,
  partsOf,
  type Source,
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
  const traced = mapParts(value, (part, step) => {
    const inner = written?.get(step);
    const path: Path = [...source.path, step];
    return withSource(part, inner, inner ? { ...source, path } : source);
  });
  return { ...traced, source };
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
  const origins = [origin];
  const plain: Marks = { ...NO_MARKS, origins };
  const trace = (part: Value): Value => {
    const { marks } = part;
    if (partsOf(part).length > 0)
      return { ...mapParts(part, trace), marks: marks && { ...marks, origins: [] } };
    return { ...part, marks: marks ? { ...marks, origins } : plain };
  };
  return trace(value);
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
