import { literalValue } from "../../hcl/literal";
import { attributeOf } from "../../hcl/path";
import { parseAddress } from "../../terraform/language/addresses";
import type { Block } from "../../terraform/types";
import type { ModuleCheck } from "../context/module-context";
import { diagnosticOf, loadError } from "../diagnostics/finding";

/** A resource instance can be imported only once. Which one a computed key names is left to the plan. */
export const checkDuplicateImports: ModuleCheck = ({ module }) => {
  const first = new Map<string, Block>();
  return module.blocks.flatMap((block) => {
    const to = block.kind === "import" && !block.damaged ? attributeOf(block.body, "to")?.value : undefined;
    const keys = to && parseAddress(to)?.keys.map(literalValue);
    if (!to || !keys || keys.includes(undefined) || attributeOf(block.body, "for_each")) return [];
    const address = block.segment.text.slice(to.start, to.end);
    const earlier = first.get(address);
    if (!earlier) {
      first.set(address, block);
      return [];
    }
    const detail = `${address} already has an import block in ${earlier.file}.`;
    return diagnosticOf(
      module,
      block,
      loadError("block/duplicate", "Duplicate import", detail, { span: to, path: ["to"] }),
    );
  });
};
