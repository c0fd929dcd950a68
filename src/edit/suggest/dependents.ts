import { memoize } from "../../terraform/cache";
import { edgesTo } from "../../terraform/graph/edges";
import type { Block, Module } from "../../terraform/types";

/** The addresses that depend on a block, at any distance, and its own. Referring to one makes a cycle. */
export const dependentsOf = memoize((module: Module) =>
  memoize((block: Block): ReadonlySet<string> => {
    const found = new Set([block.address]);
    for (const address of found) {
      for (const { from, reference } of edgesTo(module, address))
        if (reference.role !== "address") found.add(from.address);
    }
    return found;
  }),
);
