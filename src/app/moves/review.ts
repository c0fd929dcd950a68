import { create } from "zustand";
import { pendingMovesOf, pendingMoveText } from "../../edit/operations/pending-moves";
import type { Document } from "../../io/document";
import { messageOf } from "../../io/input-error";
import { counted, listed } from "../../terraform/wording";
import { useStore } from "../state/store";
import { notify } from "../ui/notices";
import type { Losses } from "./losses";

interface MovesDialog {
  readonly isOpen: boolean;
  /** What earlier saves put at risk. It stays until the user has read it, or a later save ends it. */
  readonly saved: Losses | undefined;
}

export const useMovesDialog = create<MovesDialog>(() => ({ isOpen: false, saved: undefined }));

export function setMovesDialogOpen(isOpen: boolean): void {
  useMovesDialog.setState({ isOpen });
}

export function forgetLosses(): void {
  useMovesDialog.setState({ isOpen: false, saved: undefined });
}

let checking = Promise.resolve();

/**
 * For after a save, when the next step is likely to be `terraform apply`. `before` has the files from before, if
 * any were written. Saving destroys nothing, so nothing here takes the keyboard.
 */
export function warnAfterSave(before: Document["files"] | undefined): void {
  // In turn, since each save counts from where the warning of the last one did.
  checking = checking.then(() => checkSave(before));
}

async function checkSave(before: Document["files"] | undefined): Promise<void> {
  if (!before) return warnOfPendingMoves();
  const { opening } = useStore.getState();
  const since = useMovesDialog.getState().saved?.since ?? before;
  const found = await import("./losses")
    .then(({ findLosses }) => findLosses({ since }))
    .catch(warnOfNoForecast);
  if (useStore.getState().opening !== opening) return;
  if (found) useMovesDialog.setState({ saved: found.losses.length > 0 ? found : undefined });
  if (found?.unchecked.length)
    notify(
      `The change also reaches ${listed(found.unchecked)}, where it was not checked for what it would destroy.`,
      { tone: "warning" },
    );
  if (!found?.losses.length) warnOfPendingMoves();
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
