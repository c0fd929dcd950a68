// Apart from `pending-moves.ts`, which every edit needs, so that the page can load renaming later.
import { sequence } from "./apply";
import { dismissMove, nameIn, type PendingMove } from "./pending-moves";
import { rename } from "./rename";
import type { Operation } from "./types";

/** Makes the rename over again with a `moved` block, so that older moves are chained to it. */
export function recordMove({ from, block }: Pick<PendingMove, "from" | "block">): Operation {
  const renameAgain = sequence(
    `Record the move of ${from}`,
    rename(block.id, nameIn(from)),
    rename(from, block.name, { moved: true }),
    dismissMove(from),
  );
  // The first rename has said all there is to say about other files.
  return (context) => {
    const outcome = renameAgain(context);
    return outcome.kind === "refusal" ? outcome : { ...outcome, notice: undefined };
  };
}
