import { cyclesOf } from "../../terraform/graph/cycles";
import { headerSpan } from "../../terraform/locate";
import { listed } from "../../terraform/wording";
import type { ModuleCheck } from "../context/module-context";
import { diagnosticOf } from "../diagnostics/finding";

const MOST_NAMED = 8;

/** Reports a dependency cycle on each of its blocks, at the reference that leads to the next. */
export const checkCycles: ModuleCheck = ({ project, module }) =>
  cyclesOf(project, module).flatMap((members) => {
    const addresses = new Set(members.map(({ address }) => address));
    const named = listed([...addresses].sort(), MOST_NAMED);
    const detail =
      members.length === 1
        ? `${named} is given one of its own outputs, which depends on that input.`
        : `These wait for each other, so none can go first: ${named}.`;
    return members.map((block) => {
      const reference = block.references.find(
        ({ address }) => addresses.has(address) && (address !== block.address || members.length === 1),
      );
      const { span = headerSpan(block), path = [] } = reference ?? {};
      return diagnosticOf(module, block, {
        stage: "load",
        code: "reference/cycle",
        summary: "Cycle",
        detail,
        span,
        path,
      });
    });
  });
