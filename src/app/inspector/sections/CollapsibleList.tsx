import { type ReactNode, useState } from "react";
import { Disclosure } from "./Disclosure";
import styles from "./Section.module.css";

interface CollapsibleListProps {
  readonly title: string;
  readonly count: number;
  /** It holds until the user opens or folds the list. */
  readonly defaultOpen: boolean;
  /** Called only while it is open. */
  readonly children: () => ReactNode;
}

/** A list under a heading that folds it. An empty one is left out. */
export function CollapsibleList({ title, count, defaultOpen, children }: CollapsibleListProps): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? defaultOpen;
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
