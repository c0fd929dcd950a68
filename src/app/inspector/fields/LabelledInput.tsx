import { type ReactNode, useId } from "react";
import styles from "./Field.module.css";
import { Box, type BoxProps } from "../draft-input/DraftInput";

interface LabelledBoxProps extends BoxProps {
  /** For `data-path`, where the box stands for an argument. */
  readonly path?: string;
  readonly children?: ReactNode;
}

/** A box that looks like a field, for what no schema describes. */
export function LabelledBox({ path, children, ...box }: LabelledBoxProps): ReactNode {
  const id = useId();
  return (
    <div className={styles.field} data-path={path}>
      <label className={styles.label} htmlFor={id}>
        {box.label}
      </label>
      <Box id={id} {...box} />
      {children}
    </div>
  );
}
