import type { ReactNode } from "react";
import { type PendingMove, pendingMoveText } from "../../edit/operations/pending-moves";
import { answersTo } from "../state/move-answers";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import styles from "./PendingMoves.module.css";

export function PendingMoveList({ moves }: { readonly moves: readonly PendingMove[] }): ReactNode {
  return (
    <ul aria-label="Renames" className={styles.list}>
      {moves.map((move) => (
        <li key={`${move.dir} ${move.from}`}>
          <Banner tone="warning">
            <p>
              {move.dir !== "" && `In ${move.dir}: `}
              {pendingMoveText(move)}
            </p>
            <div className={styles.answers}>
              {Object.entries(answersTo(move)).map(([title, answer]) => (
                <Button key={title} size="sm" onClick={answer}>
                  {title}
                </Button>
              ))}
            </div>
          </Banner>
        </li>
      ))}
    </ul>
  );
}
