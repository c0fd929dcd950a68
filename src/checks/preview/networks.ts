import { networkConflictsIn } from "../../cloud/network-conflicts";
import { instanceWarning, type PreviewCheck } from "./instance-finding";

const HEADINGS = {
  "other-network": { code: "subnet/other-network", summary: "Reference to another network" },
  "address-outside": { code: "subnet/address-outside", summary: "Address is outside its subnet" },
} as const;

/** Terraform plans these, and the cloud rejects them on apply. */
export const checkNetworks: PreviewCheck = ({ instances }) =>
  networkConflictsIn(instances).map(({ kind, instance, ...conflict }) =>
    instanceWarning(instance, { ...HEADINGS[kind], ...conflict }),
  );
