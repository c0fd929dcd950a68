import { Popover as Base } from "@base-ui/react/popover";
import clsx from "clsx";
import type { ReactElement, ReactNode } from "react";
import styles from "./popup.module.css";

interface PopoverProps {
  /** The accessible name. */
  readonly label: string;
  /** A button that opens it. Without one, give `open` and a point in the window as `at`. */
  readonly trigger?: ReactElement;
  readonly at?: { readonly x: number; readonly y: number };
  readonly open?: boolean;
  readonly onOpenChange?: (open: boolean) => void;
  readonly side?: "top" | "bottom" | "left" | "right";
  readonly align?: "start" | "center" | "end";
  readonly className?: string | undefined;
  readonly children: ReactNode;
}

export function Popover(props: PopoverProps): ReactNode {
  const { label, trigger, at, open, onOpenChange, side, align = "start", className, children } = props;
  const anchor = at && { getBoundingClientRect: () => new DOMRect(at.x, at.y) };
  return (
    <Base.Root open={open} onOpenChange={(next) => onOpenChange?.(next)}>
      {trigger && <Base.Trigger render={trigger} />}
      <Base.Portal>
        <Base.Positioner
          className={styles.positioner}
          anchor={anchor}
          side={side}
          align={align}
          sideOffset={6}
        >
          <Base.Popup aria-label={label} className={clsx(styles.panel, className)}>
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
