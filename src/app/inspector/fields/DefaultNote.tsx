import type { ReactNode } from "react";
import { expression } from "../../../hcl/print";
import type { Field } from "../../../ide/form/types";
import { defaultLabel, outdent } from "../../../ide/form/input-text";
import { setArgument } from "../../../edit/operations/arguments";
import { run } from "../../state/editing";
import { useEditor } from "./context";
import styles from "./Notes.module.css";

/** What an unset list, map or object stands for. A first item would replace all of it, so it can be copied in. */
export function DefaultNote({ field }: { readonly field: Field }): ReactNode {
  const { target, readOnly, focus } = useEditor();
  const { fallback } = field.schema;
  if (field.value || !fallback) return null;
  const hasItems = "items" in fallback.expression && fallback.expression.items.length > 0;
  const copy = (): void => {
    run(setArgument(target, field.path, expression(outdent(fallback.text))));
    focus(field.path);
  };
  return (
    <p className={styles.fallback}>
      <span title={defaultLabel(field)}>{defaultLabel(field)}</span>
      {hasItems && !readOnly && (
        <button type="button" onClick={copy}>
          Start from it
        </button>
      )}
    </p>
  );
}
