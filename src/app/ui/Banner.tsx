import clsx from "clsx";
import type { ReactNode } from "react";
import styles from "./Banner.module.css";
import { TONE_ICONS, type Tone, toneClass } from "./tone";

interface BannerProps {
  readonly tone?: Tone;
  /** Runs from edge to edge of a pane, with square corners. */
  readonly flush?: boolean;
  /** Small buttons. */
  readonly actions?: ReactNode;
  readonly className?: string | undefined;
  readonly children: ReactNode;
}

/** A message that stays for as long as its cause does. */
export function Banner({ tone = "neutral", flush, actions, className, children }: BannerProps): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx(styles.banner, toneClass(tone), flush && styles.flush, className)}
    >
      <Icon size={14} />
      <div className={styles.text}>{children}</div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}
