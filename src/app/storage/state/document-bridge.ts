/** Puts stored files, `groundplan.json` among them, into the app's document. */
import type { Layout } from "../../../io/document";
import { documentFrom, isLayoutPath, layoutFrom, type Texts } from "../../../io/stored-files";
import { dirOf } from "../../../terraform/paths";
import { openProject } from "../../../terraform/project";
import { applyOutsideChanges, openDocument } from "../../state/documents";
import { rootDirOf, useStore } from "../../state/store";
import { restoreView, useView } from "../../state/views";
import { readPreference, writePreference } from "../../ui/preferences";
import { showDialog } from "./dialogs";

/** Opens the files, and calls back after each change to them. Returns the function that stops that. */
export function openStored(id: string, stored: Texts, onChange: () => void): () => void {
  const document = documentFrom(stored);
  const dirs = openProject(document.files).dirs();
  const remembered = readPreference(`module:${id}`);
  const known = [remembered, ""].find((dir) => dir !== null && dirs.includes(dir));
  restoreView(id);
  openDocument(document, { dir: known ?? dirs[0] });
  // With no module at the top, which one is meant is for the user to say.
  if (known === undefined && dirs.length > 1 && useView.getState().view !== "repository")
    showDialog({ kind: "modules" });

  return useStore.subscribe((state, before) => {
    if (state.document !== before.document) onChange();
    // Choosing the module that is already open is a choice too, and it starts a new trail.
    if (state.trail !== before.trail) writePreference(`module:${id}`, rootDirOf(state));
  });
}

/** `null` deletes a file. */
export function applyStored(changes: ReadonlyMap<string, string | null>): void {
  const files = new Map<string, string | null>();
  const layouts = new Map<string, Layout>();
  for (const [path, text] of changes) {
    if (isLayoutPath(path)) layouts.set(dirOf(path), layoutFrom(text));
    else files.set(path, text);
  }
  applyOutsideChanges({ files, layouts });
}
