import type { Configuration } from "../../checks/check-configuration";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import { messageOf } from "../../io/input-error";
import { pushTo } from "../../terraform/cache";
import { callsIn, moduleTree } from "../../terraform/module-tree";
import { missingSchemasUnder } from "../../terraform/providers/lookup";
import type { BlockId, Module } from "../../terraform/types";
import { type CheckResult, checkedRootOf, NO_DIAGNOSTICS, useDiagnostics } from "../state/diagnostics";
import { usePreviewSettings } from "../state/preview-settings";
import { ensureSchemas } from "../state/schemas";
import { rootDirOf, type State, useStore } from "../state/store";
import { useStorage } from "../storage/state/status";

function configurationOf({ project, schemas }: State, root: Module): Configuration {
  const { unreadable, folder } = useStorage.getState();
  return { project, root, schemas, unreadable, missingDirs: folder?.missingDirs };
}

/** The checks and the evaluator are large, and the first paint needs neither. */
async function check(currentState: () => State): Promise<CheckResult> {
  const [{ checkConfiguration, diagnosticsInside }, { currentPreview }] = await Promise.all([
    import("../../checks/check-configuration"),
    import("../state/preview"),
  ]);
  const state = currentState();
  const { project, module } = state;
  const checked = configurationOf(state, checkedRootOf(state));
  const { preview } = currentPreview();
  const {
    diagnostics: all,
    byModule,
    unchecked,
  } = checkConfiguration({
    ...checked,
    preview: preview.root.dir === checked.root.dir ? preview : undefined,
  });
  const diagnostics = byModule.get(module) ?? [];
  const byBlock = new Map<BlockId, Diagnostic[]>();
  for (const diagnostic of diagnostics)
    if (diagnostic.blockId !== undefined) pushTo(byBlock, diagnostic.blockId, diagnostic);
  const byCall = new Map(callsIn(module).map((call) => [call.id, diagnosticsInside(project, call, all)]));
  return { module, checked, all, diagnostics, byBlock, byCall, unchecked, failure: undefined };
}

/** The diagnostics of a root module and all that it calls, as the document is now, for an export. */
export async function currentDiagnostics(dir: string): Promise<readonly Diagnostic[]> {
  const { project } = useStore.getState();
  const root = project.module(dir);
  const [{ checkConfiguration }] = await Promise.all([
    import("../../checks/check-configuration"),
    // The files can be exported without their schemas, and Problems says that those didn't load.
    ensureSchemas((schemas) => missingSchemasUnder(project, root, schemas)).catch(() => undefined),
  ]);
  return checkConfiguration(configurationOf({ ...useStore.getState(), project }, root)).diagnostics;
}

/** In a large configuration the checks wait a little, so that fast typing doesn't pay for them at every key. */
const MANY_BLOCKS = 500;
const LARGE_MODULE_DELAY_MS = 120;

let scheduled = false;

function afterPaint(action: () => void): void {
  const state = useStore.getState();
  const size = moduleTree(state.project, checkedRootOf(state)).reduce(
    (sum, { blocks }) => sum + blocks.length,
    0,
  );
  requestAnimationFrame(() => setTimeout(action, size > MANY_BLOCKS ? LARGE_MODULE_DELAY_MS : 0));
}

/** Checks once the edit is on screen, and once for a burst of edits. */
function scheduleCheck(): void {
  if (scheduled) return;
  scheduled = true;
  afterPaint(() => {
    const start = (): State => {
      scheduled = false;
      return useStore.getState();
    };
    if (useStore.getState().module.files.length === 0 && useStorage.getState().unreadable.length === 0)
      return useDiagnostics.setState({ ...NO_DIAGNOSTICS, module: start().module });
    check(start).then(
      (result) => useDiagnostics.setState(result),
      (error: unknown) =>
        useDiagnostics.setState({ ...NO_DIAGNOSTICS, module: start().module, failure: messageOf(error) }),
    );
  });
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
  scheduleCheck();
}
