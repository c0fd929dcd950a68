/** Which saved view of the architecture is shown. */
import { create } from "zustand";
import { arrange, type Change, type ViewTarget, viewNames } from "../../../diagram/services/arrange";
import { arrangementOf, DEFAULT_VIEW } from "../../../io/arrangement";
import { type Arrangement, type Layout, layoutOf } from "../../../io/document";
import { chooseEnvironment, useEnvironments } from "../../environments/state";
import { run } from "../../state/editing";
import { rootDirOf, type State, useStore } from "../../state/store";
import { useStorage } from "../../storage/state/status";
import { readPreference, writePreference } from "../../ui/preferences";

interface ChosenView {
  readonly name: string;
  /** Collapsed boxes that were opened, and hidden nodes that were shown, only to find something. It is not stored. */
  readonly revealed: ReadonlySet<string>;
}

const NOTHING: ReadonlySet<string> = new Set();

export const useChosenView = create<ChosenView>(() => ({ name: DEFAULT_VIEW, revealed: NOTHING }));

export function rootLayout(state: State = useStore.getState()): Layout {
  return layoutOf(state.document, rootDirOf(state));
}

export function chosenView(): ViewTarget {
  return { root: rootDirOf(useStore.getState()), name: useChosenView.getState().name };
}

export function storedArrangement(): Arrangement {
  return arrangementOf(rootLayout(), useChosenView.getState().name);
}

export function changeView(label: string, ...changes: readonly Change[]): void {
  run(arrange(chosenView(), label, ...changes));
}

function preference(): string {
  return `architecture-view:${useStorage.getState().id ?? ""}:${rootDirOf(useStore.getState())}`;
}

/** It also switches to the environment that the view was saved with. */
export function chooseView(name: string): void {
  if (name === useChosenView.getState().name) return;
  writePreference(preference(), name);
  useChosenView.setState({ name, revealed: NOTHING });
  const { environment } = storedArrangement();
  if (environment !== undefined && useEnvironments.getState().all.some((each) => each.name === environment))
    chooseEnvironment(environment);
}

export function setRevealed(ids: readonly string[], reveal: boolean): void {
  const before = [...useChosenView.getState().revealed];
  const revealed = new Set(reveal ? [...before, ...ids] : before.filter((id) => !ids.includes(id)));
  if (revealed.size !== before.length) useChosenView.setState({ revealed });
}

function restore(): void {
  const name = viewNames(rootLayout()).find((each) => each === readPreference(preference())) ?? DEFAULT_VIEW;
  useChosenView.setState({ name, revealed: NOTHING });
}

/** Goes to the view that a step, or its undo, made or changed, so that nothing changes out of sight. */
function follow(state: State, before: State): void {
  const [now, then] = [rootLayout(state), rootLayout(before)];
  if (now.views === then.views) return;
  const { name } = useChosenView.getState();
  const isViewStep = state.history !== before.history && state.document.files === before.document.files;
  const changed = viewNames(now).filter(
    (each) => isViewStep && now.views?.get(each) !== then.views?.get(each),
  );
  const stays = viewNames(now).includes(name) && (changed.length !== 1 || changed.includes(name));
  if (!stays) chooseView(changed[0] ?? DEFAULT_VIEW);
}

export function followViews(): () => void {
  restore();
  return useStore.subscribe((state, before) => {
    if (state.opening !== before.opening || rootDirOf(state) !== rootDirOf(before)) restore();
    else follow(state, before);
  });
}
