/** Keeps the architecture of the root module up to date, without joining the path of a keystroke. */
import { create } from "zustand";
import { architectureOf } from "../../../cloud/architecture/architecture";
import type { Model } from "../../../diagram/services/sources";
import { MAX_INSTANCES, sizeOfExpansion } from "../../../terraform/preview/expansion";
import type { ModuleInstance } from "../../../terraform/preview/types";
import { missingSchemasUnder } from "../../../terraform/providers/lookup";
import { currentPreview, type PreviewState, subscribeToPreview } from "../../state/preview";
import { useSchemaStatus } from "../../state/schemas";
import { rootDirOf, type State, useStore } from "../../state/store";

const SLICE_MS = 8;
/** Typing must pause for this long, and for longer the more the last update cost. */
const PAUSE = { leastMs: 120, mostMs: 1000, perMsOfWork: 3 };

interface ModelState {
  /** It is behind the document for a moment after each edit. A root that has just been opened has none yet. */
  readonly model: Model | undefined;
  /** Which root of which project it is of. */
  readonly subject: string;
  readonly failure: unknown;
}

export const useModel = create<ModelState>(() => ({ model: undefined, subject: "", failure: undefined }));

let timer: ReturnType<typeof setTimeout> | undefined;
let read: PreviewState | undefined;
let lastWorkMs = 0;

function subjectOf(state: State): string {
  return `${state.opening} ${rootDirOf(state)}`;
}

/** Evaluates block by block. The preview keeps the results, so the work can be dropped and begun again at no cost. */
function* evaluate(root: ModuleInstance): Generator<void> {
  const modules = [root];
  let room = MAX_INSTANCES;
  for (const module of modules) {
    for (const address of module.context.addressesIn(module.dir)) {
      room -= sizeOfExpansion(module.expansionOf(address));
      if (room < 0) return;
      if (address.startsWith("module.")) modules.push(...module.modulesOf(address));
      else module.instancesOf(address);
      yield;
    }
  }
}

/** The model of the document as it is now, worked out at once if it has to be. Gestures use this. */
export function currentModel(): Model {
  clearTimeout(timer);
  const start = performance.now();
  const contents = currentPreview().preview.contents();
  const { model: before, subject: was } = useModel.getState();
  const subject = subjectOf(useStore.getState());
  if (before?.contents === contents && subject === was) return before;
  const model = { contents, architecture: architectureOf(contents) };
  // The picture is laid out by a subscriber, so that counts too.
  useModel.setState({ model, subject, failure: undefined });
  lastWorkMs = performance.now() - start;
  return model;
}

function work(steps: Generator<void>): void {
  try {
    const deadline = performance.now() + SLICE_MS;
    while (!steps.next().done)
      if (performance.now() > deadline) return void (timer = setTimeout(() => work(steps)));
    currentModel();
  } catch (failure) {
    useModel.setState({ failure });
  }
}

/** The schemas say which values are sensitive, and what the defaults are. */
function isWaitingForSchemas(): boolean {
  const state = useStore.getState();
  const root = state.project.module(rootDirOf(state));
  const failed = useSchemaStatus.getState().failure !== undefined;
  return !failed && missingSchemasUnder(state.project, root, state.schemas).length > 0;
}

function schedule(): void {
  read = currentPreview();
  clearTimeout(timer);
  const subject = subjectOf(useStore.getState());
  if (subject !== useModel.getState().subject)
    useModel.setState({ model: undefined, subject, failure: undefined });
  const isTyping =
    useModel.getState().model && document.activeElement?.closest("input, textarea, .monaco-editor");
  const pause = Math.min(PAUSE.mostMs, Math.max(PAUSE.leastMs, lastWorkMs * PAUSE.perMsOfWork));
  timer = setTimeout(
    () => isWaitingForSchemas() || work(evaluate(currentPreview().preview.root)),
    isTyping ? pause : 0,
  );
}

/** Follows the document until the function that it returns is called. */
export function followDocument(): () => void {
  const stops = [
    subscribeToPreview(() => read !== currentPreview() && schedule()),
    useSchemaStatus.subscribe(({ failure }, before) => failure !== before.failure && schedule()),
  ];
  schedule();
  return () => {
    for (const stop of stops) stop();
    clearTimeout(timer);
    useModel.setState(useModel.getInitialState());
  };
}
