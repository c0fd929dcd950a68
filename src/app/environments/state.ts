/** Which environment is chosen, and what that gives the preview. */
import { create } from "zustand";
import type { Outcome } from "../../edit/operations/types";
import {
  DEFAULT_ENVIRONMENT,
  type EnvironmentChange,
  environmentsOf,
  type NamedEnvironment,
  saveEnvironment,
  storeAssumption,
} from "../../ide/environments/environments";
import { inputsIn } from "../../ide/environments/preview-inputs";
import { flushDrafts } from "../state/drafts";
import { run } from "../state/editing";
import { usePreviewSettings } from "../state/preview-settings";
import { rootDirOf, type State, useStore } from "../state/store";
import { useStorage } from "../storage/state/status";
import { readPreference, writePreference } from "../ui/preferences";

type Assumptions = ReadonlyMap<string, string>;

interface EnvironmentState {
  readonly root: string;
  readonly all: readonly NamedEnvironment[];
  readonly current: NamedEnvironment;
  /** The current environment's assumptions for sensitive inputs. They are never stored. */
  readonly secrets: Assumptions;
  readonly dialog: "new" | "edit" | undefined;
}

const NO_SECRETS: Assumptions = new Map();

export const useEnvironments = create<EnvironmentState>(() => ({
  root: "",
  all: [DEFAULT_ENVIRONMENT],
  current: DEFAULT_ENVIRONMENT,
  secrets: NO_SECRETS,
  dialog: undefined,
}));

/** By root module. The first name that exists is chosen, so that undoing a rename keeps the environment. */
const choices = new Map<string, readonly string[]>();
const secretsByEnvironment = new Map<string, Assumptions>();

const secretsKey = (root: string, name: string): string => JSON.stringify([root, name]);
const preferenceOf = (root: string): string => `environment:${useStorage.getState().id ?? ""}:${root}`;

function fingerprint(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => (part instanceof Map ? [...part] : part));
}

/** Changes nothing unless something differs, since new settings make every view read the preview again. */
function update(): void {
  const state = useStore.getState();
  const root = rootDirOf(state);
  const all = environmentsOf(state, root);
  const names = choices.get(root) ?? [readPreference(preferenceOf(root))];
  const [current = DEFAULT_ENVIRONMENT] = [
    ...names.flatMap((name) => all.find((each) => each.name === name) ?? []),
    ...all,
  ];
  const secrets = secretsByEnvironment.get(secretsKey(root, current.name)) ?? NO_SECRETS;
  const before = useEnvironments.getState();
  const next = { root, all, current, secrets };
  const settings = {
    ...inputsIn(state.project, root, current),
    assumptions: new Map([...current.assumptions, ...secrets]),
  };
  const { variables = [], workspace, assumptions = NO_SECRETS } = usePreviewSettings.getState();
  if (fingerprint(settings) !== fingerprint({ variables, workspace, assumptions }))
    usePreviewSettings.setState(settings);
  if (fingerprint({ ...before, ...next }) !== fingerprint(before)) useEnvironments.setState(next);
}

function choose(...names: readonly [string, ...string[]]): void {
  const { root } = useEnvironments.getState();
  choices.set(root, names);
  writePreference(preferenceOf(root), names[0]);
}

export function chooseEnvironment(name: string): void {
  flushDrafts();
  choose(name);
  update();
}

export function showEnvironmentDialog(dialog: EnvironmentState["dialog"]): void {
  useEnvironments.setState({ dialog });
}

/** Saves an environment and chooses it. */
export function changeEnvironment(change: EnvironmentChange): Outcome {
  const { root, current, secrets } = useEnvironments.getState();
  const outcome = run(saveEnvironment(root, change), { quiet: true });
  if (outcome.kind === "refusal") return outcome;
  secretsByEnvironment.set(secretsKey(root, change.name), change.previousName ? secrets : NO_SECRETS);
  choose(change.name, current.name);
  update();
  return outcome;
}

/** Assumes a value in the current environment, or with no `expression` stops doing so. */
export function assume(input: string, expression: string | undefined, isSensitive: boolean): Outcome {
  const { root, current, secrets } = useEnvironments.getState();
  const outcome = run(storeAssumption(root, current, input, isSensitive ? undefined : expression), {
    quiet: true,
  });
  if (outcome.kind === "refusal") return outcome;
  const kept = new Map(secrets);
  if (isSensitive && expression !== undefined) kept.set(input, expression);
  else kept.delete(input);
  secretsByEnvironment.set(secretsKey(root, current.name), kept);
  update();
  return outcome;
}

/** The block whose address an input's name starts with may have been renamed, or a rename undone. */
function followRenames({ project }: State, before: State): void {
  const { root } = useEnvironments.getState();
  const [now, then] = [project.module(root), before.project.module(root)];
  const renamed = (input: string): string => {
    const [address = ""] = /^(data\.)?[^.]+\.[^.]+/.exec(input) ?? [];
    const block = now.byId.get(then.byAddress.get(address)?.id ?? "");
    return block ? block.address + input.slice(address.length) : input;
  };
  for (const { name } of useEnvironments.getState().all) {
    const secrets = secretsByEnvironment.get(secretsKey(root, name));
    if (secrets)
      secretsByEnvironment.set(
        secretsKey(root, name),
        new Map([...secrets].map(([input, value]) => [renamed(input), value])),
      );
  }
}

/** An environment that is offered for a file gets another name when the file does, and stays chosen. */
function followRenamedOffer(state: State): void {
  const { root, all: before, current, secrets } = useEnvironments.getState();
  const all = environmentsOf(state, root);
  const [added, other] = all.filter(({ name }) => !before.some((each) => each.name === name));
  if (!added || other || current.isStored || all.some(({ name }) => name === current.name)) return;
  secretsByEnvironment.set(secretsKey(root, added.name), secrets);
  choose(added.name, current.name);
}

function mayDiffer(state: State, before: State): boolean {
  const root = rootDirOf(state);
  if (state.document.layouts !== before.document.layouts || root !== rootDirOf(before)) return true;
  if (state.project === before.project) return false;
  const [now, then] = [state.project.module(root), before.project.module(root)];
  return (
    state.project.files.size !== before.project.files.size ||
    now.variableFiles !== then.variableFiles ||
    now.nearbyVariableFiles !== then.nearbyVariableFiles
  );
}

/** Keeps the preview's settings on the chosen environment. Call it before anything else follows the store. */
export function followEnvironments(): void {
  useStore.subscribe((state, before) => {
    if (state.opening !== before.opening) {
      choices.clear();
      secretsByEnvironment.clear();
    } else {
      const mayRenameSecrets =
        secretsByEnvironment.size > 0 && state.module.outline !== before.module.outline;
      if (!mayRenameSecrets && !mayDiffer(state, before)) return;
      if (mayRenameSecrets) followRenames(state, before);
      followRenamedOffer(state);
    }
    update();
  });
  // The choice is remembered by project, and a project can get its id after it has been opened.
  useStorage.subscribe(({ id }, before) => id !== before.id && update());
}
