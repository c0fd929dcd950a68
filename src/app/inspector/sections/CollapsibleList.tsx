import { type ReactNode, useState } from "react";
import { Disclosure } from "./Disclosure";
import styles from "./Section.module.css";

interface FoldProps {
  readonly title: string;
  readonly count: number;
  /** It holds until the user opens or folds the list. */
  readonly openAtFirst: boolean;
  /** Called only while it is open. */
  readonly children: () => ReactNode;
}

/** A list under a heading that folds it. An empty one is left out. */
export function Fold({ title, count, openAtFirst, children }: FoldProps): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? openAtFirst;
  if (count === 0) return null;
  return (
    <div className={styles.heading}>
      <Disclosure open={open} onToggle={() => setChosen(!open)} className={styles.title}>
        {title} <small>{count}</small>
      </Disclosure>
      {open && <ul>{children()}</ul>}
    </div>
  );
}
