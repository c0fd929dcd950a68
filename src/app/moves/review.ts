import { create } from "zustand";
import { pendingMovesOf, pendingMoveText } from "../../edit/operations/pending-moves";
import { counted } from "../../terraform/wording";
import { useStore } from "../state/store";
import { notify } from "../ui/notices";

export const useMovesDialog = create<{ readonly isOpen: boolean }>(() => ({ isOpen: false }));

export function setMovesDialogOpen(isOpen: boolean): void {
  useMovesDialog.setState({ isOpen });
}

/** For after a save, when the next step is likely to be `terraform apply`. */
export function warnOfPendingMoves(): void {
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
