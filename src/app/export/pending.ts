import { create } from "zustand";
import type { Framework } from "../../codegen/cdktf/targets";
import type { ExportProblem } from "../../codegen/problems";
import type { Document } from "../../io/document";
import type { Losses } from "../moves/losses";

export type Format = "hcl" | Framework;

export const FORK_NOTE = "CDKTF is archived. CDK Terrain is the fork that is maintained.";

/** An export that is ready, and waits for the user to read what is wrong with it. */
export interface PendingExport {
  readonly format: Format;
  readonly errors: readonly ExportProblem[];
  readonly invalidInputs: readonly ExportProblem[];
  readonly problems: readonly ExportProblem[];
  /** These alone don't hold the download up. */
  readonly warnings: readonly ExportProblem[];
  readonly withheld: readonly ExportProblem[];
  /** What applying it would destroy, where the files from before were applied. */
  readonly losses: Losses | undefined;
  /** What it was made from. */
  readonly document: Document;
  readonly download: () => void;
}

export const useExporting = create<{ readonly busy: boolean; readonly pending: PendingExport | undefined }>(
  () => ({
    busy: false,
    pending: undefined,
  }),
);

export function dropPending(): void {
  useExporting.setState({ pending: undefined });
}
