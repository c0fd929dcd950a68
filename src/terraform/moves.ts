import { memoize, pushTo } from "./cache";
import { blocksOfKind } from "./outline";
import type { Block, Module } from "./types";

/** The address at one end of a `moved` or `removed` block, if it has no instance key or child. */
function endOf(block: Block, end: "from" | "to"): string | undefined {
  const reference = block.references.find(({ path, role }) => role === "address" && path[0] === end);
  return reference?.span.end === reference?.expression.end ? reference?.address : undefined;
}

const movesIn = blocksOfKind("moved", "removed");

const movesByOrigin = memoize((module: Module) => {
  const byAddress = new Map<string, Block[]>();
  for (const block of movesIn(module)) {
    const from = endOf(block, "from");
    if (from !== undefined) pushTo(byAddress, from, block);
  }
  return byAddress;
});

/** The `moved` and `removed` blocks whose `from` is an address. While there is one, Terraform allows no block there. */
export function blocksLeaving(module: Module, address: string): readonly Block[] {
  return movesByOrigin(module).get(address) ?? [];
}

/** Whether the chain of moves that starts with `first` arrives at an address. */
export function leadsTo(module: Module, first: Block, address: string): boolean {
  const chain = new Set([first]);
  for (const move of chain) {
    const to = endOf(move, "to");
    if (to === address) return true;
    for (const next of to === undefined ? [] : blocksLeaving(module, to)) chain.add(next);
  }
  return false;
}

/** Whether Terraform keeps state under the block's address, so that a rename needs a `moved` block. */
export function hasState({ kind }: Block): boolean {
  return kind === "resource" || kind === "module";
}

/** Whether a `moved` block leads to an address itself. */
export function isMoveDestination(module: Module, address: string): boolean {
  return module.blocks.some(
    ({ kind, references }) =>
      kind === "moved" &&
      references.some(
        (each) => each.path[0] === "to" && each.address === address && each.span.end === each.expression.end,
      ),
  );
}
