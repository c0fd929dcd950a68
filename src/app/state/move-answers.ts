import { dismissMove, type PendingMove } from "../../edit/operations/pending-moves";
import { recordMove } from "../../edit/operations/record-move";
import type { Operation } from "../../edit/operations/types";
import { run } from "./editing";
import { openModule } from "./navigation";
import { useStore } from "./store";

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
