import type { ReactNode } from "react";
import { shallow } from "zustand/shallow";
import type { PendingMove } from "../../edit/operations/pending-moves";
import { useStore } from "../state/store";
import { saveAction } from "../storage/actions";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import type { Losses } from "./losses";
import { LossList, useLosses } from "./LossList";
import { PendingMoveList } from "./PendingMoveList";
import styles from "./PendingMoves.module.css";
import { forgetLosses } from "./review";

interface PendingMovesDialogProps {
  readonly moves: readonly PendingMove[];
  readonly saved: Losses | undefined;
  readonly onClose: () => void;
}

/** All that an apply would destroy by accident: the data that a save puts at risk, and the renames that wait for an answer. */
export function PendingMovesDialog({ moves, saved, onClose }: PendingMovesDialogProps): ReactNode {
  const found = useLosses(saved);
  const isEdited = useStore(({ document }) => saved !== undefined && !shallow(document.files, saved.files));
  if (!saved || !found)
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
  const footer = (
    <Button
      variant="primary"
      onClick={() => {
        if (isEdited) saveAction.run();
        else forgetLosses();
        onClose();
      }}
    >
      {isEdited ? "Save again" : "I understand"}
    </Button>
  );
  return (
    <Dialog
      size="md"
      title="Before you apply"
      description={
        found.losses.length > 0
          ? `Applying these files ${found.losses.every(({ change }) => change.uncertain) ? "may" : "would"} destroy data.`
          : "Save again to write this to the folder."
      }
      onClose={onClose}
      footer={footer}
    >
      {/* Takes the focus first, so that Enter answers nothing unread. */}
      <div className={styles.stack} role="group" aria-label="Warnings" tabIndex={0}>
        {found.losses.length === 0 && (
          <Banner tone="success">Nothing that holds data would be destroyed now.</Banner>
        )}
        <LossList {...found} withoutPending />
        {moves.length > 0 && <PendingMoveList moves={moves} />}
      </div>
    </Dialog>
  );
}
