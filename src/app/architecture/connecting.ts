/** Drawing an arrow between two nodes, and deleting one. */
import type { ArchitectureNode, Flow } from "../../cloud/architecture/model/types";
import { sourceIn, sourcesAt } from "../../diagram/services/sources";
import { connect } from "../../edit/suggest/connect";
import { planConnection } from "../../edit/suggest/proposals";
import type { Point } from "../../io/document";
import { run } from "../state/editing";
import { currentPreview } from "../state/preview";
import { useStore } from "../state/store";
import { notify } from "../ui/notices";
import { currentModel } from "./state/model";

/** The root is the open module. `at` is a point in the window. */
export function connectNodes(from: ArchitectureNode, to: ArchitectureNode, _at: Point): void {
  const state = useStore.getState();
  const [a, b] = [from, to].map(({ instances }) => {
    const source = sourceIn(currentPreview().instance, sourcesAt(currentModel(), instances)[0]);
    return source && state.module.byAddress.get(source.block.address);
  });
  const plan = a && b && a !== b ? planConnection(state, a, b) : undefined;
  const [proposal] = plan?.confidence === "sure" ? plan.proposals : [];
  if (proposal) run(connect(proposal));
  else
    notify(`No argument clearly joins ${from.name} to ${to.name}. The Blocks view offers all that could.`, {
      tone: "warning",
    });
}

export function deleteFlow({ causes }: Flow): void {
  notify(
    `To remove this flow, change the blocks that cause it: the inspector lists ${causes.length > 1 ? "them" : "it"}.`,
  );
}
