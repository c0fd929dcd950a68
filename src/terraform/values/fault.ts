import type { Path, Span } from "../../hcl/ast";

const SUMMARIES = {
  "expression/unsupported-attribute": "Unsupported attribute",
  "expression/attribute-of-null": "Attempt to get attribute from null value",
  "expression/missing-map-element": "Missing map element",
  "expression/index-of-null": "Attempt to index null value",
  "expression/invalid-index": "Invalid index",
  "expression/unknown-function": "Call to unknown function",
  "expression/invalid-expansion": "Invalid expanding argument value",
  "expression/too-few-arguments": "Not enough function arguments",
  "expression/too-many-arguments": "Too many function arguments",
  "expression/invalid-argument": "Invalid function argument",
  "expression/failed-call": "Error in function call",
  "expression/invalid-condition": "Incorrect condition type",
  "expression/inconsistent-results": "Inconsistent conditional result types",
  "expression/iteration-over-null": "Iteration over null value",
  "expression/not-iterable": "Iteration over non-iterable value",
  "expression/invalid-for-condition": "Invalid 'for' condition",
  "expression/invalid-key": "Invalid object key",
  "expression/duplicate-key": "Duplicate object key",
  "expression/splat-of-null": "Splat of null value",
  "expression/invalid-operand": "Invalid operand",
  "expression/invalid-interpolation": "Invalid template interpolation value",
};

export type FaultCode = keyof typeof SUMMARIES;

/** An error that is expected and always caught. Recording the call stack would be most of what it costs. */
class Expected extends Error {
  constructor(message?: string) {
    const limit: unknown = Reflect.get(Error, "stackTraceLimit");
    Reflect.set(Error, "stackTraceLimit", 0);
    super(message);
    Reflect.set(Error, "stackTraceLimit", limit);
  }
}

/** An error in evaluating an expression. The innermost expression around it fills in `span`. */
export class Fault extends Expected {
  constructor(
    readonly code: FaultCode,
    readonly detail: string,
    readonly span?: Span,
  ) {
    super(detail);
  }

  get summary(): string {
    return SUMMARIES[this.code];
  }
}

/** A value can't be converted to a type; `path` leads to the part that is wrong. */
export class Mismatch extends Expected {
  constructor(
    readonly reason: string,
    readonly path: Path = [],
  ) {
    super(reason);
  }
}

/** Terraform has an answer, but it is past the budget or we can't be sure of it: the value is unknown. */
export class Undecided extends Expected {}

/** Rejects a function's arguments. */
export function reject(detail: string): never {
  throw new Fault("expression/invalid-argument", detail);
}

export function giveUp(): never {
  throw new Undecided();
}

/** The value, or the fault that stands in its place. */
export function attempt<Value>(action: () => Value): Value | Fault {
  try {
    return action();
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

/** The result, or undefined if working it out goes past the budget. */
export function withinBudget<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof Undecided) return undefined;
    throw error;
  }
}
