import { createContext, use } from "react";
import type { Path } from "../../../hcl/ast";
import type { Visibility } from "../../../ide/form/layout";
import type { EditTarget } from "../../../edit/operations/types";
import type { Block } from "../../../terraform/types";

/** What a form edits. It stays the same object while the user types, so fields can skip rendering. */
export interface FormEditor {
  readonly target: EditTarget;
  /** Absent for a `.tfvars` file, which can refer to nothing. */
  readonly block: Pick<Block, "id" | "kind" | "type"> | undefined;
  readonly readOnly: boolean;
  readonly docsUrl: (path: Path) => string | undefined;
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

export function useEditor(): FormEditor {
  const editor = use(EditorContext);
  if (!editor) throw new Error("A field was rendered outside a form.");
  return editor;
}
