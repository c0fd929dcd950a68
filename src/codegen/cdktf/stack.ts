import type { Commented } from "../../hcl/comments";
import type { BoundNames } from "../../hcl/walk";
import type { SchemaStore } from "../../schema/store";
import type { Module, Project } from "../../terraform/types";
import type { Struct } from "./shapes";
import type { Framework } from "./targets";

/** What later blocks may know about a construct. */
export type Declared =
  | { readonly kind: "variable" | "local" | "provider" }
  /** With `count` or `for_each`, the construct's getters don't stand for the instances. */
  | { readonly kind: "module"; readonly repeated: boolean }
  | { readonly kind: "resource"; readonly repeated: boolean; readonly shape: Struct | undefined };

/** The module that is being turned into a stack. */
export interface Stack {
  readonly target: Framework;
  readonly project: Project;
  readonly module: Module;
  readonly schemas: SchemaStore;
  /** The way from the folder where Terraform will run to the one where it has run so far. */
  readonly home: string;
  /** The constructs so far, by address. A reference to any other block stays a Terraform expression. */
  readonly declared: Map<string, Declared>;
}

/** Where an expression stands. */
export interface Site {
  readonly stack: Stack;
  readonly source: Commented;
  /** The iterators of the enclosing `dynamic` blocks. */
  readonly scope: BoundNames;
}

/** Something that the library has no way to write. The message goes on from "This block stays HCL:". */
export class Inexpressible extends Error {}
