import type { ReactNode } from "react";
import { needsMove, recordMove } from "../../../ide/form/moves";
import type { Block } from "../../../terraform/types";
import { run } from "../../state/editing";
import { useStore } from "../../state/store";
import { Note } from "../panel/Note";
import { forgetSavedName, useInspector } from "../panel/view";

export function MovedOffer({ block }: { readonly block: Block }): ReactNode {
  const saved = useInspector((view) => view.savedNames.get(block.id));
  const needed = useStore(({ module }) => saved !== undefined && needsMove(module, block, saved));
  if (saved === undefined || !needed) return null;
  return (
    <Note
      tone="warning"
      actions={{
        "Add a moved block": () => run(recordMove(block, saved)),
        "Not needed": () => forgetSavedName(block.id),
      }}
    >
      This was saved as <strong>{saved}</strong>. If it has been applied, Terraform will destroy it and create
      it again, unless a moved block records the new name.
    </Note>
  );
}
