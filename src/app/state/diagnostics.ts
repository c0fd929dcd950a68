import { create } from "zustand";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import type { BlockId, Module } from "../../terraform/types";

export interface CheckResult {
  /** The module that they are about. It is behind the open one for a moment after each edit. */
  readonly module: Module | undefined;
  readonly diagnostics: readonly Diagnostic[];
  readonly byBlock: ReadonlyMap<BlockId, readonly Diagnostic[]>;
  /** Why the checks couldn't run. */
  readonly failure: string | undefined;
}

export const NO_DIAGNOSTICS: CheckResult = {
  module: undefined,
  diagnostics: [],
  byBlock: new Map(),
  failure: undefined,
};

export const useDiagnostics = create<CheckResult>(() => NO_DIAGNOSTICS);
