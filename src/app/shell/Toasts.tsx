import { Toast } from "@base-ui/react/toast";
import clsx from "clsx";
import { X } from "lucide-react";
import { type CSSProperties, type ReactNode, useCallback, useEffect, useState } from "react";
import { Button } from "../ui/Button";
import { type NoticeOptions, showEarlyNotices, toastManager } from "../ui/notices";
import { TONE_ICONS, toneClass } from "../ui/tone";
import styles from "./Toasts.module.css";
import { useOpening } from "../open/opening";
import { useStore } from "../state/store";

const TONES = { info: "accent", success: "success", warning: "warning", error: "danger" } as const;

function Notice({ toast }: { readonly toast: Toast.Root.ToastObject<NoticeOptions> }): ReactNode {
  const { action, isOutdated, tone: kind = "info" } = toast.data ?? {};
  const [opening] = useState(useStore.getState().opening);
  // A warning or an error may be about the opening itself, so it stays.
  const isInformation = kind === "info" || kind === "success";
  const outdated = useStore(
    (state) => isOutdated?.() === true || (isInformation && state.opening !== opening),
  );
  const hasAction = useStore(() => action?.isAvailable?.() !== false);
  useEffect(() => {
    if (outdated) toastManager.close(toast.id);
  }, [outdated, toast.id]);
  const tone = TONES[kind];
  const Icon = TONE_ICONS[tone];
  const close = (): void => toastManager.close(toast.id);
  return (
    <Toast.Root
      toast={toast}
      // As a dialog, which is Base UI's role for it, it would turn off the page's keys.
      role={tone === "danger" || tone === "warning" ? "alert" : "status"}
      aria-modal={undefined}
      // Dragging selects the text.
      swipeDirection={[]}
      className={clsx(styles.toast, toneClass(tone))}
    >
      <Icon size={16} />
      <Toast.Description className={styles.text} />
      {action && hasAction && (
        <Button
          size="sm"
          onClick={() => {
            close();
            action.run();
          }}
        >
          {action.title}
        </Button>
      )}
      <Button size="sm" variant="ghost" icon={X} aria-label="Dismiss" onClick={close} />
    </Toast.Root>
  );
}

/** They are in a portal so that they lie over a dialog's backdrop, and are placed by measuring the pane. */
function Notices(): ReactNode {
  const { toasts } = Toast.useToastManager<NoticeOptions>();
  const [pane, setPane] = useState(new DOMRect());
  const measure = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setPane(element.getBoundingClientRect()));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const place = {
    "--pane-left": `${pane.left}px`,
    "--pane-width": `${pane.width}px`,
    "--pane-bottom": `${pane.bottom}px`,
  };
  return (
    <>
      <div ref={measure} className={styles.pane} />
      <Toast.Portal>
        <Toast.Viewport aria-label="Notices" className={styles.toasts} style={place as CSSProperties}>
          {toasts.toReversed().map((toast) => (
            <Notice key={toast.id} toast={toast} />
          ))}
        </Toast.Viewport>
      </Toast.Portal>
    </>
  );
}

/** Shows what `notify` is given. */
export function Toasts(): ReactNode {
  useEffect(showEarlyNotices, []);
  // What was said of the last files must not seem to be about the next ones.
  useEffect(
    () =>
      useOpening.subscribe(({ isOpening }, before) => isOpening && !before.isOpening && toastManager.close()),
    [],
  );
  return (
    <Toast.Provider toastManager={toastManager} limit={3}>
      <Notices />
    </Toast.Provider>
  );
}
