import { cyclesOf } from "../../terraform/graph/cycles";
import type { Block, BlockId, Module, ModuleInProject } from "../../terraform/types";
import { cardOf } from "./card";
import { parentsOf } from "./containment";
import { ownersOf } from "./auxiliary";
import { type Dependency, dependenciesOf } from "./links";

/** How a module's blocks relate, whatever is in view. */
export interface Structure {
  /** The module as it was when this was made. Values may have changed since; blocks and references have not. */
  readonly module: Module;
  readonly dependencies: ReadonlyMap<BlockId, Dependency[]>;
  readonly parents: ReadonlyMap<BlockId, BlockId>;
  readonly owners: ReadonlyMap<BlockId, BlockId>;
  /** A number for each cycle, by the blocks in it. */
  readonly cycles: ReadonlyMap<BlockId, number>;
}

function outline(block: Block): string {
  const references = block.references.map(({ address, path }) => [address, path]);
  return JSON.stringify([block.id, block.address, block.file, cardOf(block).height, references]);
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
    dependencies,
    parents: parentsOf(module, dependencies),
    owners: ownersOf(module, dependencies),
    cycles: new Map(cycles),
  };
}
