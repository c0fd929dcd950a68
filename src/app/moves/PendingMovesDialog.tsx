import type { ReactNode } from "react";
import type { PendingMove } from "../../edit/operations/pending-moves";
import { Dialog } from "../ui/Dialog";
import { PendingMoveList } from "./PendingMoveList";

interface PendingMovesDialogProps {
  readonly moves: readonly PendingMove[];
  readonly onClose: () => void;
}

export function PendingMovesDialog({ moves, onClose }: PendingMovesDialogProps): ReactNode {
  return (
    <Dialog
      size="md"
      title="Pending moves"
      description="Terraform knows each object by its address, and a rename changes that."
      onClose={onClose}
    >
      <PendingMoveList moves={moves} />
    </Dialog>
  );
}
