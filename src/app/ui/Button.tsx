import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import styles from "./Button.module.css";
import { Tooltip } from "./Tooltip";

interface ButtonProps extends ComponentProps<"button"> {
  readonly variant?: "primary" | "secondary" | "ghost" | "danger";
  readonly size?: "sm" | "md";
  readonly icon?: LucideIcon | undefined;
}

export function Button({
  variant = "secondary",
  size = "md",
  icon: Icon,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={clsx(styles.button, styles[variant], size === "sm" && styles.sm, className)}
      {...rest}
    >
      {Icon && <Icon size={size === "sm" ? 14 : 16} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  readonly icon: LucideIcon;
  /** The accessible name, which is also the tooltip. */
  readonly label: string;
  readonly keys?: string | undefined;
}

export function IconButton({ label, keys, className, ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip content={label} keys={keys}>
      <Button variant="ghost" aria-label={label} className={clsx(styles.square, className)} {...rest} />
    </Tooltip>
  );
}
