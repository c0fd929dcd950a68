import clsx from "clsx";
import type { ReactNode } from "react";
import styles from "./Notes.module.css";

interface DescriptionProps {
  readonly id?: string;
  readonly text: string | undefined;
  readonly open: boolean;
  readonly onOpenChange: (open: boolean) => void;
}

/** Descriptions are often Markdown. Only its code spans are shown as such; the rest stays text. */
function withCode(text: string): ReactNode[] {
  return text
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 === 0 ? part : <code key={index}>{part}</code>));
}

/** One line, until it is asked for: opening on focus would move the next field from under the pointer. */
export function Description({ id, text, open, onOpenChange }: DescriptionProps): ReactNode {
  if (!text?.trim()) return null;
  return (
    <p
      id={id}
      data-description
      className={clsx(styles.description, open && styles.open)}
      title={open ? undefined : text}
      onClick={() => onOpenChange(!open || getSelection()?.isCollapsed === false)}
    >
      {withCode(text.trim().replaceAll("**", ""))}
    </p>
  );
}
