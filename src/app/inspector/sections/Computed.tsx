import { type ReactNode, useState } from "react";
import type { Readable } from "../../../model/form/readables";
import { AttributeRows } from "./AttributeRows";
import { Disclosure } from "./Disclosure";
import styles from "./Section.module.css";

interface ComputedProps {
  readonly title: string;
  readonly rows: readonly Readable[];
  readonly openAtFirst: boolean;
}

/** What a block gives, for others to refer to. */
export function Computed({ title, rows, openAtFirst }: ComputedProps): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? openAtFirst;
  if (rows.length === 0) return null;
  return (
    <div className={styles.heading}>
      <Disclosure open={open} onToggle={() => setChosen(!open)} className={styles.title}>
        {title} <small>{rows.length}</small>
      </Disclosure>
      {open && <AttributeRows rows={rows} />}
    </div>
  );
}
