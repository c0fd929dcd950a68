import { memoize } from "../../terraform/cache";
import type { Document, Layout } from "../../io/document";
import { forget } from "../../edit/history";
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

export function setSavedFiles(savedFiles: Document["files"]): void {
  useStore.setState({ savedFiles });
}

export function setReadOnlyDirs(readOnlyDirs: ReadonlySet<string>): void {
  useStore.setState({ readOnlyDirs });
}

const savedProject = memoize((files: Document["files"]) => openProject(files));

/** Whether Terraform may know an address of the open module, so that a rename should leave a `moved` block. */
export function wasSaved(address: string): boolean {
  const { savedFiles, module } = useStore.getState();
  return savedProject(savedFiles).module(module.dir).byAddress.has(address);
}
