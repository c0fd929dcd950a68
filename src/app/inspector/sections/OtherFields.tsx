import { type ReactNode, useState } from "react";
import { typeLabel } from "../../../model/form/controls";
import type { Field } from "../../../model/form/model";
import { counted } from "../../../model/wording";
import { useEditor } from "../fields/context";
import { Disclosure } from "./Disclosure";
import styles from "./Section.module.css";

interface OtherFieldsProps {
  readonly fields: readonly Field[];
  readonly startOpen: boolean;
}

/** The optional arguments that are not set, as a list of names. Choosing one gives it a box. */
export function OtherFields({ fields, startOpen }: OtherFieldsProps): ReactNode {
  const { focus, readOnly } = useEditor();
  const [open, setOpen] = useState(startOpen);
  if (fields.length === 0 || readOnly) return null;
  return (
    <div>
      <Disclosure open={open} onToggle={() => setOpen(!open)}>
        {counted(fields.length, "optional argument")}
      </Disclosure>
      {open &&
        fields.map(({ name, path, schema }) => (
          <button
            key={name}
            type="button"
            className={styles.row}
            title={schema.description}
            data-discouraged={schema.deprecated || undefined}
            onClick={() => {
              setOpen(false);
              focus(path);
            }}
          >
            <span>{name}</span>
            <small>{schema.deprecated ? "deprecated" : typeLabel(schema.type)}</small>
          </button>
        ))}
    </div>
  );
}
