import type { Expression } from "../../hcl/ast";
import type { AttributeSchema, BlockSchema, NestedBlockSchema } from "../../schema/types";

/** How Terraform reads an argument that is not an ordinary expression. */
export type ArgumentSyntax =
  /** A value without references or function calls: `description`, `prevent_destroy`. */
  | "constant"
  /** A list of whole blocks: `depends_on`. */
  | "dependencies"
  /** A list of resources or their attributes: `replace_triggered_by`. */
  | "triggers"
  /** A provider configuration: `aws.west`. */
  | "provider"
  /** A module call's map from the child's provider configurations to the caller's. */
  | "providers"
  /** A type constraint: `list(string)`. */
  | "type"
  /** The address of something that need not exist: `from` and `to`. */
  | "address"
  /** A list of the resource's own attributes, or `all`: `ignore_changes`. */
  | "attribute-paths"
  /** A bare word: `iterator`, `when`. Any `one-of` rule lists the words. */
  | "keyword";

/** Every addition is optional, so a provider's schema is one of these as it stands. */
export interface ArgumentSchema extends AttributeSchema {
  /** It is Terraform's own, in a block whose other arguments are a provider's or a module's. */
  readonly meta?: boolean;
  readonly syntax?: ArgumentSyntax;
  /** What applies when it is left out: a variable's default, or that of an `optional(…)` member. */
  readonly fallback?: { readonly expression: Expression; readonly text: string };
  readonly onlyIn?: "terraform" | "opentofu";
}

export interface ChildSchema extends NestedBlockSchema {
  readonly block: BodySchema;
  /** It is Terraform's own (`lifecycle`, `provisioner`), so `dynamic` can't generate it. */
  readonly meta?: boolean;
  /** What each label stands for. */
  readonly labels?: readonly string[];
  /** Bodies that stand for `block` when the first label is one of these. */
  readonly byLabel?: ReadonlyMap<string, BodySchema>;
  readonly onlyIn?: "terraform" | "opentofu";
}

export interface BodySchema extends BlockSchema {
  readonly attributes: ReadonlyMap<string, ArgumentSchema>;
  readonly blocks: ReadonlyMap<string, ChildSchema>;
  /** It may hold more than is listed: its schema is not available, or depends on a backend. */
  readonly open?: boolean;
}

export const OPEN_BODY: BodySchema = { attributes: new Map(), blocks: new Map(), open: true };
