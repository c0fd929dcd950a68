import { memoize, pushTo } from "../cache";
import { editedBlocks, memoizeByOutline } from "../outline";
import { effectiveReferences } from "../overrides";
import type { Block, Module, Reference } from "../types";

export interface Edge {
  /** The block that holds the reference; for one in an override file, the block that it overrides. */
  readonly from: Block;
  readonly to: Block;
  readonly reference: Reference;
  /** The block whose text the reference stands in, and which an edit must go to. */
  readonly holder: Block;
}

/** One edge for each reference to another block that exists, so two blocks may have several. */
export const edgesOf = memoize((module: Module): readonly Edge[] => edgesFrom(module, module.blocks));

function edgesFrom(module: Module, blocks: readonly Block[]): Edge[] {
  const edges: Edge[] = [];
  const add = (from: Block, holder: Block, reference: Reference): void => {
    const to = module.byAddress.get(reference.address);
    if (to && to.address !== from.address) edges.push({ from, to, reference, holder });
  };
  for (const block of blocks) {
    if (!module.overrides.has(block.address))
      for (const reference of block.references) add(block, block, reference);
    else if (!isMergedOverride(module, block))
      for (const found of effectiveReferences(module, block)) add(block, found.block, found.reference);
  }
  return edges;
}

/** Whether a block only changes another, and so is no node of its own. */
export function isMergedOverride(module: Module, block: Block): boolean {
  return block.override && module.byAddress.get(block.address) !== block;
}

/** The edges of one version of a module. Those of a later one differ only at the blocks that were edited. */
const edgesByTarget = memoizeByOutline((module) => {
  const byTarget = new Map<string, Edge[]>();
  for (const edge of edgesOf(module)) pushTo(byTarget, edge.to.address, edge);
  return { indexed: module, byTarget };
});

const editedEdgesByTarget = memoize((module: Module) => {
  const byTarget = new Map<string, Edge[]>();
  const edited = editedBlocks(edgesByTarget(module).indexed, module) ?? [];
  for (const edge of edgesFrom(module, edited)) pushTo(byTarget, edge.to.address, edge);
  return byTarget;
});

export function edgesTo(module: Module, address: string): readonly Edge[] {
  const { indexed, byTarget } = edgesByTarget(module);
  const known = byTarget.get(address) ?? [];
  if (indexed === module) return known;
  const to = module.byAddress.get(address);
  if (!to) return [];
  const kept = known.flatMap((edge) => (module.byId.get(edge.from.id) === edge.from ? { ...edge, to } : []));
  const positionOf = ({ from }: Edge): number => module.outline.byId.get(from.id) ?? 0;
  return [...kept, ...(editedEdgesByTarget(module).get(address) ?? [])].sort(
    (a, b) => positionOf(a) - positionOf(b),
  );
}
