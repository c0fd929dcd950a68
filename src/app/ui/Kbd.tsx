import type { ReactNode } from "react";
import { keyLabels } from "./keys";
import styles from "./Kbd.module.css";

interface KbdProps {
  /** As in an action: "Mod+Shift+Z". */
  readonly keys: string;
  /** Keeps the keys out of the accessible name of the control that shows them. */
  readonly decorative?: boolean;
}

export function Kbd({ keys, decorative }: KbdProps): ReactNode {
  return (
    <span className={styles.keys} aria-hidden={decorative}>
      {keyLabels(keys).map((label) => (
        <kbd key={label} className={styles.key}>
          {label}
        </kbd>
      ))}
    </span>
  );
}
