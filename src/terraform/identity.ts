import { pushTo } from "./cache";
import type { Block, BlockId } from "./types";

let lastId = 0;

export function newBlockId(): BlockId {
  return `#${++lastId}`;
}

/** The blocks whose text an edit changed or removed. Each passes its id to at most one new block. */
export class Predecessors {
  private readonly taken = new Set<Block>();
  private readonly byAddress = new Map<string, Block[]>();
  private readonly byFile = new Map<string, Block[]>();

  constructor(blocks: readonly Block[]) {
    // Reversed, so that the first in file order is the cheapest to take.
    for (const block of blocks.toReversed()) {
      pushTo(this.byAddress, block.address, block);
      pushTo(this.byFile, block.file, block);
    }
  }

  /** For an edit inside a block, or a move to another file. */
  takeByAddress(address: string): Block | undefined {
    return this.take(this.byAddress.get(address), () => true);
  }

  /** For a rename, or a header that is being typed. */
  takeNextInFile(file: string, fits: (block: Block) => boolean): Block | undefined {
    return this.take(this.byFile.get(file), fits);
  }

  private take(queue: Block[] = [], fits: (block: Block) => boolean): Block | undefined {
    for (let block = queue.at(-1); block; block = queue.at(-1)) {
      if (this.taken.has(block)) {
        queue.pop();
        continue;
      }
      if (!fits(block)) return undefined;
      this.taken.add(block);
      return block;
    }
    return undefined;
  }
}
