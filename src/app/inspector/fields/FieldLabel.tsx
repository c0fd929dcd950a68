import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { typeLabel } from "../../../model/form/controls";
import type { Field } from "../../../model/form/model";
import { Badge } from "../../ui/Badge";
import styles from "./Field.module.css";

export function FieldLabel({ field, boxId }: { readonly field: Field; readonly boxId: string }): ReactNode {
  const { name, schema } = field;
  return (
    <div className={styles.label}>
      <label htmlFor={boxId} title={`${name}: ${typeLabel(schema.type)}`}>
        {name}
      </label>
      {schema.required && (
        <span className={styles.required} title="Required" aria-hidden>
          *
        </span>
      )}
      {schema.sensitive && (
        <span className={styles.mark} title="Sensitive">
          <Lock size={11} role="img" aria-label="Sensitive" />
        </span>
      )}
      {schema.writeOnly && <Badge title="Terraform keeps it out of the state">write-only</Badge>}
      {schema.deprecated && <Badge tone="warning">deprecated</Badge>}
    </div>
  );
}
