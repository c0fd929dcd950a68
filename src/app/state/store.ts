import { create } from "zustand";
import type { Path, Span } from "../../hcl/ast";
import { type Document, documentOf } from "../../io/document";
import { type History, NO_HISTORY } from "../../edit/history";
import type { EditContext } from "../../edit/operations/types";
import { openProject } from "../../terraform/project";
import type { Block, BlockId } from "../../terraform/types";
import { NO_SCHEMAS } from "../../schema/store";

type View = "canvas" | "inspector" | "code" | "problems" | "palette";

/** A request that the views bring something into sight. Each request is a new object. */
export interface Reveal {
  readonly blockId?: BlockId | undefined;
  /** A field of the block, or of `file` if that is a `.tfvars` file. */
  readonly path?: Path | undefined;
  readonly file: string;
  /** Counts from the start of the file. */
  readonly span: Span;
  /** The view that asked, and so need not follow. */
  readonly origin?: View | undefined;
  /** The view that should open and take the keyboard. The others only scroll. */
  readonly focus?: View | undefined;
}

/** A module above the open one, and the call in it that was followed. */
export interface Crumb {
  readonly dir: string;
  readonly call: string;
  /** Which instance of the call, if it repeats. Without a key it is the first. */
  readonly key?: string | number | undefined;
}

/** The state is itself an operation's context. */
export interface State extends EditContext {
  readonly history: History;
  /** Counts up each time a project is opened, so that views can start afresh. */
  readonly opening: number;
  readonly trail: readonly Crumb[];
  /** Ids of blocks in the open module. */
  readonly selection: readonly BlockId[];
  readonly revealed: Reveal | undefined;
  /** The files as Terraform may have seen them: on disk, or as they were when the project was opened. */
  readonly savedFiles: Document["files"];
  /** Module folders that may be shown but not changed. */
  readonly readOnlyDirs: ReadonlySet<string>;
  /** Symbolic links to files that may be shown but not changed. */
  readonly readOnlyFiles: ReadonlySet<string>;
}

export function initialState(document: Document, dir: string): Omit<State, "schemas" | "opening"> {
  const project = openProject(document.files);
  return {
    document,
    project,
    module: project.module(dir),
    targetFile: undefined,
    history: NO_HISTORY,
    trail: [],
    selection: [],
    revealed: undefined,
    savedFiles: document.files,
    readOnlyDirs: new Set(),
    readOnlyFiles: new Set(),
  };
}

export const useStore = create<State>(() => ({
  ...initialState(documentOf({}), ""),
  schemas: NO_SCHEMAS,
  opening: 0,
}));

/** The state that follows from a new document. The selection keeps the blocks that are still there. */
export function withDocument(
  state: State,
  document: Document,
  dir = state.module.dir,
): Pick<State, "document" | "project" | "module" | "selection"> {
  const project = openProject(document.files, state.project);
  const module = project.module(dir);
  const kept = state.selection.filter((id) => module.byId.has(id));
  return {
    document,
    project,
    module,
    selection: kept.length === state.selection.length ? state.selection : kept,
  };
}

export function selectedBlocks(
  { module, selection }: Pick<State, "module" | "selection"> = useStore.getState(),
): Block[] {
  return selection.flatMap((id) => module.byId.get(id) ?? []);
}

/** Past this size, the views spread what they do over several tasks. */
export function isLargeModule({ module }: Pick<State, "module">): boolean {
  return module.blocks.length > 500;
}

export function isReadOnly({ module, readOnlyDirs }: Pick<State, "module" | "readOnlyDirs">): boolean {
  return module.readOnly || readOnlyDirs.has(module.dir);
}

/** The module in which Terraform would be run: the one that the open module was reached from. */
export function rootDirOf({ trail, module }: State): string {
  return trail[0]?.dir ?? module.dir;
}

/** Returns a test of whether the files have changed since now, for a toast that is about them as they are. */
export function afterNextEdit(): () => boolean {
  const { files } = useStore.getState().document;
  return () => useStore.getState().document.files !== files;
}
