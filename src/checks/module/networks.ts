import { networkConflictsOf } from "../../cloud/network-conflicts";
import { valueAt } from "../../hcl/path";
import { instanceCount } from "../../terraform/eval/preview";
import { headerSpan } from "../../terraform/locate";
import type { ModuleCheck } from "../context/module-context";
import { diagnosticOf } from "../diagnostics/finding";

const HEADINGS = {
  "other-network": { code: "subnet/other-network", summary: "Reference to another network" },
  "address-outside": { code: "subnet/address-outside", summary: "Address is outside its subnet" },
} as const;

/** Terraform plans these, and the cloud rejects them on apply. */
export const checkNetworks: ModuleCheck = ({ project, module, called }) =>
  (called ? [] : module.blocks)
    .flatMap((block) => networkConflictsOf({ project, module }, block))
    .filter(({ block }) => instanceCount(module, block, project) !== 0)
    .map(({ kind, block, path, detail }) => {
      const span = valueAt(block.body, path) ?? headerSpan(block);
      return diagnosticOf(module, block, { ...HEADINGS[kind], stage: "warning", detail, path, span });
    });
