import clsx from "clsx";
import { lazy, type ReactNode, useEffect } from "react";
import { counted } from "../../terraform/wording";
import { usePendingMoves } from "../state/pending-moves";
import { useStore } from "../state/store";
import { Button } from "../ui/Button";
import { DialogBoundary } from "../ui/DialogBoundary";
import { TONE_ICONS, toneClass } from "../ui/tone";
import styles from "./PendingMoves.module.css";
import { forgetLosses, setMovesDialogOpen, useMovesDialog } from "./review";

const PendingMovesDialog = lazy(async () => ({
  default: (await import("./PendingMovesDialog")).PendingMovesDialog,
}));

const close = (): void => setMovesDialogOpen(false);

/** Stands beside Save for as long as a rename waits for an answer, or a warning of lost data has not been read. */
export function PendingMovesButton(): ReactNode {
  const moves = usePendingMoves();
  const { isOpen, saved } = useMovesDialog();
  const isEmpty = moves.length === 0 && !saved;
  useEffect(
    () => useStore.subscribe(({ opening }, before) => opening !== before.opening && forgetLosses()),
    [],
  );
  useEffect(() => {
    if (isOpen && isEmpty) close();
  }, [isOpen, isEmpty]);
  if (isEmpty) return null;
  const tone = saved ? "danger" : "warning";
  return (
    <>
      <Button
        variant="ghost"
        icon={TONE_ICONS[tone]}
        className={clsx(styles.button, toneClass(tone))}
        onClick={() => setMovesDialogOpen(true)}
      >
        {moves.length > 0 ? counted(moves.length, "pending move") : "Data at risk"}
      </Button>
      {isOpen && (
        <DialogBoundary onClose={close}>
          <PendingMovesDialog moves={moves} saved={saved} onClose={close} />
        </DialogBoundary>
      )}
    </>
  );
}
