import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import { CHANGE_STYLES } from "../../diagram/architecture/model/style";
import type { ChangeStatus } from "../../diagram/architecture/model/types";
import styles from "./ChangeSymbol.module.css";

/** Sets `--change` to the colour that the pictures give a status. */
export function changeColour(status: ChangeStatus): CSSProperties {
  const { light, dark } = CHANGE_STYLES[status].colour;
  return { "--change": `light-dark(${light}, ${dark})` } as CSSProperties;
}

interface ChangeSymbolProps {
  readonly status: ChangeStatus;
  /** The change only may happen. */
  readonly uncertain?: boolean | undefined;
  readonly className?: string | undefined;
  /** In place of the status's own symbol. */
  readonly children?: ReactNode;
}

/** Terraform's symbol for an action, so that colour is never the only sign. Words must stand near it. */
export function ChangeSymbol({ status, uncertain, className, children }: ChangeSymbolProps): ReactNode {
  return (
    <span
      aria-hidden
      className={clsx(styles.symbol, uncertain && styles.uncertain, className)}
      style={changeColour(status)}
    >
      {children ?? CHANGE_STYLES[status].symbol}
    </span>
  );
}
