import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./Spinner.module.css";

/** The label is shown beside it. */
export function Spinner({ label }: { readonly label?: string }): ReactNode {
  return (
    <output className={styles.spinner} aria-label={label ?? "Loading"}>
      <LoaderCircle size={14} />
      {label}
    </output>
  );
}
