import { attributeOf, blocksOf } from "../../hcl/path";
import type { ModuleInstance } from "../../terraform/preview/types";
import { cyclesOf } from "../../terraform/graph/cycles";
import type { Block, BlockId, Module, ModuleInProject } from "../../terraform/types";
import { cardOf } from "./card";
import { parentsOf } from "./containment";
import { ownersOf } from "./auxiliary";
import { type Dependency, dependenciesOf } from "./links";
import type { BlockIndex, CallState, InnerBlock, NodeId } from "./types";

/** How a module's blocks relate, whatever is in view. `expandedStructure` adds what the preview knows. */
export interface Structure {
  /** The module as it was when this was made. Values may have changed since; blocks and references have not. */
  readonly module: Module;
  /** The module's blocks, and a copy of each block inside an expanded call with its node's id and key. */
  readonly blocks: BlockIndex;
  /** The module's references, as they are written. */
  readonly dependencies: ReadonlyMap<BlockId, Dependency[]>;
  /** The same, led across the borders of expanded calls, and with the references inside those. */
  readonly drawn: ReadonlyMap<NodeId, Dependency[]>;
  readonly parents: ReadonlyMap<BlockId, BlockId>;
  readonly owners: ReadonlyMap<BlockId, BlockId>;
  /** A number for each cycle, by the blocks in it. */
  readonly cycles: ReadonlyMap<BlockId, number>;
  readonly instance: ModuleInstance | undefined;
  readonly inner: ReadonlyMap<NodeId, InnerBlock>;
  readonly calls: ReadonlyMap<NodeId, CallState>;
  /** The module's own blocks that have no instance, and the number of those inside expanded calls. */
  readonly absent: ReadonlySet<BlockId>;
  readonly absentInside: number;
}

export function mayRepeat({ kind, body }: Block): boolean {
  return (
    (kind === "resource" || kind === "data" || kind === "ephemeral" || kind === "module") &&
    (["count", "for_each"].some((name) => attributeOf(body, name)) ||
      blocksOf(body, "lifecycle").some((lifecycle) => attributeOf(lifecycle.body, "enabled")))
  );
}

function outline(block: Block): string {
  const references = block.references.map(({ address, path }) => [address, path]);
  return JSON.stringify([
    block.id,
    block.address,
    block.file,
    cardOf(block).height,
    mayRepeat(block),
    references,
  ]);
}

function sameOutlines(before: Module, after: Module): boolean {
  return (
    before.blocks.length === after.blocks.length &&
    after.blocks.every((block, index) => {
      const old = before.blocks[index];
      return old === block || (old !== undefined && outline(old) === outline(block));
    })
  );
}

/** Gives `previous` back after an edit that changed only values, so that nothing is laid out again. */
export function structureOf({ project, module }: ModuleInProject, previous?: Structure): Structure {
  if (previous && previous.module.dir === module.dir && sameOutlines(previous.module, module))
    return previous;
  const dependencies = dependenciesOf(module);
  const cycles = cyclesOf(project, module).flatMap((cycle, index) =>
    cycle.map(({ id }) => [id, index] as const),
  );
  return {
    module,
    blocks: module,
    dependencies,
    drawn: dependencies,
    parents: parentsOf(module, dependencies),
    owners: ownersOf(module, dependencies),
    cycles: new Map(cycles),
    instance: undefined,
    inner: new Map(),
    calls: new Map(),
    absent: new Set(),
    absentInside: 0,
  };
}
