import { headerSpan } from "../../terraform/locate";
import type { Block } from "../../terraform/types";
import type { ModuleCheck } from "../context/module-context";
import { diagnosticOf, type Finding } from "../diagnostics/finding";
import { isAction } from "../../terraform/language/actions";

const NOUNS: Partial<Record<Block["kind"], string>> = {
  data: "data source",
  local: "local value",
  module: "module call",
  provider: "provider configuration",
};

/** Each address is declared exactly once outside the override files. */
export const checkDuplicates: ModuleCheck = ({ module }) =>
  module.blocks.flatMap((block) => {
    const first = module.byAddress.get(block.address);
    if ((first === block) !== block.override || !first) return [];
    const { kind, address } = block;
    if (kind === "terraform" || (kind === "unknown" && !isAction(block)) || block.damaged || first.damaged)
      return [];
    const noun = NOUNS[kind] ?? (isAction(block) ? block.type : kind);
    const base = { stage: "load", span: headerSpan(block), path: [] } as const;
    if (!block.override) {
      const detail = `${address} is already declared in ${first.file}.`;
      return diagnosticOf(module, block, {
        ...base,
        code: "block/duplicate",
        summary: `Duplicate ${noun}`,
        detail,
      });
    }
    // A block without a name overrides nothing, and `checkOverride` says which of those are allowed.
    if ((block.name === "" && kind !== "provider") || kind === "check") return [];
    if (address === `provider.${block.type}` || module.files.some((file) => file.syntax.errors.length > 0))
      return [];
    const finding: Finding = {
      ...base,
      code: "block/nothing-to-override",
      summary: `Missing ${noun} to override`,
      detail: `An override file can only change what another file declares, and none declares ${address}.`,
    };
    return diagnosticOf(module, block, finding);
  });
