import type { ReactNode } from "react";
import { pendingMoveText } from "../../../edit/operations/pending-moves";
import type { Block } from "../../../terraform/types";
import { answersTo } from "../../state/move-answers";
import { usePendingMoves } from "../../state/pending-moves";
import { Note } from "../panel/Note";

export function MovedOffer({ block }: { readonly block: Block }): ReactNode {
  const move = usePendingMoves().find((each) => each.block.id === block.id);
  return (
    move && (
      <Note tone="warning" actions={answersTo(move)}>
        {pendingMoveText(move)}
      </Note>
    )
  );
}
