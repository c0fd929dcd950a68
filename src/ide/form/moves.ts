import { sequence } from "../../edit/operations/apply";
import { hasState, rename } from "../../edit/operations/rename";
import type { Operation } from "../../edit/operations/types";
import { addressOf } from "../../terraform/declarations";
import type { Block, Module } from "../../terraform/types";

/** Whether the state that Terraform holds under a block's earlier name would be left behind. */
export function needsMove(module: Module, block: Block, earlierName: string): boolean {
  const earlier = addressOf(block.kind, block.type, earlierName);
  const isRecorded = (other: Block): boolean =>
    other.kind === "moved" &&
    other.references.some(({ address, path }) => path[0] === "from" && address === earlier);
  return hasState(block) && !module.byAddress.has(earlier) && !module.blocks.some(isRecorded);
}

/** Makes the rename over again with a `moved` block, so that older moves are chained to it. */
export function recordMove(block: Block, earlierName: string): Operation {
  const earlier = addressOf(block.kind, block.type, earlierName);
  return sequence(
    `Record the move of ${earlier}`,
    rename(block.id, earlierName),
    rename(earlier, block.name, { moved: true }),
  );
}
