/** Keeps the repository and its problem counts up to date while the Repository view is shown. */
import { create } from "zustand";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import { type ProblemCount, problemCounts } from "../../checks/problem-counts";
import { moduleTree } from "../../terraform/module-tree";
import { sameItems } from "../../terraform/preview/equality";
import { foldersToCheck, type Repository, repositoryOf } from "../../terraform/repository/repository";
import type { Module, Project } from "../../terraform/types";
import { currentDiagnostics } from "../problems/checking";
import { useStore } from "../state/store";

const SLICE_MS = 8;
const PAUSE_AFTER_EDIT_MS = 400;
/** Each new count lays the picture out again. */
const REPORT_EVERY_MS = 1000;

interface RepositoryState {
  readonly repository: Repository | undefined;
  /** By folder. They are complete only when `unchecked` is 0. */
  readonly problems: ReadonlyMap<string, ProblemCount>;
  /** How many roots are still to be checked. */
  readonly unchecked: number;
  readonly failure: unknown;
  /** The user's choices. They last until another project is opened. */
  readonly collapsed: ReadonlyMap<string, boolean>;
  readonly selection: readonly string[];
}

export const useRepository = create<RepositoryState>(() => ({
  repository: undefined,
  problems: new Map(),
  unchecked: 0,
  failure: undefined,
  collapsed: new Map(),
  selection: [],
}));

interface Checked {
  /** The result holds while these are the same. */
  readonly modules: readonly Module[];
  readonly diagnostics: readonly Diagnostic[];
}

const checked = new Map<string, Checked>();
let shownOpening: number | undefined;

function pause(ms = 0): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Parsing a large tree takes seconds, so it is done in slices. */
async function readModules(project: Project, signal: AbortSignal): Promise<void> {
  let deadline = performance.now() + SLICE_MS;
  for (const dir of project.dirs()) {
    project.module(dir);
    if (performance.now() < deadline) continue;
    await pause();
    signal.throwIfAborted();
    deadline = performance.now() + SLICE_MS;
  }
}

async function countProblems(project: Project, repository: Repository, signal: AbortSignal): Promise<void> {
  const trees = new Map(
    foldersToCheck(repository).map((dir) => [dir, moduleTree(project, project.module(dir))]),
  );
  for (const dir of checked.keys()) if (!trees.has(dir)) checked.delete(dir);
  // An edit may be to a variable file of the open module, which leaves its tree as it was.
  const open = useStore.getState().module;
  const stale = [...trees].filter(
    ([dir, modules]) => modules.includes(open) || !sameItems(checked.get(dir)?.modules ?? [], modules),
  );
  const report = (unchecked: number): void => {
    const byRoot = [...checked].map(([dir, { diagnostics }]) => [dir, diagnostics] as const);
    const problems = problemCounts(project, byRoot);
    const isSame = JSON.stringify([...problems]) === JSON.stringify([...useRepository.getState().problems]);
    useRepository.setState(isSame ? { unchecked } : { problems, unchecked });
  };
  let due = 0;
  for (const [index, [dir, modules]] of stale.entries()) {
    if (performance.now() > due) {
      report(stale.length - index);
      due = performance.now() + REPORT_EVERY_MS;
    }
    const diagnostics = await currentDiagnostics(dir);
    signal.throwIfAborted();
    checked.set(dir, { modules, diagnostics });
  }
  report(0);
}

async function update(signal: AbortSignal, delay: number): Promise<void> {
  const { project, opening } = useStore.getState();
  if (opening !== shownOpening) {
    shownOpening = opening;
    checked.clear();
    useRepository.setState(useRepository.getInitialState());
  }
  try {
    await pause(delay);
    signal.throwIfAborted();
    await readModules(project, signal);
    const repository = repositoryOf(project);
    useRepository.setState({ repository, failure: undefined });
    await countProblems(project, repository, signal);
  } catch (failure) {
    if (!signal.aborted) useRepository.setState({ failure });
  }
}

/** Follows the document until the function that it returns is called. */
export function followProject(): () => void {
  let running = new AbortController();
  void update(running.signal, 0);
  const stop = useStore.subscribe(({ project }, before) => {
    if (project === before.project) return;
    running.abort();
    running = new AbortController();
    void update(running.signal, PAUSE_AFTER_EDIT_MS);
  });
  return () => {
    stop();
    running.abort();
    useRepository.setState({ failure: undefined });
  };
}
