/** Keeps the comparison in step with the document, in the pauses between keystrokes. */
import { create } from "zustand";
import { type ArchitectureChanges, architectureChanges } from "../../cloud/changes/architecture";
import { newExposures } from "../../cloud/changes/exposures";
import type { Exposure } from "../../cloud/exposure/types";
import { messageOf } from "../../io/input-error";
import { useOverlay } from "../architecture/state/overlay";
import { useEnvironments } from "../environments/state";
import { stopComparing, useChanges } from "../state/changes";
import { currentPreview, subscribeToPreview } from "../state/preview";
import { usePreviewSettings } from "../state/preview-settings";
import { rootDirOf, useStore } from "../state/store";
import { Baseline, type Compared } from "./baselines";
import { blockChangesOf } from "./block-changes";
import { changedPart } from "./changed-part";

export interface Result extends Compared {
  readonly architecture: ArchitectureChanges;
  readonly exposures: readonly Exposure[];
}

interface ComparisonState {
  readonly result: Result | undefined;
  readonly failure: string | undefined;
  /** The result is of an earlier text. */
  readonly isBehind: boolean;
}

export const useComparison = create<ComparisonState>(() => ({
  result: undefined,
  failure: undefined,
  isBehind: false,
}));

/** A project whose comparison takes long waits for a longer pause. */
const PAUSE = { leastMs: 300, mostMs: 5000, perMsOfWork: 4 };

function draw(): void {
  const { result } = useComparison.getState();
  const { changedOnly } = useChanges.getState();
  if (!result) return useOverlay.setState({ overlay: undefined });
  const { architecture, marks: statuses } = result.architecture;
  const drawn = { architecture: changedOnly ? changedPart(architecture, statuses) : architecture, statuses };
  useOverlay.setState({ overlay: { apply: () => drawn } });
}

function show(result: Result | undefined, failure?: string): void {
  const { project, dir } = currentPreview().preview.inputs;
  useComparison.setState({ result, failure, isBehind: false });
  useChanges.setState({ blocks: result && blockChangesOf(result.comparison, project, dir) });
  const attributes = result?.attributes;
  if (usePreviewSettings.getState().attributes !== attributes) usePreviewSettings.setState({ attributes });
  draw();
}

/** Follows the document until the function that it returns is called. */
export function followChanges(): () => void {
  let baseline: Baseline | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let version = 0;
  let workMs = 0;
  let seen: readonly unknown[] = [];

  const compare = async (started: number, chosen: Baseline): Promise<void> => {
    const start = performance.now();
    try {
      const compared = await chosen.compare();
      if (started !== version) return;
      const code = compared.comparison.after ? undefined : currentPreview().preview.contents();
      const { comparison } = compared;
      show({
        ...compared,
        architecture: architectureChanges(comparison, code),
        exposures: newExposures(comparison, code),
      });
    } catch (error) {
      if (started === version) show(undefined, messageOf(error));
    }
    workMs = performance.now() - start;
  };

  const schedule = (): void => {
    const { source } = useChanges.getState();
    const started = ++version;
    clearTimeout(timer);
    if (!source) return;
    const isNew = baseline?.source !== source;
    if (isNew) show(undefined);
    const chosen = (baseline = isNew || !baseline ? new Baseline(source, schedule) : baseline);
    const isTyping = !isNew && document.activeElement?.closest("input, textarea, .monaco-editor");
    const pause = Math.min(PAUSE.mostMs, Math.max(PAUSE.leastMs, workMs * PAUSE.perMsOfWork));
    if (!useComparison.getState().isBehind) useComparison.setState({ isBehind: true });
    timer = setTimeout(() => void compare(started, chosen), isTyping ? pause : 0);
  };

  const scheduleIfChanged = (): void => {
    const state = useStore.getState();
    const { project, schemas, savedFiles } = state;
    const { variables, workspace, assumptions, files } = usePreviewSettings.getState();
    const root = rootDirOf(state);
    const now = [
      project,
      schemas,
      savedFiles,
      root,
      variables,
      workspace,
      assumptions,
      files,
      useEnvironments.getState().all,
    ];
    if (now.every((each, index) => each === seen[index])) return;
    seen = now;
    schedule();
  };

  const listening = new AbortController();
  window.addEventListener("focus", () => void baseline?.refresh(), listening);
  const stops = [
    // A plan or a state belongs to the project that it was loaded for.
    useStore.subscribe(({ opening }, before) => opening !== before.opening && stopComparing()),
    subscribeToPreview(scheduleIfChanged),
    useEnvironments.subscribe(({ current, root }, before) => {
      const { source } = useChanges.getState();
      const isOther = source?.kind === "environment" && source.name === current.name;
      // Choosing the environment that is compared with turns the comparison round.
      if (isOther && root === before.root && before.current.name !== current.name)
        useChanges.setState({ source: { kind: "environment", name: before.current.name } });
      scheduleIfChanged();
    }),
    useChanges.subscribe(({ source, changedOnly }, before) => {
      if (source !== before.source) schedule();
      else if (changedOnly !== before.changedOnly) draw();
    }),
  ];
  scheduleIfChanged();
  return () => {
    for (const stop of stops) stop();
    listening.abort();
    clearTimeout(timer);
    version++;
    show(undefined);
  };
}
