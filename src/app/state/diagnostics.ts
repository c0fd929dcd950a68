import { create } from "zustand";
import type { Configuration } from "../../checks/check-configuration";
import type { CalledDiagnostic } from "../../checks/check-preview";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import type { Unchecked } from "../../checks/unchecked";
import { moduleTree } from "../../terraform/module-tree";
import type { BlockId, Module } from "../../terraform/types";
import { rootDirOf, type State } from "./store";

export interface CheckResult {
  /** The open module when the checks ran. It is behind the open one for a moment after each edit. */
  readonly module: Module | undefined;
  /** The root module that was checked, with all that it calls. */
  readonly checked: Configuration | undefined;
  /** Each problem of the root and the modules that it calls, once. */
  readonly all: readonly Diagnostic[];
  /** Those of the open module, for marking its code and fields. */
  readonly diagnostics: readonly Diagnostic[];
  readonly byBlock: ReadonlyMap<BlockId, readonly Diagnostic[]>;
  /** For each module call in the open module, the problems inside the module that it calls. */
  readonly byCall: ReadonlyMap<BlockId, readonly Diagnostic[]>;
  /** Those of all called modules, for marking what is drawn inside one call. */
  readonly inCalls: readonly CalledDiagnostic[];
  readonly unchecked: readonly Unchecked[];
  /** Why the checks couldn't run. */
  readonly failure: string | undefined;
}

export const NO_DIAGNOSTICS: CheckResult = {
  module: undefined,
  checked: undefined,
  all: [],
  diagnostics: [],
  byBlock: new Map(),
  byCall: new Map(),
  inCalls: [],
  unchecked: [],
  failure: undefined,
};

export const useDiagnostics = create<CheckResult>(() => NO_DIAGNOSTICS);

/** Whether `useDiagnostics` is about the present inputs. It is `late` once a reader could be misled by it. */
export const useCheckStatus = create<"current" | "pending" | "late">(() => "current");

/** The module that the open one was reached from, unless an edit has since removed the calls that led here. */
export function checkedRootOf(state: State): Module {
  const root = state.project.module(rootDirOf(state));
  return root === state.module || moduleTree(state.project, root).includes(state.module)
    ? root
    : state.module;
}
