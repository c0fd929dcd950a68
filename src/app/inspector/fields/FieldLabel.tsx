import { Lock, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import type { Diagnostic } from "../../../checks/diagnostics/diagnostic";
import { typeLabel } from "../../../terraform/values/cty";
import type { Field } from "../../../ide/form/types";
import { isRequired } from "../../../ide/form/relations";
import { isNeeded } from "../../state/needed";
import { Badge } from "../../ui/Badge";
import { useEditor } from "./context";
import styles from "./Field.module.css";

interface FieldLabelProps {
  readonly field: Field;
  readonly boxId: string;
  readonly missingValue: Diagnostic | undefined;
}

export function FieldLabel({ field, boxId, missingValue }: FieldLabelProps): ReactNode {
  const { name, schema } = field;
  const replaces = useEditor().forcesReplacement?.(field.path);
  return (
    <div className={styles.label}>
      <label htmlFor={boxId} title={`${name}: ${typeLabel(schema.type)}`}>
        {name}
      </label>
      {missingValue && (
        <Badge
          tone={isNeeded(missingValue) ? "accent" : "danger"}
          title={missingValue.detail}
          data-problem={isRequired(field) ? missingValue.severity : undefined}
        >
          {isNeeded(missingValue) ? "needed" : "required"}
        </Badge>
      )}
      {!missingValue && isRequired(field) && (
        <span className={styles.required} title="Required" aria-hidden>
          *
        </span>
      )}
      {schema.sensitive && (
        <span className={styles.mark} title="Sensitive">
          <Lock size={11} role="img" aria-label="Sensitive" />
        </span>
      )}
      {replaces && (
        <span className={styles.replaces} title="Changing this destroys the resource and creates it again">
          <RefreshCw size={11} role="img" aria-label="Forces replacement" />
          <span aria-hidden>forces replacement</span>
        </span>
      )}
      {schema.writeOnly && <Badge title="Terraform keeps it out of the state">write-only</Badge>}
      {schema.deprecated && <Badge tone="warning">deprecated</Badge>}
    </div>
  );
}
