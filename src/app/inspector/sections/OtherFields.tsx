import { type ReactNode, useState } from "react";
import { typeLabel } from "../../../terraform/values/cty";
import type { Field } from "../../../ide/form/types";
import { conflictNote } from "../../../ide/form/relations";
import { counted } from "../../../terraform/wording";
import { useEditor } from "../fields/context";
import { Disclosure } from "./Disclosure";
import styles from "./Section.module.css";

function Row({ field, onClick }: { readonly field: Field; readonly onClick: () => void }): ReactNode {
  const { name, section, schema } = field;
  const conflict = conflictNote(section, name);
  const warning = conflict ? "conflicts" : schema.deprecated ? "deprecated" : undefined;
  return (
    <button
      type="button"
      className={styles.row}
      title={conflict ?? schema.description}
      data-discouraged={warning}
      onClick={onClick}
    >
      <span>{name}</span>
      <small>{warning ?? typeLabel(schema.type)}</small>
    </button>
  );
}

interface OtherFieldsProps {
  readonly fields: readonly Field[];
  readonly startOpen: boolean;
}

/** The optional arguments that are not set, as a list of names. Choosing one gives it a box. */
export function OtherFields({ fields, startOpen }: OtherFieldsProps): ReactNode {
  const { focus, readOnly } = useEditor();
  const [open, setOpen] = useState(startOpen);
  if (fields.length === 0 || readOnly) return null;
  const choose = ({ path }: Field): void => {
    setOpen(false);
    focus(path);
  };
  return (
    <div>
      <Disclosure open={open} onToggle={() => setOpen(!open)}>
        {counted(fields.length, "optional argument")}
      </Disclosure>
      {open && fields.map((field) => <Row key={field.name} field={field} onClick={() => choose(field)} />)}
    </div>
  );
}
