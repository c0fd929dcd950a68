import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { dismiss, type Notice, useNotices } from "../ui/notices";
import { Button } from "../ui/Button";
import { TONE_ICONS, toneClass } from "../ui/tone";
import styles from "./Toasts.module.css";

const TONES = { info: "accent", success: "success", warning: "warning", error: "danger" } as const;

/** Long enough to read, and to reach for its button. */
function lifetimeOf({ text, action, tone }: Notice): number {
  return 3500 + text.length * 45 + (action || tone === "error" ? 6000 : 0);
}

function Toast({ notice }: { readonly notice: Notice }): ReactNode {
  const { id, text, action } = notice;
  const [held, setHeld] = useState(false);
  const tone = TONES[notice.tone];
  const Icon = TONE_ICONS[tone];
  useEffect(() => {
    const timer = held ? undefined : setTimeout(() => dismiss(notice.id), lifetimeOf(notice));
    return () => clearTimeout(timer);
  }, [notice, held]);
  return (
    <div
      role={tone === "danger" || tone === "warning" ? "alert" : "status"}
      className={clsx(styles.toast, toneClass(tone))}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      <Icon size={16} />
      <p className={styles.text}>{text}</p>
      {action && (
        <Button
          size="sm"
          onClick={() => {
            dismiss(id);
            action.run();
          }}
        >
          {action.title}
        </Button>
      )}
      <Button size="sm" variant="ghost" icon={X} aria-label="Dismiss" onClick={() => dismiss(id)} />
    </div>
  );
}

export function Toasts(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <section aria-label="Notices" aria-live="polite" className={styles.toasts}>
      {notices.map((notice) => (
        <Toast key={notice.id} notice={notice} />
      ))}
    </section>
  );
}
