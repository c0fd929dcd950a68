import type { Path, Span } from "../../hcl/ast";

/**
 * How far Terraform must get to notice a fault. `terraform validate` doesn't always get that far, and
 * what it would let pass is only a warning here.
 */
type Stage =
  /** Reading the configuration, which it always does. */
  | "load"
  /** Matching a body with its schema. */
  | "decode"
  /** Working out values. */
  | "evaluate"
  /** Asking the provider. */
  | "provider"
  /** Never: this is advice, or a fault that only a plan would show. */
  | "advice";

/** A fix as data, so that findings can be kept and compared. */
export type Remedy = { readonly title: string } & (
  | { readonly kind: "replace"; readonly span: Span; readonly text: string }
  | { readonly kind: "set"; readonly path: Path; readonly source: string }
  | { readonly kind: "remove"; readonly path: Path }
  | { readonly kind: "add-block"; readonly parent: Path; readonly type: string }
  | { readonly kind: "declare-variable"; readonly name: string }
  | { readonly kind: "extract-secret"; readonly path: Path }
);

/** A fault in one block. Its span counts from the block's segment, so it lasts while the block moves. */
export interface Finding {
  readonly stage: Stage;
  readonly summary: string;
  readonly detail: string;
  /** Why it is only advice. */
  readonly note?: string | undefined;
  readonly span: Span;
  readonly path: Path;
  /** It rests on the block's provider schema, or on a learned rule, and so on the provider's version. */
  readonly basis?: "schema" | "rule" | undefined;
  readonly remedies?: readonly Remedy[] | undefined;
}

export function asAdvice(finding: Finding, reason: string): Finding {
  if (finding.stage === "advice") return finding;
  return { ...finding, stage: "advice", note: reason };
}

export const ONLY_AT_PLAN = "Terraform reports this only when it makes a plan.";

/** Two findings with one key are the same fault, though the values in their messages may differ. */
export function findingKey({ summary, span, path }: Finding): string {
  return `${summary} ${span.end} ${path.join(".")}`;
}
