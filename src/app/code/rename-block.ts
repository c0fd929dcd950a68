import { addMoved, hasState, rename } from "../../model/operations/rename";
import type { Block } from "../../model/types";
import { wasSaved } from "../state/documents";
import { run } from "../state/editing";
import { notify } from "../state/notices";
import { useStore } from "../state/store";

/** Renames, and offers a `moved` block where Terraform may know the old address. */
export function renameBlock(block: Block, name: string): void {
  if (run(rename(block.id, name)).kind === "refusal") return;
  const from = block.address;
  const to = useStore.getState().module.byId.get(block.id)?.address ?? from;
  if (to === from || !hasState(block) || !wasSaved(from)) return;
  notify(`If ${from} was applied, Terraform will replace it unless a moved block records the new name.`, {
    tone: "warning",
    action: { title: "Add a moved block", run: () => run(addMoved(from, to)) },
  });
}
