import { SquarePen } from "lucide-react";
import type { ReactNode } from "react";
import type { DocumentKind, Language } from "../../../ide/documents/kind";
import type { Field } from "../../../ide/form/types";
import { useStore } from "../../state/store";
import { useOpenDocument } from "../panel/open-document";
import { useEditor } from "./context";
import styles from "./Notes.module.css";

const EDITORS: Readonly<Record<Language, string>> = {
  json: "JSON",
  yaml: "YAML",
  xml: "XML",
  shell: "script",
  powershell: "script",
  text: "text",
};

/** Offers the editor for a field that holds a policy, JSON, YAML or a script. */
export function DocumentButton({
  field,
  kind,
}: {
  readonly field: Field;
  readonly kind: DocumentKind;
}): ReactNode {
  const { target, block } = useEditor();
  const open = (): void => {
    const whole = block && useStore.getState().module.byId.get(block.id);
    useOpenDocument.setState({ request: { target, block: whole, field, kind } });
  };
  return (
    <button
      type="button"
      className={styles.opener}
      // Leaving the box could resize it, and move this button from under the pointer.
      onMouseDown={(event) => event.preventDefault()}
      onClick={({ currentTarget }) => {
        currentTarget.focus();
        open();
      }}
    >
      <SquarePen size={12} />
      Open the {kind.policy ? "policy" : EDITORS[kind.language]} editor
    </button>
  );
}
