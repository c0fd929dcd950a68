/** The page's one preview. It brings the evaluator with it, so the first paint must not import it. */
import { DATA_SOURCES } from "../../cloud/data-sources";
import { Preview } from "../../terraform/preview/preview";
import { followCalls } from "../../terraform/preview/read";
import type { ModuleInstance } from "../../terraform/preview/types";
import { type PreviewSettings, usePreviewSettings } from "./preview-settings";
import { rootDirOf, type State, useStore } from "./store";

/** A new object whenever anything in the preview may have changed, so it serves as a key for caches. */
export interface PreviewState {
  readonly preview: Preview;
  /** The instance of the open module that the breadcrumbs lead to, or the root. */
  readonly instance: ModuleInstance;
}

let last: { state: State; settings: PreviewSettings; result: PreviewState } | undefined;

const INPUTS = ["project", "schemas", "module", "trail", "opening"] as const;

/** The preview of the document as it is now. Updating it is cheap: values are worked out only when read. */
export function currentPreview(): PreviewState {
  const [state, settings] = [useStore.getState(), usePreviewSettings.getState()];
  const before = last;
  if (before?.settings === settings && INPUTS.every((name) => before.state[name] === state[name]))
    return before.result;
  const { project, schemas, trail, module } = state;
  const inputs = { ...settings, project, schemas, dir: rootDirOf(state), dataSources: DATA_SOURCES };
  const kept = before?.state.opening === state.opening ? before.result.preview : undefined;
  kept?.update(inputs);
  const preview = kept ?? new Preview(inputs);
  const followed = followCalls(preview.root, trail);
  // An edit, or its undo, can take away the call that led here. The module then stands on its own.
  const instance =
    followed?.dir === module.dir
      ? followed
      : new Preview({ project, schemas, dir: module.dir, dataSources: DATA_SOURCES }).root;
  last = { state, settings, result: { preview, instance } };
  return last.result;
}

/** Calls `listener` whenever `currentPreview` may give something new. */
export function subscribeToPreview(listener: () => void): () => void {
  const stops = [useStore.subscribe(listener), usePreviewSettings.subscribe(listener)];
  return () => stops.forEach((stop) => stop());
}
