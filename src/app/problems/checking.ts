import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import { messageOf } from "../../io/input-error";
import { missingSchemasUnder } from "../../terraform/providers/lookup";
import type { Module } from "../../terraform/types";
import {
  type CheckResult,
  checkedRootOf,
  NO_DIAGNOSTICS,
  useCheckStatus,
  useDiagnostics,
} from "../state/diagnostics";
import { usePreviewSettings } from "../state/preview-settings";
import { useScans } from "../state/scans";
import { ensureSchemas } from "../state/schemas";
import { rootDirOf, type State, useStore } from "../state/store";
import { useStorage } from "../storage/state/status";
import type { CheckOutcome } from "./check-client";

async function check(state: State, root: Module, listsUnknownInputs = false): Promise<CheckOutcome> {
  const { project, schemas, module, opening } = state;
  const { unreadable, folder } = useStorage.getState();
  const checked = { project, root, schemas, unreadable, missingDirs: folder?.missingDirs };
  const chosen = usePreviewSettings.getState();
  // An environment belongs to one root module.
  const settings = root.dir === rootDirOf(state) ? chosen : { files: chosen.files };
  const { checkInWorker } = await import("./check-worker");
  return checkInWorker({ checked, module, settings, opening, listsUnknownInputs });
}

/** The diagnostics of a root module and all that it calls, as the document and the environment are now, for an export. */
export async function currentDiagnostics(dir: string): Promise<readonly Diagnostic[]> {
  const state = useStore.getState();
  const root = state.project.module(dir);
  // The files can be exported without their schemas, and Problems says that those didn't load.
  await ensureSchemas((schemas) => missingSchemasUnder(state.project, root, schemas)).catch(() => undefined);
  return (await check({ ...state, schemas: useStore.getState().schemas }, root)).all;
}

/** What the preview lacks or assumes, as the document and the environment are now. */
export async function currentUnknownInputs(): Promise<CheckOutcome["unknownInputs"]> {
  const state = useStore.getState();
  return (await check(state, state.project.module(rootDirOf(state)), true)).unknownInputs;
}

/** Until then the last result stays on show, so that it doesn't blink at every key. */
const LATE_MS = 500;

/** Counts the changes to what the checks read. */
let version = 0;
let isRunning = false;
let lateTimer: ReturnType<typeof setTimeout> | undefined;

async function checkOpenModule(): Promise<CheckResult> {
  const state = useStore.getState();
  const { module } = state;
  if (module.files.length === 0 && useStorage.getState().unreadable.length === 0)
    return { ...NO_DIAGNOSTICS, module };
  try {
    return await check(state, checkedRootOf(state));
  } catch (error) {
    return { ...NO_DIAGNOSTICS, module, failure: messageOf(error) };
  }
}

/** A result that an edit has overtaken is dropped. */
async function checkUntilCurrent(): Promise<void> {
  let result: CheckResult;
  let checked: number;
  do {
    checked = version;
    result = await checkOpenModule();
  } while (checked !== version);
  isRunning = false;
  clearTimeout(lateTimer);
  useCheckStatus.setState("current");
  const { scans, addFindings } = useScans.getState();
  useDiagnostics.setState(addFindings?.(result, scans) ?? result);
}

/** Checks once for a burst of edits. */
export function scheduleCheck(): void {
  version++;
  if (isRunning) return;
  isRunning = true;
  useCheckStatus.setState("pending");
  lateTimer = setTimeout(() => useCheckStatus.setState("late"), LATE_MS);
  setTimeout(() => void checkUntilCurrent());
}

/** Keeps `useDiagnostics` in step with the document from now on. */
export function startChecking(): void {
  useStore.subscribe((state, previous) => {
    if (state.opening !== previous.opening || rootDirOf(state) !== rootDirOf(previous))
      useDiagnostics.setState(NO_DIAGNOSTICS);
    if (
      state.project !== previous.project ||
      state.module !== previous.module ||
      state.trail !== previous.trail ||
      state.schemas !== previous.schemas
    )
      scheduleCheck();
  });
  useStorage.subscribe(({ unreadable, folder }, previous) => {
    if (unreadable !== previous.unreadable || folder?.missingDirs !== previous.folder?.missingDirs)
      scheduleCheck();
  });
  usePreviewSettings.subscribe(scheduleCheck);
  useScans.subscribe(({ scans }, previous) => {
    if (scans !== previous.scans) scheduleCheck();
  });
  scheduleCheck();
}
