import { type NetworkConflict, networkConflictsIn, SHARED_GROUP_TYPE } from "../../cloud/network-conflicts";
import type { ResourceInstance } from "../../terraform/preview/types";
import { instanceWarning, type PreviewCheck } from "./instance-finding";

const HEADINGS = {
  "other-network": { code: "subnet/other-network", summary: "Reference to another network" },
  "address-outside": { code: "subnet/address-outside", summary: "Address is outside its subnet" },
} as const;

/** Kept by block, so that an edit looks again only at the blocks that read it. */
function conflictsIn(instances: readonly ResourceInstance[]): readonly NetworkConflict[] {
  // A shared security group excuses conflicts anywhere.
  if (instances.some(({ block }) => block.type === SHARED_GROUP_TYPE)) return networkConflictsIn(instances);
  return instances.flatMap(({ module, block }, index) => {
    const previous = instances[index - 1];
    if (previous?.block === block && previous.module === module) return [];
    const compute = (): NetworkConflict[] => networkConflictsIn(module.instancesOf(block.address));
    return module.cached(block.address, "network conflicts", { compute, inCycle: [] });
  });
}

/** Terraform plans these, and the cloud rejects them on apply. */
export const checkNetworks: PreviewCheck = ({ instances }) =>
  conflictsIn(instances).map(({ kind, instance, ...conflict }) =>
    instanceWarning(instance, { ...HEADINGS[kind], ...conflict }),
  );
