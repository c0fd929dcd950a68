import { create } from "zustand";
import type { EditTarget } from "../../../edit/operations/types";
import type { DocumentKind } from "../../../ide/documents/kind";
import type { Field } from "../../../ide/form/types";
import type { Block } from "../../../terraform/types";

export interface DocumentRequest {
  readonly target: EditTarget;
  /** Absent unless the target is a block of the open module. */
  readonly block: Block | undefined;
  /** As it was when the editor was opened. */
  readonly field: Field;
  readonly kind: DocumentKind;
}

/** The field whose document is open in the editor. It outlives the form, so that no change of selection loses the text. */
export const useOpenDocument = create<{ readonly request?: DocumentRequest | undefined }>(() => ({}));
