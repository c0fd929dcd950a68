import type { Path, Span } from "../../hcl/ast";
import type { BlockId } from "../../terraform/types";
import type { DiagnosticCode } from "./codes";
import type { Fix } from "./fixes";

export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly code: DiagnosticCode | "scanner";
  readonly summary: string;
  readonly detail: string;
  readonly file: string;
  /** Counts from the start of the file. */
  readonly span: Span;
  readonly blockId?: BlockId | undefined;
  /** The field that shows it: within the block, or from the top of a `.tfvars` file. */
  readonly path?: Path | undefined;
  readonly fixes?: readonly Fix[] | undefined;
  /** Set for a finding of another tool, which is never one of our checks. */
  readonly scanner?: {
    readonly tool: string;
    readonly url: string | undefined;
    readonly isOutdated: boolean;
  };
}
