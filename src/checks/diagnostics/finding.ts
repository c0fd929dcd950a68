import type { Path, Span } from "../../hcl/ast";
import { locate } from "../../terraform/locate";
import type { Block, Module } from "../../terraform/types";
import type { Value } from "../../terraform/values/value";
import type { DiagnosticCode } from "./codes";
import type { Diagnostic } from "./diagnostic";
import { type FixSpec, fixesOf } from "./fixes";

/**
 * How far Terraform must get to notice a fault. `terraform validate` doesn't always get that far, and
 * what it would let pass is only a warning here.
 */
type Stage =
  /** Reading the configuration, which it always does. */
  | "load"
  /** Matching a body with its schema. */
  | "decode"
  /** Evaluating expressions. */
  | "evaluate"
  /** The provider's own validation. */
  | "provider"
  /** None: Terraform accepts it, or rejects it only in a plan. */
  | "warning";

/**
 * What a check reports about one block, before it becomes a `Diagnostic`. Its span counts from the
 * block's segment, so it stays valid when the block moves within its file.
 */
export interface Finding {
  readonly stage: Stage;
  readonly code: DiagnosticCode;
  readonly summary: string;
  readonly detail: string;
  /** Why it is only a warning. */
  readonly note?: string | undefined;
  readonly span: Span;
  readonly path: Path;
  /** It rests on the block's provider schema, or on a learned rule, and so on the provider's version. */
  readonly basis?: "schema" | "rule" | undefined;
  /** It is about a name that the schema lacks, and that is no typo of one that it has. */
  readonly mayBeNew?: boolean | undefined;
  /** The value at fault, which may have been written elsewhere. */
  readonly value?: Value | undefined;
  readonly fixes?: readonly FixSpec[] | undefined;
}

export function asWarning(finding: Finding, reason: string): Finding {
  if (finding.stage === "warning") return finding;
  return { ...finding, stage: "warning", note: reason };
}

export const ONLY_AT_PLAN = "Terraform reports this only when it makes a plan.";

/** An error that Terraform finds while it reads the configuration. */
export function loadError(
  code: DiagnosticCode,
  summary: string,
  detail: string,
  { span, path }: Pick<Finding, "span" | "path">,
): Finding {
  return { stage: "load", code, summary, detail, span, path };
}

/** For what only Terraform rejects. A folder without `.tofu` files may be meant for either tool. */
export function unlessOpenTofu(finding: Finding, dialect: Module["dialect"]): Finding[] {
  return dialect === "opentofu"
    ? []
    : [asWarning(finding, "Terraform rejects this, and OpenTofu accepts it.")];
}

/** For what `terraform validate` rejects, and `tofu validate` leaves to the plan. */
export function atPlanInOpenTofu(finding: Finding, dialect: Module["dialect"]): Finding {
  return dialect === "opentofu"
    ? asWarning(finding, "OpenTofu reports this only when it makes a plan.")
    : finding;
}

/** For what only one tool has. Only `.tofu` files tell which tool is used, so only they can make it an error. */
export function onlyIn(
  tool: Module["dialect"],
  name: string,
  dialect: Module["dialect"],
  { span, path }: Pick<Finding, "span" | "path">,
): Finding[] {
  if (tool === dialect) return [];
  const [has, lacks] = tool === "terraform" ? ["Terraform", "OpenTofu"] : ["OpenTofu", "Terraform"];
  const stage = dialect === "opentofu" ? "load" : "warning";
  const detail = `"${name}" works in ${has}, but not in ${lacks}.`;
  return [{ stage, code: "argument/other-tool", summary: `Only in ${has}`, detail, span, path }];
}

/** Two findings with one key are the same fault, though the values in their messages may differ. */
export function findingKey({ code, span, path }: Finding): string {
  return `${code} ${span.end} ${path.join(".")}`;
}

export function diagnosticOf(module: Module, block: Block, finding: Finding): Diagnostic {
  const { stage, code, summary, detail, note, path } = finding;
  return {
    severity: stage === "warning" ? "warning" : "error",
    code,
    summary,
    detail: note === undefined ? detail : `${detail} ${note}`,
    ...locate(module, block, finding.span),
    blockId: block.id,
    path,
    fixes: fixesOf(block, finding.fixes),
  };
}
