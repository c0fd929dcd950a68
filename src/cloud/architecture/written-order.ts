import { memoize } from "../../terraform/cache";
import { baseName } from "../../terraform/paths";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { Module } from "../../terraform/types";
import type { Item } from "./model/items";

/** New resources go to the end of `main.tf`, so that file counts as the last. */
const positionsIn = memoize(({ files }: Module) => {
  const isMain = (path: string): number => Number(baseName(path).startsWith("main."));
  const blocks = files.toSorted((a, b) => isMain(a.path) - isMain(b.path)).flatMap((file) => file.blocks);
  return new Map(blocks.map(({ address }, index) => [address, index]));
});

/** The positions of the calls that lead to a block, and its own. */
function positionsOf({ call, context, dir }: ModuleInstance, address: string): number[] {
  const own = positionsIn(context.inputs.project.module(dir)).get(address) ?? 0;
  return call ? [...positionsOf(call.parent, call.address), own] : [own];
}

/** For each item, how many of them are written before it. */
export function writtenOrder(items: readonly Item[]): Map<Item, number> {
  const placed = items.map((item) => ({ item, at: positionsOf(item.module, item.block.address) }));
  placed.sort((a, b) => a.at.map((each, depth) => each - (b.at[depth] ?? 0)).find(Boolean) ?? 0);
  return new Map(placed.map(({ item }, index) => [item, index]));
}
