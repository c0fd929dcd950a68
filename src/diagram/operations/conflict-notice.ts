import { networkConflictsIn, SHARED_GROUP_TYPE } from "../../cloud/network-conflicts";
import type { EditContext } from "../../edit/operations/types";
import { edgesTo } from "../../terraform/graph/edges";
import { moduleTree } from "../../terraform/module-tree";
import { contentsOfCall } from "../../terraform/preview/contents";
import { Preview } from "../../terraform/preview/preview";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { Block, ModuleInProject } from "../../terraform/types";
import { counted } from "../../terraform/wording";

const MAX_CONFLICTS_NAMED = 2;

/** A move can cause a conflict only in the moved blocks and in what needs them. Those that may excuse one come too. */
function blocksAffected({ project, module }: ModuleInProject, moved: readonly string[]): Block[] {
  const reached = new Set(moved);
  for (const address of reached) for (const { from } of edgesTo(module, address)) reached.add(from.address);
  const mayExcuse = (block: Block): boolean => {
    const called = block.kind === "module" ? project.called(block) : undefined;
    return called?.found
      ? moduleTree(project, called.module).some(({ blocks }) =>
          blocks.some(({ type }) => type === SHARED_GROUP_TYPE),
        )
      : block.type === SHARED_GROUP_TYPE;
  };
  return [...module.byAddress.values()].filter((block) => reached.has(block.address) || mayExcuse(block));
}

function conflictsIn(module: ModuleInstance, blocks: readonly Block[]): string[] {
  const instances = blocks.flatMap(({ kind, address }) => {
    if (kind === "module") return contentsOfCall(module, address).instances;
    return kind === "resource" ? module.instancesOf(address).filter(({ placeholder }) => !placeholder) : [];
  });
  return networkConflictsIn(instances).map(({ detail }) => detail);
}

function withDefaultInputs({ project, module, schemas }: EditContext): ModuleInstance {
  return new Preview({ project, schemas, dir: module.dir }).root;
}

/** What no longer goes together after a move, such as a machine and a security group of the network that it left. */
export function conflictNotice(
  before: EditContext,
  now: EditContext,
  moved: readonly string[],
  instanceIn = withDefaultInputs,
): string | undefined {
  const blocks = blocksAffected(before, moved);
  const known = new Set(conflictsIn(instanceIn(before), blocks));
  const added = [...new Set(conflictsIn(instanceIn(now), blocks))].filter((detail) => !known.has(detail));
  const more = added.length - MAX_CONFLICTS_NAMED;
  return (
    [
      ...added.slice(0, MAX_CONFLICTS_NAMED),
      ...(more > 0 ? [`See Problems for ${counted(more, "more conflict")}.`] : []),
    ].join(" ") || undefined
  );
}
