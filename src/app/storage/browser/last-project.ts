import { readPreference, writePreference } from "../../ui/preferences";

const KEY = "project";

/** The tab's own history entry comes first, so that each tab comes back to its own project after a reload. */
export function lastProject(): string | null {
  const own: unknown = history.state?.[KEY];
  return typeof own === "string" ? own : readPreference(KEY);
}

export function rememberProject(id: string): void {
  if (history.state?.[KEY] === id) return;
  history.replaceState({ [KEY]: id }, "");
  writePreference(KEY, id);
}
