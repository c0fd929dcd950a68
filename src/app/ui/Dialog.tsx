import { Dialog as Base } from "@base-ui/react/dialog";
import clsx from "clsx";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";
import styles from "./Dialog.module.css";

interface FrameProps {
  readonly onClose: () => void;
  readonly size?: "sm" | "md" | "lg" | "xl";
  /** The accessible name, where there is no title. */
  readonly label?: string;
  readonly children?: ReactNode;
}

let openDialogs = 0;

/** For styles. With `body:has(…)` instead, Chromium restyles the whole page whenever any element is added. */
function markBody(): () => void {
  const count = (change: number): void => {
    openDialogs += change;
    document.body.toggleAttribute("data-dialog-open", openDialogs > 0);
  };
  count(1);
  return () => count(-1);
}

/** A modal box with nothing in it, shown for as long as it is rendered. Focus goes to its first control. */
export function DialogFrame({ onClose, size = "sm", label, children }: FrameProps): ReactNode {
  return (
    <Base.Root open onOpenChange={(open) => open || onClose()}>
      <Base.Portal>
        <Base.Backdrop ref={markBody} className={styles.backdrop} />
        <Base.Popup aria-label={label} className={clsx(styles.dialog, styles[size])}>
          {children}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}

interface DialogProps extends Omit<FrameProps, "label"> {
  readonly title: string;
  readonly description?: ReactNode;
  /** Buttons, the main one last. */
  readonly footer?: ReactNode;
}

export function Dialog({ title, description, footer, children, ...frame }: DialogProps): ReactNode {
  return (
    <DialogFrame {...frame}>
      <div className={styles.header}>
        <Base.Title className={styles.title}>{title}</Base.Title>
        {description && <Base.Description className={styles.description}>{description}</Base.Description>}
      </div>
      <div className={styles.body}>{children}</div>
      {footer && <div className={styles.footer}>{footer}</div>}
      <Base.Close render={<Button variant="ghost" icon={X} aria-label="Close" className={styles.close} />} />
    </DialogFrame>
  );
}
