import type { Span } from "../../hcl/ast";
import { replace, type TextEdit } from "../../hcl/edit";
import { attributeOf } from "../../hcl/path";
import { quote } from "../../hcl/print";
import type { Block, Reference } from "../../terraform/types";

/** Changes the name where a block declares it. */
export function renameDeclaration({ kind, syntax, segment, body }: Block, name: string): TextEdit[] {
  if (syntax.kind === "attribute")
    return [replace({ start: syntax.start, end: syntax.start + syntax.name.length }, name)];
  const label: Span | undefined =
    kind === "provider" ? attributeOf(body, "alias")?.value : syntax.labels.at(-1);
  return label
    ? [replace(label, kind === "provider" || segment.text[label.start] === '"' ? quote(name) : name)]
    : [];
}

/** Changes the last part of an address where it is mentioned. */
export function renameMention({ span }: Pick<Reference, "span">, from: string, to: string): TextEdit {
  return replace({ start: span.end - from.length, end: span.end }, to);
}

/** What a rename means for the objects in Terraform's state. */
export interface StateMove {
  /** The rename adds a `moved` block. */
  readonly recordsMove: boolean;
  /** The objects will move to the new address: by that block, or by an earlier one that now leads there. */
  readonly movesState: boolean;
}

/** Whether a reference to a renamed block, or to something inside it, takes the new name. */
export function follows(holder: Block, { role, path }: Reference, move: StateMove): boolean {
  if (role !== "address" || holder.kind === "import") return true;
  // Terraform applies moves first, and then destroys any object that no `removed` block names at its new address.
  if (holder.kind === "removed") return move.movesState;
  // Earlier moves are history: a new one is chained to them. Without one they lead to the new name.
  return !move.recordsMove && path[0] === "to";
}
