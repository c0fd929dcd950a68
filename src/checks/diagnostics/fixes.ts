import { addBlock } from "../../edit/operations/add-block";
import { removeAt, setArgument } from "../../edit/operations/arguments";
import { extractVariable } from "../../edit/operations/extract-variable";
import { addNestedBlock } from "../../edit/operations/nested-blocks";
import { rewrite, whyLocked } from "../../edit/operations/rewrite";
import { type Operation, refuse } from "../../edit/operations/types";
import { replace } from "../../hcl/edit";
import { expression } from "../../hcl/print";
import type { Block } from "../../terraform/types";
import type { Remedy } from "./finding";
import type { Fix } from "./diagnostic";

const OUTDATED = refuse("The block has changed since this fix was offered.");

function operationOf(remedy: Remedy, { id, segment }: Block): Operation {
  switch (remedy.kind) {
    case "replace":
      return (context) =>
        rewrite(context, id, remedy.title, ({ source }) =>
          source.text === segment.text ? [replace(remedy.span, remedy.text)] : OUTDATED,
        );
    case "set":
      return setArgument(id, remedy.path, expression(remedy.source));
    case "remove":
      return removeAt(id, remedy.path);
    case "add-block":
      return addNestedBlock(id, remedy.parent, remedy.type);
    case "declare-variable":
      return addBlock({ kind: "variable", name: remedy.name });
    case "extract-secret":
      return extractVariable(id, remedy.path, { sensitive: true });
  }
}

export function fixesOf(block: Block, remedies: readonly Remedy[] = []): Fix[] | undefined {
  if (remedies.length === 0 || whyLocked(block)) return undefined;
  return remedies.map((remedy) => ({ title: remedy.title, operation: operationOf(remedy, block) }));
}
