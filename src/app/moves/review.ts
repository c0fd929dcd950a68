import { create } from "zustand";
import { pendingMovesOf, pendingMoveText } from "../../edit/operations/pending-moves";
import type { Document } from "../../io/document";
import { messageOf } from "../../io/input-error";
import { counted, listed } from "../../terraform/wording";
import { useStore } from "../state/store";
import { notify } from "../ui/notices";
import type { Losses } from "./losses";

export interface SavedLosses extends Losses {
  /** The files as they were saved. */
  readonly files: Document["files"];
  readonly saveAgain: () => void;
}

interface MovesDialog {
  readonly isOpen: boolean;
  /** What earlier saves put at risk. It stays until the user has read it, or a later save ends it. */
  readonly saved: SavedLosses | undefined;
}

export const useMovesDialog = create<MovesDialog>(() => ({ isOpen: false, saved: undefined }));

export function setMovesDialogOpen(isOpen: boolean): void {
  useMovesDialog.setState({ isOpen });
}

export function forgetLosses(): void {
  useMovesDialog.setState({ isOpen: false, saved: undefined });
}

/**
 * For after a save, when the next step is likely to be `terraform apply`. `before` has the files from before, if
 * any were written. Saving destroys nothing, so nothing here takes the keyboard.
 */
export async function warnAfterSave(
  before: Document["files"] | undefined,
  saveAgain: () => void,
): Promise<void> {
  if (!before) return warnOfPendingMoves();
  const { document, opening } = useStore.getState();
  const known = useMovesDialog.getState().saved;
  const found = await import("./losses")
    .then(({ findLosses }) => findLosses(known?.since ?? before))
    .catch(warnOfNoForecast);
  if (useStore.getState().opening !== opening) return;
  const saved = found?.losses.length ? { ...found, files: document.files, saveAgain } : undefined;
  if (found) useMovesDialog.setState({ saved });
  const said = new Set(known?.losses.map(({ change }) => change.address));
  const fresh = saved?.losses.filter(({ change }) => !said.has(change.address)) ?? [];
  const [first, other] = fresh;
  if (!first) return warnOfPendingMoves();
  const verb = fresh.every(({ change }) => change.uncertain) ? "may" : "would";
  const what = `${listed(fresh.map(({ change }) => change.address))}, which ${other ? "hold data" : `holds ${first.holds}`}`;
  notify(`Saved. Applying this ${verb} destroy ${what}.`, {
    tone: "warning",
    action: { title: "Review", run: () => setMovesDialogOpen(true) },
    isOutdated: () => useMovesDialog.getState().saved === undefined,
  });
}

function warnOfNoForecast(error: unknown): undefined {
  notify(`The files are saved, but were not checked for what they would destroy. ${messageOf(error)}`, {
    tone: "warning",
  });
}

function warnOfPendingMoves(): void {
  const [first, ...others] = pendingMovesOf(useStore.getState());
  if (!first) return;
  const more = others.length > 0 ? ` The same goes for ${counted(others.length, "other rename")}.` : "";
  notify(pendingMoveText(first) + more, {
    tone: "warning",
    action: { title: "Review", run: () => setMovesDialogOpen(true) },
    isOutdated: () =>
      !pendingMovesOf(useStore.getState()).some((move) => pendingMoveText(move) === pendingMoveText(first)),
  });
}
