import { type ReactNode, useMemo } from "react";
import { pendingMovesOf } from "../../edit/operations/pending-moves";
import { addMoves } from "../../edit/refactor/moves";
import { preventingMoves } from "../../terraform/changes/preventing-moves";
import type { Comparison } from "../../terraform/changes/types";
import { counted } from "../../terraform/wording";
import { run } from "../state/editing";
import { useStore } from "../state/store";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import styles from "./PendingMoves.module.css";

const MAX_LISTED = 6;

interface MoveOffersProps {
  readonly comparison: Comparison;
  /** Leaves out the renames that a list of pending moves beside it has. */
  readonly withoutPending?: boolean;
}

/** Offers the `moved` blocks that would keep objects from being destroyed. */
export function MoveOffers({ comparison, withoutPending }: MoveOffersProps): ReactNode {
  const moves = useMemo(() => {
    const pending = withoutPending ? pendingMovesOf(useStore.getState()) : [];
    return preventingMoves(comparison).filter(
      (move) => !pending.some(({ dir, from }) => dir === move.dir && from === move.from),
    );
  }, [comparison, withoutPending]);
  const isCurrent = useStore(
    ({ project }) => comparison.after?.modules[0]?.context.inputs.project.files === project.files,
  );
  if (moves.length === 0) return null;
  const saved = moves.flatMap(({ prevents }) => prevents).length;
  const add = (
    <Button size="sm" disabled={!isCurrent} onClick={() => run(addMoves(moves))}>
      {moves.length === 1 ? "Add a moved block" : `Add ${moves.length} moved blocks`}
    </Button>
  );
  return (
    <Banner tone="warning" actions={add}>
      <p>
        {saved === 1 ? "This object seems" : `${counted(saved, "object")} seem`} only to have a new address.
        Terraform keeps an object whose move is recorded.
      </p>
      <ul aria-label="Moves" className={styles.moves}>
        {moves.slice(0, MAX_LISTED).map(({ dir, from, to }) => (
          <li key={`${dir} ${from}`}>
            {from} → {to}
          </li>
        ))}
        {moves.length > MAX_LISTED && <li>and {moves.length - MAX_LISTED} more</li>}
      </ul>
    </Banner>
  );
}
