import { useMemo } from "react";
import {
  dismissMove,
  type PendingMove,
  pendingMovesOf,
  recordMove,
} from "../../edit/operations/pending-moves";
import type { Operation } from "../../edit/operations/types";
import { run } from "./editing";
import { openModule } from "./navigation";
import { useStore } from "./store";

/** The renames in the whole project that wait for an answer. */
export function usePendingMoves(): PendingMove[] {
  // Without any, the selector gives the same value on every keystroke, and nothing is drawn again.
  const document = useStore((state) =>
    [...state.document.layouts.values()].some(({ pendingMoves }) => pendingMoves?.size)
      ? state.document
      : undefined,
  );
  return useMemo(() => (document ? pendingMovesOf(useStore.getState()) : []), [document]);
}

/** The answers to a pending move, by their titles. Each opens the move's module, where its edit is made. */
export function answersTo(move: PendingMove): Record<string, () => void> {
  const answer = (operation: Operation) => (): void => {
    if (useStore.getState().module.dir !== move.dir) openModule(move.dir);
    run(operation);
  };
  return {
    ...(!move.isAddressReused && { "Add a moved block": answer(recordMove(move)) }),
    "Not needed": answer(dismissMove(move.from)),
  };
}
