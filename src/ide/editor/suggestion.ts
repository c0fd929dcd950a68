import type { Span } from "../../hcl/ast";

export interface Suggestion {
  readonly label: string;
  readonly kind: "keyword" | "type" | "argument" | "block" | "value" | "reference" | "function";
  /** In the editors' usual snippet syntax, where `$0` is the cursor. Without one, the label is inserted as it is. */
  readonly snippet?: string | undefined;
  readonly detail?: string | undefined;
  readonly description?: string | undefined;
  readonly deprecated?: boolean | undefined;
  /** The list opens again after it is inserted. */
  readonly suggestsAgain?: boolean | undefined;
}

export interface Completion {
  /** The text that a suggestion replaces. */
  readonly span: Span;
  /** Best first. */
  readonly suggestions: readonly Suggestion[];
}
