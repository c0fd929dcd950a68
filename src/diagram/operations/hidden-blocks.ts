import { finishWith, sequence } from "../../edit/operations/apply";
import { duplicate } from "../../edit/operations/clipboard";
import { deleteBlocks } from "../../edit/operations/delete-blocks";
import type { Operation } from "../../edit/operations/types";
import type { BlockId, Module } from "../../terraform/types";
import { counted, listed } from "../../terraform/wording";
import { hiddenIn } from "../blocks/nodes";
import type { Diagram } from "../blocks/types";

// A card stands for the blocks that are folded into it, and a collapsed box for its contents. These operations act on
// such blocks too, and name them, since the user can't see them.

/** Some blocks, and those that are out of sight in their nodes. */
export function withHidden(diagram: Diagram | undefined, ids: readonly BlockId[]): BlockId[] {
  return [...ids, ...(diagram ? hiddenIn(diagram, ids) : [])];
}

/** "Also copied 2 folded blocks: …", if any of some blocks are out of sight. */
export function hiddenNotice(
  module: Module,
  diagram: Diagram | undefined,
  ids: readonly BlockId[],
  verb: string,
): string | undefined {
  const hidden = new Set([...(diagram?.nodes.values() ?? [])].flatMap((node) => node.hidden));
  const addresses = ids.filter((id) => hidden.has(id)).flatMap((id) => module.byId.get(id)?.address ?? []);
  return addresses.length > 0
    ? `Also ${verb} ${counted(addresses.length, "folded block")}: ${listed(addresses)}.`
    : undefined;
}

function naming(
  operation: (ids: readonly BlockId[]) => Operation,
  diagram: Diagram | undefined,
  ids: readonly BlockId[],
  verb: string,
): Operation {
  return (context) => {
    const outcome = operation(ids)(context);
    if (outcome.kind === "refusal") return outcome;
    const notice = hiddenNotice(context.module, diagram, ids, verb);
    return sequence(outcome.label, finishWith({ notice }), () => outcome)(context);
  };
}

export function duplicateWithHidden(diagram: Diagram | undefined, ids: readonly BlockId[]): Operation {
  return naming(duplicate, diagram, withHidden(diagram, ids), "duplicated");
}

/** Deletes exactly these blocks. What is folded into one and is not among them stays, and comes into sight. */
export function deleteNamingHidden(diagram: Diagram | undefined, ids: readonly BlockId[]): Operation {
  return naming(deleteBlocks, diagram, ids, "deleted");
}
