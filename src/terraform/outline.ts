/**
 * Most edits change only values, and leave the same blocks in the same order. Versions of a module between which
 * that holds share one outline, so that what is kept by outline costs a keystroke nothing.
 */
import { memoize, pushTo } from "./cache";
import type { Block, Module, Outline } from "./types";

class BlockIndex implements ReadonlyMap<string, Block> {
  constructor(
    private readonly positions: ReadonlyMap<string, number>,
    private readonly blocks: readonly Block[],
  ) {}

  get size(): number {
    return this.positions.size;
  }

  has(key: string): boolean {
    return this.positions.has(key);
  }

  get(key: string): Block | undefined {
    const position = this.positions.get(key);
    return position === undefined ? undefined : this.blocks[position];
  }

  keys(): MapIterator<string> {
    return this.positions.keys();
  }

  *values(): MapIterator<Block> {
    for (const position of this.positions.values()) yield this.blocks[position] as Block;
  }

  *entries(): MapIterator<[string, Block]> {
    for (const [key, position] of this.positions) yield [key, this.blocks[position] as Block];
  }

  [Symbol.iterator](): MapIterator<[string, Block]> {
    return this.entries();
  }

  forEach(visit: (block: Block, key: string, index: ReadonlyMap<string, Block>) => void): void {
    for (const [key, block] of this) visit(block, key, this);
  }
}

function providerReferenceOf({ references }: Block): string | undefined {
  return references.find(({ role }) => role === "provider")?.address;
}

function keepsOutline({ blocks: before, overrides }: Module, blocks: readonly Block[]): boolean {
  if (before.length !== blocks.length) return false;
  for (let position = 0; position < blocks.length; position++) {
    const old = before[position] as Block;
    const block = blocks[position] as Block;
    if (old === block) continue;
    const isSame =
      old.id === block.id &&
      old.address === block.address &&
      old.kind === block.kind &&
      old.file === block.file &&
      providerReferenceOf(old) === providerReferenceOf(block);
    if (!isSame || overrides.has(block.address)) return false;
  }
  return true;
}

function outlineOf(blocks: readonly Block[]): Pick<Module, "outline" | "overrides"> {
  const byId = new Map<string, number>();
  const byAddress = new Map<string, number>();
  const overrides = new Map<string, Block[]>();
  blocks.forEach((block, position) => {
    byId.set(block.id, position);
    if (!byAddress.has(block.address)) byAddress.set(block.address, position);
    else if (block.override) pushTo(overrides, block.address, block);
  });
  return { outline: { byId, byAddress }, overrides };
}

export function indexBlocks(
  blocks: readonly Block[],
  previous: Module | undefined,
): Pick<Module, "outline" | "byId" | "byAddress" | "overrides"> {
  const { outline, overrides } = previous && keepsOutline(previous, blocks) ? previous : outlineOf(blocks);
  return {
    outline,
    overrides,
    byId: new BlockIndex(outline.byId, blocks),
    byAddress: new BlockIndex(outline.byAddress, blocks),
  };
}

/** The blocks of `after` that are not those of `before`, if the two have one outline. */
export function editedBlocks(before: Module, after: Module): Block[] | undefined {
  if (before.outline !== after.outline) return undefined;
  const edited: Block[] = [];
  for (let position = 0; before !== after && position < after.blocks.length; position++) {
    const block = after.blocks[position] as Block;
    if (block !== before.blocks[position]) edited.push(block);
  }
  return edited;
}

/** For what depends only on the blocks' ids, addresses, kinds, files and providers. It is made from the first version that asks. */
export function memoizeByOutline<Value>(compute: (module: Module) => Value): (module: Module) => Value {
  const results = memoize((_: Outline): { current?: { readonly value: Value } } => ({}));
  return (module) => (results(module.outline).current ??= { value: compute(module) }).value;
}

/** For blocks that are chosen by those same things. */
export function memoizeSelection(
  select: (module: Module) => readonly Block[],
): (module: Module) => readonly Block[] {
  const idsOf = memoizeByOutline((module) => select(module).map(({ id }) => id));
  return memoize((module: Module) => idsOf(module).map((id) => module.byId.get(id) as Block));
}

export function blocksOfKind(...kinds: readonly Block["kind"][]): (module: Module) => readonly Block[] {
  return memoizeSelection(({ blocks }) => blocks.filter(({ kind }) => kinds.includes(kind)));
}
