import type { Path, Span } from "../../hcl/ast";

/** Something that Terraform would reject. Whoever knows the expression at fault fills in `span`. */
export class Fault extends Error {
  constructor(
    readonly summary: string,
    readonly detail: string,
    readonly span?: Span,
  ) {
    super(detail);
  }
}

/** A value can't be converted to a type; `path` leads to the part that is wrong. */
export class Mismatch extends Error {
  constructor(
    readonly reason: string,
    readonly path: Path = [],
  ) {
    super(reason);
  }
}

/** Terraform has an answer, but it is past the budget or we can't be sure of it: the value is unknown. */
export class Undecided extends Error {}

/** Rejects a function's arguments. */
export function reject(detail: string): never {
  throw new Fault("Invalid function argument", detail);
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
