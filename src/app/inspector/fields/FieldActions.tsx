import { BookOpen, Link2 } from "lucide-react";
import type { ReactNode } from "react";
import { takesReference } from "../../../ide/form/reference-candidates";
import { useEditor } from "./context";
import styles from "./Field.module.css";
import { type FieldState, fieldMenu } from "./field-menu";
import { SmallButton, SmallMenu } from "./SmallButton";

/** Only the menu is a tab stop: it holds what the other buttons do. */
export function FieldActions(state: FieldState): ReactNode {
  const editor = useEditor();
  const { field, onBrowse } = state;
  if (field.collection && !field.value && field.path.at(-1) === "") return null;
  const docs = field.collection || field.schema.meta ? undefined : editor.docsUrl(field.path);
  return (
    <div className={styles.actions}>
      {editor.block && !editor.readOnly && takesReference(editor.block, field) && (
        <SmallButton icon={Link2} label="Pick a reference" tabIndex={-1} onClick={onBrowse} />
      )}
      {docs && (
        <a
          className={styles.small}
          href={docs}
          target="_blank"
          rel="noreferrer"
          tabIndex={-1}
          aria-label="Docs"
          title="Open the documentation"
        >
          <BookOpen size={14} />
        </a>
      )}
      <SmallMenu label="Field menu" entries={() => fieldMenu(editor, state)} />
    </div>
  );
}
