import type { Expression } from "../../hcl/ast";
import type { Run } from "../values/budget";
import type { Value } from "../values/value";

/** A value that has been worked out. */
export interface Result {
  readonly value: Value;
  /** Something sensitive went into it. */
  readonly sensitive: boolean;
  /** The steps that it took, counted along its longest chain of locals. */
  readonly cost: number;
}

/** Names that a `for`, a `dynamic` block or a splat has bound, innermost first. */
export interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly outer: Binding | undefined;
}

/** The one attribute or output that an expression goes on to read from a block. */
export interface Selection {
  /** `""` if it reads none, and only counts the instances. */
  readonly attribute: string;
  /** An index or a splat comes first, as in `aws_subnet.a[0].id`. */
  readonly indexed: boolean;
}

/**
 * Gives the value of `var.a`, `aws_vpc.b`, `data.c.d`, `each.key` and their like. With a selection,
 * it may leave out the other attributes.
 */
export type Resolver = (address: string, selection?: Selection) => Result;

/** The files that `file` and its relatives read. Paths are as the configuration writes them. */
export interface FileSystem {
  /** The absolute path of the root module, or unknown. */
  readonly cwd: Value;
  /** Undefined for a file that can't be looked at, which may exist all the same. */
  read(path: string): Uint8Array | "missing" | undefined;
  /** The files below a folder, down to a depth, by their paths from it. */
  list(dir: string, depth: number): readonly string[] | undefined;
}

/**
 * Present when values are wanted as they will be at apply, and not as `terraform validate` sees them.
 * Files are read, and the known parts of a partly unknown value survive `try` and `lookup`.
 */
export interface PreviewOptions {
  readonly files: FileSystem;
  /** The values of expressions that are the same for every instance of a block. */
  readonly invariants?: Map<Expression, Value> | undefined;
  /** Unknown values get fingerprints. */
  readonly fingerprints?: boolean | undefined;
  /** As in `AttributeSource`. */
  readonly applied?: boolean | undefined;
}

export interface Scope {
  readonly resolve: Resolver;
  readonly bindings: Binding | undefined;
  readonly run: Run;
  readonly preview: PreviewOptions | undefined;
  /** For fingerprints: the operands that have been evaluated with these bindings. */
  operands: Map<Expression, Value> | undefined;
  /** Passed along so that the parts of the evaluator need not import each other. */
  readonly evaluate: (expression: Expression, scope: Scope, selection?: Selection) => Value;
}

export function bind(scope: Scope, name: string | undefined, value: Value): Scope {
  if (name === undefined) return scope;
  const { resolve, run, preview, evaluate } = scope;
  const bindings = { name, value, outer: scope.bindings };
  return { resolve, bindings, run, preview, operands: undefined, evaluate };
}

export function boundValue(bindings: Binding | undefined, name: string): Value | undefined {
  let binding = bindings;
  while (binding && binding.name !== name) binding = binding.outer;
  return binding?.value;
}
