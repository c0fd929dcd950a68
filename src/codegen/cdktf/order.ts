import { layersOf } from "../../terraform/overrides";
import type { Block, BlockKind, Module } from "../../terraform/types";

/** Where references leave the order open, these kinds come before and after all others. */
const FIRST: readonly BlockKind[] = ["variable", "provider"];
const LAST: readonly BlockKind[] = ["moved", "import", "removed", "check", "output"];

function rank({ kind }: Block): number {
  return FIRST.includes(kind) ? FIRST.indexOf(kind) - FIRST.length : LAST.indexOf(kind) + 1;
}

function dependenciesOf(module: Module, block: Block): Block[] {
  return layersOf(module, block)
    .flatMap((layer) => layer.references)
    .flatMap(({ role, address }) => (role === "address" ? [] : (module.byAddress.get(address) ?? [])));
}

/** Each block after those that it refers to, and otherwise as in the files. A cycle is cut where it closes. */
export function inDependencyOrder(module: Module, blocks: readonly Block[]): Block[] {
  const waiting = new Set(blocks);
  const ordered: Block[] = [];
  const path: { block: Block; dependencies: Block[] }[] = [];
  const enter = (block: Block): void => {
    if (waiting.delete(block)) path.push({ block, dependencies: dependenciesOf(module, block).reverse() });
  };
  for (const start of blocks.toSorted((a, b) => rank(a) - rank(b))) {
    enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.dependencies.pop();
      if (next) enter(next);
      else ordered.push(top.block);
      if (!next) path.pop();
    }
  }
  return ordered;
}
