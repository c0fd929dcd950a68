import type { ReactNode } from "react";
import type { Highlight } from "../../../diagram/blocks/highlight";
import { counted } from "../../../terraform/wording";
import styles from "./Panels.module.css";

/** Says what the outlines around a selection mean. The counts include blocks that are folded or in a hidden layer. */
export function Legend({ highlight }: { readonly highlight: Highlight }): ReactNode {
  const { counts, anyIsBoth, forHiddenBlocks } = highlight;
  if (counts.needed + counts.dependent === 0) return null;
  return (
    <ul className={styles.legend} aria-label="Legend">
      <li className={styles.needed}>Needs {counted(counts.needed, "block")}</li>
      <li className={styles.dependent}>Needed by {counted(counts.dependent, "block")}</li>
      {anyIsBoth && <li className={styles.both}>Both</li>}
      {forHiddenBlocks.size > 0 && <li className={styles.folded}>Folded inside</li>}
    </ul>
  );
}
