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

export const useMovesDialog = create<{ readonly isOpen: boolean; readonly saved?: SavedLosses | undefined }>(
  () => ({ isOpen: false }),
);

export function setMovesDialogOpen(isOpen: boolean, saved?: SavedLosses): void {
  useMovesDialog.setState({ isOpen, saved });
}

/**
 * For after a save, when the next step is likely to be `terraform apply`. `since` has the files from before, if
 * they were written. Only a sure loss of data interrupts the user.
 */
export async function warnAfterSave(
  since: Document["files"] | undefined,
  saveAgain: () => void,
): Promise<void> {
  const { document, opening } = useStore.getState();
  const found =
    since && (await import("./losses").then(({ findLosses }) => findLosses(since)).catch(warnOfNoForecast));
  const [first] = found?.losses ?? [];
  if (useStore.getState().opening !== opening) return;
  if (!found || !first) return warnOfPendingMoves();
  const review = (): void => setMovesDialogOpen(true, { ...found, files: document.files, saveAgain });
  const isSure = found.losses.some(({ change }) => !change.uncertain);
  // A dialog must not take the keyboard from someone who has gone on typing.
  if (isSure && useStore.getState().document.files === document.files) return review();
  notify(
    `Applying the saved files ${isSure ? "would" : "may"} destroy ${listed(found.losses.map(({ change }) => change.address))}, with the data there.`,
    {
      tone: "warning",
      action: { title: "Review", run: review },
    },
  );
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
