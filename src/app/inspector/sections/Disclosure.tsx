import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./Section.module.css";

interface DisclosureProps {
  readonly open: boolean;
  readonly onToggle: () => void;
  readonly className?: string | undefined;
  readonly children: ReactNode;
}

export function Disclosure({
  open,
  onToggle,
  className = styles.more,
  children,
}: DisclosureProps): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={open}
      className={clsx(styles.disclosure, className)}
      onClick={onToggle}
    >
      <ChevronRight size={13} />
      {children}
    </button>
  );
}
