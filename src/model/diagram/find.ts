import { isMergedOverride } from "../edges";
import type { Block, Module } from "../types";

function rankOf(block: Block, query: string, words: readonly string[]): number | undefined {
  const [address, name] = [block.address.toLowerCase(), block.name.toLowerCase()];
  const lower = query.toLowerCase();
  const tests = [
    () => block.address === query,
    () => address === lower,
    () => name === lower,
    () => address.startsWith(lower),
    () => name.startsWith(lower),
    () => words.every((word) => address.includes(word)),
    () => words.every((word) => `${address} ${block.file.toLowerCase()}`.includes(word)),
    () => block.kind !== "local" && words.every((word) => block.segment.text.toLowerCase().includes(word)),
  ];
  const rank = tests.findIndex((test) => test());
  return rank < 0 ? undefined : rank;
}

/** The blocks that match, by address or name first, then by file or by anything in their text. An exact address is first. */
export function findBlocks(module: Module, text: string): Block[] {
  const query = text.trim();
  const words = query.toLowerCase().split(/\s+/);
  return module.blocks
    .filter((block) => !isMergedOverride(module, block))
    .flatMap((block) => {
      const rank = query === "" ? 0 : rankOf(block, query, words);
      return rank === undefined ? [] : [{ block, rank }];
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ block }) => block);
}
