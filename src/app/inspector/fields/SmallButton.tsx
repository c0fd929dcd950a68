import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "../../ui/Button";
import styles from "./Field.module.css";

interface SmallButtonProps extends ComponentProps<"button"> {
  readonly icon: LucideIcon;
  readonly label: string;
}

/** An icon button with the browser's own tooltip, since a form can hold hundreds. */
export function SmallButton({ label, ...rest }: SmallButtonProps): ReactNode {
  return (
    <Button variant="ghost" size="sm" aria-label={label} title={label} {...rest} className={styles.small} />
  );
}
