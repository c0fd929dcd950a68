import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./Placeholder.module.css";

interface PlaceholderProps {
  readonly icon?: LucideIcon;
  readonly title?: string;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

/** Fills a pane that has nothing to show, and says why. */
export function Placeholder({ icon: Icon, title, actions, children }: PlaceholderProps): ReactNode {
  return (
    <div className={styles.placeholder}>
      {Icon && <Icon size={22} />}
      {title && <p className={styles.title}>{title}</p>}
      {children && <div className={styles.text}>{children}</div>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}
