import { Tooltip as Base } from "@base-ui/react/tooltip";
import type { ReactElement, ReactNode } from "react";
import { Kbd } from "./Kbd";
import styles from "./popup.module.css";

interface TooltipProps {
  readonly content: ReactNode;
  readonly keys?: string | undefined;
  /** One element that passes its props and ref on to the DOM. */
  readonly children: ReactElement;
}

export function Tooltip({ content, keys, children }: TooltipProps): ReactNode {
  return (
    <Base.Root disableHoverablePopup>
      <Base.Trigger render={children} />
      <Base.Portal>
        <Base.Positioner className={styles.positioner} side="bottom" sideOffset={6}>
          <Base.Popup className={styles.tooltip}>
            {content}
            {keys && <Kbd keys={keys} />}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
