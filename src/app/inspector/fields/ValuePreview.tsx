import type { ReactNode } from "react";
import { literalValue } from "../../../hcl/literal";
import type { Field } from "../../../ide/form/types";
import { useStore } from "../../state/store";
import { useEvaluator } from "../panel/use-lazy";
import { useEditor } from "./context";
import styles from "./Notes.module.css";

/** The value of an expression, as far as it is known before a plan. */
export function ValuePreview({ field }: { readonly field: Field }): ReactNode {
  const { block } = useEditor();
  const isComputed = field.schema.syntax === undefined && literalValue(field.value) === undefined;
  const evaluator = useEvaluator(isComputed);
  const preview = useStore(({ module, project }) => {
    const current = block && isComputed ? module.byId.get(block.id) : undefined;
    return current && evaluator?.previewValue(module, current, field.path, project);
  });
  if (preview === undefined) return null;
  return (
    <p className={styles.preview} title="With the variables’ defaults and .tfvars values">
      = {field.schema.sensitive ? "(sensitive value)" : preview}
    </p>
  );
}
