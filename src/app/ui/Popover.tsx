import { Popover as Base } from "@base-ui/react/popover";
import clsx from "clsx";
import type { ReactNode } from "react";
import styles from "./popup.module.css";

interface PopoverProps {
  /** The accessible name. */
  readonly label: string;
  /** A point in the window. */
  readonly at: { readonly x: number; readonly y: number };
  readonly onClose: () => void;
  readonly className?: string | undefined;
  readonly children: ReactNode;
}

/** A panel that floats at a point for as long as it is rendered. */
export function Popover({ label, at, onClose, className, children }: PopoverProps): ReactNode {
  const anchor = { getBoundingClientRect: () => new DOMRect(at.x, at.y) };
  return (
    <Base.Root open onOpenChange={(open) => open || onClose()}>
      <Base.Portal>
        <Base.Positioner className={styles.positioner} anchor={anchor} align="start" sideOffset={6}>
          <Base.Popup aria-label={label} className={clsx(styles.panel, className)}>
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
