import { memoize } from "../../terraform/cache";
import type { Document, Layout } from "../../io/document";
import { forget, NO_HISTORY, record, type UndoStep } from "../../edit/history";
import { withChanges } from "../../edit/operations/apply";
import { openProject } from "../../terraform/project";
import { initialState, useStore, withDocument } from "./store";

export interface OpenOptions {
  readonly dir?: string | undefined;
  readonly readOnlyDirs?: ReadonlySet<string> | undefined;
}

/** Replaces the open project. Its history starts empty. */
export function openDocument(
  document: Document,
  { dir = "", readOnlyDirs = new Set() }: OpenOptions = {},
): void {
  useStore.setState(({ opening }) => ({
    ...initialState(document, dir),
    readOnlyDirs,
    opening: opening + 1,
  }));
}

export interface OutsideChanges {
  /** `null` deletes. */
  readonly files?: ReadonlyMap<string, string | null>;
  readonly layouts?: ReadonlyMap<string, Layout | null>;
}

/** Takes in what changed on disk. It is not a step to undo, and undo never reaches past it. */
export function applyOutsideChanges({ files = new Map(), layouts = new Map() }: OutsideChanges): void {
  const state = useStore.getState();
  const { document } = state;
  const changed = new Map([...files].filter(([path, text]) => text !== (document.files.get(path) ?? null)));
  if (changed.size === 0 && layouts.size === 0) return;
  const next: Document = {
    files: changed.size === 0 ? document.files : withChanges(document.files, changed),
    layouts: layouts.size === 0 ? document.layouts : withChanges(document.layouts, layouts),
  };
  useStore.setState({
    ...withDocument(state, next),
    history: forget(state.history, new Set(changed.keys()), new Set(layouts.keys())),
  });
}

/**
 * Takes in a choice between versions of files. It is a step to undo even if no text changes, as when the user keeps
 * their own version. `onRecorded` gets the step before any subscriber sees it.
 */
export function recordFileChoice(
  label: string,
  files: ReadonlyMap<string, string | null>,
  onRecorded: (step: UndoStep) => void,
): void {
  const state = useStore.getState();
  const about = { label, dir: state.module.dir };
  const next = { ...state.document, files: withChanges(state.document.files, files) };
  const recorded = record({ document: state.document, history: NO_HISTORY }, next, about).history.past?.step;
  const patches = new Map(recorded?.patches);
  for (const [path, text] of files) {
    const unchanged = text === null ? null : "";
    if (!patches.has(path)) patches.set(path, { start: 0, before: unchanged, after: unchanged });
  }
  const step = { ...about, patches, layouts: [] };
  onRecorded(step);
  useStore.setState({
    ...withDocument(state, next),
    history: { past: { step, below: state.history.past }, future: undefined },
  });
}

export function setSavedFiles(savedFiles: Document["files"]): void {
  useStore.setState({ savedFiles });
}

export function setReadOnlyPaths(dirs: readonly string[], files: readonly string[]): void {
  const { readOnlyDirs, readOnlyFiles } = useStore.getState();
  if ([...readOnlyDirs, ...readOnlyFiles].join("\0") === [...dirs, ...files].join("\0")) return;
  useStore.setState({ readOnlyDirs: new Set(dirs), readOnlyFiles: new Set(files) });
}

/** An earlier version of the project. Most of its text is the open one's, which need not be parsed again. */
export const earlierProject = memoize((files: Document["files"]) =>
  openProject(files, useStore.getState().project),
);

/** Whether Terraform may know an address of the open module, so that a rename should leave a `moved` block. */
export function wasSaved(address: string): boolean {
  const { savedFiles, module } = useStore.getState();
  return earlierProject(savedFiles).module(module.dir).byAddress.has(address);
}
