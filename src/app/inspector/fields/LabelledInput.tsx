import { type ReactNode, useId } from "react";
import styles from "./Field.module.css";
import { DraftInput, type DraftInputProps } from "../draft-input/DraftInput";

interface LabelledInputProps extends DraftInputProps {
  /** For `data-path`, where the box stands for an argument. */
  readonly path?: string;
  readonly children?: ReactNode;
}

/** A box that looks like a field, for what no schema describes. */
export function LabelledInput({ path, children, ...box }: LabelledInputProps): ReactNode {
  const id = useId();
  return (
    <div className={styles.field} data-path={path}>
      <label className={styles.label} htmlFor={id}>
        {box.label}
      </label>
      <DraftInput id={id} {...box} />
      {children}
    </div>
  );
}
