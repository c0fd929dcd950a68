import clsx from "clsx";
import { lazy, type ReactNode, useEffect } from "react";
import { counted } from "../../terraform/wording";
import { usePendingMoves } from "../state/pending-moves";
import { useStore } from "../state/store";
import { Button } from "../ui/Button";
import { DialogBoundary } from "../ui/DialogBoundary";
import { TONE_ICONS, toneClass } from "../ui/tone";
import bar from "../ui/top-bar.module.css";
import styles from "./PendingMoves.module.css";
import { forgetLosses, setMovesDialogOpen, useMovesDialog } from "./review";

const PendingMovesDialog = lazy(async () => ({
  default: (await import("./PendingMovesDialog")).PendingMovesDialog,
}));

const close = (): void => setMovesDialogOpen(false);

/** Stands beside Save for as long as a rename waits for an answer. */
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
  const label = counted(moves.length, "pending move");
  return (
    <>
      {moves.length > 0 && (
        <Button
          variant="ghost"
          icon={TONE_ICONS.warning}
          className={clsx(styles.button, toneClass("warning"))}
          aria-label={label}
          title={label}
          onClick={() => setMovesDialogOpen(true)}
        >
          <span className={bar.wide}>{label}</span>
          <span className={bar.narrow}>{moves.length}</span>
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
