import type { Commented } from "../../hcl/comments";
import type { BoundNames } from "../../hcl/walk";
import type { SchemaStore } from "../../schema/store";
import type { Module, Project } from "../../terraform/types";
import type { Struct } from "./shapes";
import type { Framework } from "./targets";

/** What later blocks may know about a construct. */
export type DeclaredConstruct =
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
  /** The path of the module's own folder, from the stack's folder, where Terraform will run. */
  readonly moduleDir: string;
  /** The constructs so far, by address. A reference to any other block stays a Terraform expression. */
  readonly declared: Map<string, DeclaredConstruct>;
}

/** What is needed to translate an expression. */
export interface ExpressionContext {
  readonly stack: Stack;
  readonly source: Commented;
  /** The iterators of the enclosing `dynamic` blocks. */
  readonly scope: BoundNames;
}

/** Something that cdktf can't express. The message goes on from "This block stays HCL:". */
export class UnsupportedError extends Error {}
