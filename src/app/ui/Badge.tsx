import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import styles from "./Badge.module.css";
import { type Tone, toneClass } from "./tone";

interface BadgeProps extends ComponentProps<"span"> {
  readonly tone?: Tone;
}

export function Badge({ tone = "neutral", className, ...rest }: BadgeProps): ReactNode {
  return <span className={clsx(styles.badge, toneClass(tone), className)} {...rest} />;
}
