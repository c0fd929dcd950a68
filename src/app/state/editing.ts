import { record, redo as redoStep, type UndoStep, type Timeline, undo as undoStep } from "../../edit/history";
import { applyTransaction } from "../../edit/operations/apply";
import { setText } from "../../edit/operations/files";
import { trackRenames } from "../../edit/operations/pending-moves";
import { type Operation, type Outcome, refuse, type Transaction } from "../../edit/operations/types";
import { layoutOf } from "../../io/document";
import { dirOf } from "../../terraform/paths";
import { wasSaved } from "./documents";
import { flushDrafts, registerDraft } from "./drafts";
import { select, trailTo } from "./navigation";
import { notify, type NoticeOptions } from "../ui/notices";
import { afterNextEdit, isLargeModule, type State, useStore, withDocument } from "./store";

export interface RunOptions {
  /** Runs in a row with the same key are one step to undo. */
  readonly coalesce?: string | undefined;
  /** The caller shows a refusal itself. */
  readonly quiet?: boolean;
}

/** A pause this long in the code pane starts a new step to undo. */
const TYPING_PAUSE_MS = 1500;

let coalescing: { key: string; step: UndoStep | undefined } | undefined;
let lastTyped = 0;
/** Applies the operation that `runInTwoTasks` has worked out. */
let pending: (() => undefined) | undefined;

/** For a gesture that goes by the present drawing. */
export function finishPending(): void {
  pending?.();
}

/** The one way in which a gesture changes the document. */
export function run(operation: Operation, { coalesce, quiet }: RunOptions = {}): Outcome {
  finishPending();
  const state = useStore.getState();
  const outcome = allowed(state, operation(state));
  if (outcome.kind === "refusal") {
    if (!quiet) notify(outcome.reason, { tone: "warning", isOutdated: afterNextEdit() });
    return outcome;
  }
  commit(state, outcome, coalesce);
  if (outcome.select) select(outcome.select);
  if (outcome.notice) notify(outcome.notice, outcome.files.size > 0 ? undoOffer() : {});
  return outcome;
}

/**
 * In a large module, working out a drop and applying it each need a task of their own. Another edit, an undo, a save
 * or closing the tab applies it first, as they do a draft. `then` is called once it is applied or refused.
 */
export function runInTwoTasks(operation: Operation, then: () => void): void {
  finishPending();
  const before = useStore.getState();
  let outcome: Outcome | undefined;
  const workOut = (): Outcome => (outcome ??= operation(before));
  const finish = (): undefined => {
    unregister();
    clearTimeout(timer);
    pending = undefined;
    const { document, module, opening } = useStore.getState();
    if (opening === before.opening && module.dir === before.module.dir)
      run(document === before.document ? workOut : operation);
    then();
  };
  const unregister = registerDraft(finish);
  let timer = setTimeout(() => {
    timer = setTimeout(finish);
    workOut();
  });
  pending = finish;
  if (!isLargeModule(before)) finish();
}

/** Ends the step that keystrokes are being added to, as when a field loses focus. */
export function endCoalescing(): void {
  coalescing = undefined;
}

export function typeText(path: string, text: string): Outcome {
  if (Date.now() - lastTyped > TYPING_PAUSE_MS) endCoalescing();
  lastTyped = Date.now();
  return run(setText(path, text), { coalesce: `code ${path}` });
}

export function undo(): void {
  stepThroughHistory(undoStep, ({ history }) => history.past?.step);
}

export function redo(): void {
  stepThroughHistory(redoStep, ({ history }) => history.future?.step);
}

function allowed({ readOnlyDirs, readOnlyFiles }: State, outcome: Outcome): Outcome {
  const locked =
    outcome.kind === "transaction"
      ? [...outcome.files.keys()].find((path) => readOnlyDirs.has(dirOf(path)) || readOnlyFiles.has(path))
      : undefined;
  return locked === undefined
    ? outcome
    : refuse(`${locked} lies outside the folder and its git repository, so Groundplan doesn't change it.`);
}

function commit(state: State, change: Transaction, key: string | undefined): void {
  const { dir } = state.module;
  const top = state.history.past?.step;
  const merge = key !== undefined && coalescing?.key === key && coalescing.step === top;
  const edited = withDocument(state, applyTransaction(state.document, dir, change));
  const layout = layoutOf(edited.document, dir);
  const tracked = change.recordsMoves ? layout : trackRenames(layout, state.module, edited.module, wasSaved);
  const document =
    tracked === layout
      ? edited.document
      : applyTransaction(edited.document, dir, { files: new Map(), layout: tracked });
  const next = record(state, document, { label: change.label, dir }, merge);
  if (next.history === state.history) return;
  // A merge that cancels its step leaves an older one on top, which must not be joined.
  const cancelled = merge && next.history.past === state.history.past?.below;
  coalescing = key === undefined || cancelled ? undefined : { key, step: next.history.past?.step };
  useStore.setState({ ...edited, document: next.document, history: next.history });
}

/** For the toast of the change just made: Undo while that is the last change, and no toast once it is undone. */
export function undoOffer(): NoticeOptions {
  const step = useStore.getState().history.past?.step;
  const isOutdated = (): boolean => {
    let { past } = useStore.getState().history;
    while (past && past.step !== step) past = past.below;
    return past === undefined;
  };
  const isAvailable = (): boolean => useStore.getState().history.past?.step === step;
  return { action: { title: "Undo", run: undo, isAvailable }, isOutdated };
}

function stepThroughHistory(
  move: (timeline: Timeline) => Timeline | undefined,
  stepOf: (timeline: Timeline) => UndoStep | undefined,
): void {
  flushDrafts();
  endCoalescing();
  const state = useStore.getState();
  const next = move(state);
  const dir = stepOf(state)?.dir;
  if (!next || dir === undefined) return;
  // Go to the module where the step was made, so that nothing changes out of sight.
  const moved = dir === state.module.dir ? {} : { trail: trailTo(state, dir), targetFile: undefined };
  useStore.setState({ ...withDocument(state, next.document, dir), history: next.history, ...moved });
}
