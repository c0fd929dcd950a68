import { blocksOf } from "../../hcl/path";
import { headerSpan } from "../../terraform/locate";
import type { ModuleCheck } from "../context/module-context";
import { diagnosticOf } from "../diagnostics/finding";

const ONCE_A_MODULE = [["required_providers"], ["backend", "cloud"]];

/** A module may have several `terraform` blocks, but only one of each of these among them. */
export const checkRepeatedSettings: ModuleCheck = ({ module }) => {
  const settings = module.blocks.filter(
    ({ kind, override, damaged }) => kind === "terraform" && !override && !damaged,
  );
  return ONCE_A_MODULE.flatMap((types) => {
    const [first, ...rest] = settings.flatMap((block) =>
      types.flatMap((type) =>
        blocksOf(block.body, type).map((syntax, i) => ({ block, syntax, path: [type, i] })),
      ),
    );
    return rest.map(({ block, syntax, path }) =>
      diagnosticOf(module, block, {
        stage: "load",
        code: "block/duplicate",
        summary: `Duplicate ${syntax.type} configuration`,
        detail: `A module may have only one ${types.join(" or ")} block, and there is one in ${first?.block.file}.`,
        span: headerSpan({ syntax }),
        path,
      }),
    );
  });
};
