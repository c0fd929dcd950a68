import { isSavedView, type SavedView } from "../../../diagram/view/saved-view";
import { useStorage } from "../../storage/state/status";
import { readPreference, writePreference } from "../../ui/preferences";

const PREFERENCE = "canvas-views";
/** The views of this many modules are kept, the most recently drawn first. */
const MAX_VIEWS = 12;
const MAX_CHARACTERS = 500_000;

/** One line of JSON for each, so that saving one view parses none of the others. */
function storedLines(): string[] {
  return readPreference(PREFERENCE)?.split("\n") ?? [];
}

function prefixOf(dir: string): string {
  return `${JSON.stringify([useStorage.getState().id, dir])} `;
}

/** The view that a module of the open project last had in this browser. */
export function readSavedView(dir: string): SavedView | undefined {
  const prefix = prefixOf(dir);
  const line = storedLines().find((each) => each.startsWith(prefix));
  try {
    const saved: unknown = JSON.parse(line?.slice(prefix.length) ?? "null");
    return isSavedView(saved) ? saved : undefined;
  } catch {
    // A damaged view is only a lost convenience.
    return undefined;
  }
}

export function writeSavedView(dir: string, view: SavedView): void {
  const prefix = prefixOf(dir);
  const lines = [
    prefix + JSON.stringify(view),
    ...storedLines().filter((line) => !line.startsWith(prefix)),
  ].slice(0, MAX_VIEWS);
  while (lines.length > 1 && lines.join("").length > MAX_CHARACTERS) lines.pop();
  writePreference(PREFERENCE, lines.join("\n"));
}
