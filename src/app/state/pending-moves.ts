import { useMemo } from "react";
import { type PendingMove, pendingMovesOf } from "../../edit/operations/pending-moves";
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
