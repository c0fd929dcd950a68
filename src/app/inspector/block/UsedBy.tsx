import { type ReactNode, useState } from "react";
import { pathText } from "../../../hcl/path";
import { edgesTo } from "../../../model/edges";
import { useStore } from "../../state/store";
import { Disclosure } from "../sections/Disclosure";
import styles from "../sections/Section.module.css";
import { BlockLink } from "./BlockLink";

/** A longer list starts folded. */
const MOST_OPEN = 12;

export function UsedBy({ address }: { readonly address: string }): ReactNode {
  const edges = edgesTo(
    useStore((state) => state.module),
    address,
  );
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? edges.length <= MOST_OPEN;
  if (edges.length === 0) return null;
  return (
    <div className={styles.heading}>
      <Disclosure open={open} onToggle={() => setChosen(!open)} className={styles.title}>
        Used by <small>{edges.length}</small>
      </Disclosure>
      {open && (
        <ul>
          {edges.map(({ from, reference: { path } }, index) => (
            <BlockLink key={index} block={from} path={path} note={pathText(path)} />
          ))}
        </ul>
      )}
    </div>
  );
}
