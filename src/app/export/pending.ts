import { create } from "zustand";
import type { Span } from "../../hcl/ast";
import type { Target } from "../../codegen/cdktf/targets";

export type Format = "hcl" | Target;

export const FORK_NOTE = "CDKTF is archived. CDK Terrain is the fork that is maintained.";

export interface Finding {
  readonly file: string;
  readonly line: number;
  readonly span: Span;
  readonly message: string;
}

/** An export that is ready, and waits for the user to read what is wrong with it. */
export interface PendingExport {
  readonly format: Format;
  readonly errors: readonly Finding[];
  readonly gaps: readonly Finding[];
  readonly download: () => void;
}

export const useExporting = create<{ readonly busy: boolean; readonly pending: PendingExport | undefined }>(
  () => ({
    busy: false,
    pending: undefined,
  }),
);
