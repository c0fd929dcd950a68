import { createContext, use } from "react";
import type { Path } from "../../../hcl/ast";
import type { Visibility } from "../../../ide/form/layout";
import type { EditContext, EditTarget } from "../../../edit/operations/types";
import type { CallStep } from "../../../terraform/preview/read";
import type { Block, Module } from "../../../terraform/types";

/** What a form edits. It stays the same object while the user types, so fields can skip rendering. */
export interface FormEditor {
  readonly target: EditTarget;
  /** Absent unless the target is a block of the open module. */
  readonly block: Pick<Block, "id" | "kind" | "type"> | undefined;
  /** For a block of a called module: the calls that lead from the root to the instance whose values show. */
  readonly calls?: readonly CallStep[];
  readonly readOnly: boolean;
  readonly docsUrl: (path: Path) => string | undefined;
  /** Whether a change at a path destroys the resource and creates it again. */
  readonly forcesReplacement?: ((path: Path) => boolean) | undefined;
  /** Keeps a field visible even if it is cleared, or a nested block open or folded. */
  readonly keep: (path: Path, open?: boolean) => void;
  /** Where no schema lists the arguments: gives this one a box, set or not. */
  readonly name: (path: Path) => void;
  /** Brings what is at a path into sight. The empty path is the first field. */
  readonly focus: (path: Path, takesFocus?: boolean) => void;
}

export interface FormView extends Visibility {
  /** What `keep` was told, by the text of the path. */
  readonly kept: ReadonlyMap<string, boolean>;
  /** Meta-arguments stand apart, as they do in a block whose other arguments are not Terraform's own. */
  readonly hasMeta: boolean;
}

export const EditorContext = createContext<FormEditor | undefined>(undefined);

export const ViewContext = createContext<FormView>({
  matches: undefined,
  isKept: () => false,
  kept: new Map(),
  named: [],
  keepOrder: false,
  hasMeta: false,
});

/** The block whose text a form edits, and the module in which its references are looked up. */
export function writtenIn(
  context: EditContext,
  { target }: Pick<FormEditor, "target">,
): { readonly module: Module; readonly block: Block } | undefined {
  if (typeof target === "object" && "variableFile" in target) return undefined;
  const [module, id] =
    typeof target === "string" ? [context.module, target] : [context.project.module(target.dir), target.call];
  const block = module.byId.get(id) ?? module.byAddress.get(id);
  return block && { module, block };
}

export function useEditor(): FormEditor {
  const editor = use(EditorContext);
  if (!editor) throw new Error("A field was rendered outside a form.");
  return editor;
}
