import { create } from "zustand";
import type { PlacedFinding } from "../../checks/scans/place-findings";
import type { ScannerName } from "../../io/scan-protocol";
import type { CheckResult } from "./diagnostics";

/** What one tool found. It is kept until the project is closed, and is never stored. */
export interface Scan {
  readonly tool: string;
  /** The file's name, or the command. */
  readonly origin: string;
  readonly findings: readonly PlacedFinding[];
  /** How many more are about files that the project doesn't have. */
  readonly unplaced: number;
  /** The project's texts that were scanned. */
  readonly files: ReadonlyMap<string, string>;
}

export type ScanRun = { readonly scanner: ScannerName } & (
  | { readonly status: "running"; readonly cancel: () => void }
  | { readonly status: "failed"; readonly output: string }
);

interface Scans {
  readonly scans: readonly Scan[];
  readonly run: ScanRun | undefined;
  /** It comes with the first scan, so that a page without any doesn't load its code. */
  readonly addFindings?: (result: CheckResult, scans: readonly Scan[]) => CheckResult;
}

export const useScans = create<Scans>(() => ({ scans: [], run: undefined }));
