import clsx from "clsx";
import { lazy, type ReactNode, useEffect } from "react";
import { counted } from "../../terraform/wording";
import { usePendingMoves } from "../state/pending-moves";
import { Button } from "../ui/Button";
import { DialogBoundary } from "../ui/DialogBoundary";
import { TONE_ICONS, toneClass } from "../ui/tone";
import styles from "./PendingMoves.module.css";
import { setMovesDialogOpen, useMovesDialog } from "./review";

const PendingMovesDialog = lazy(async () => ({
  default: (await import("./PendingMovesDialog")).PendingMovesDialog,
}));

const close = (): void => setMovesDialogOpen(false);

/** Stands beside Save for as long as a rename waits for an answer. */
export function PendingMovesButton(): ReactNode {
  const moves = usePendingMoves();
  const { isOpen, saved } = useMovesDialog();
  useEffect(() => {
    if (isOpen && !saved && moves.length === 0) close();
  }, [isOpen, saved, moves]);
  return (
    <>
      {moves.length > 0 && (
        <Button
          variant="ghost"
          icon={TONE_ICONS.warning}
          className={clsx(styles.button, toneClass("warning"))}
          onClick={() => setMovesDialogOpen(true)}
        >
          {counted(moves.length, "pending move")}
        </Button>
      )}
      {isOpen && (
        <DialogBoundary onClose={close}>
          <PendingMovesDialog moves={moves} saved={saved} onClose={close} />
        </DialogBoundary>
      )}
    </>
  );
}
