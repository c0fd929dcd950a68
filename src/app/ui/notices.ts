import { Toast } from "@base-ui/react/toast";
import { messageOf } from "../../io/input-error";

interface NoticeAction {
  readonly title: string;
  readonly run: () => void;
  readonly isAvailable?: () => boolean;
}

export interface NoticeOptions {
  readonly tone?: "info" | "success" | "warning" | "error";
  readonly action?: NoticeAction | undefined;
  /** Asked after each change of the store. The toast closes when what it reports no longer holds. */
  readonly isOutdated?: () => boolean;
}

export const toastManager = Toast.createToastManager<NoticeOptions>();

/** The manager drops what it is given before its provider has mounted, and a project starts loading before that. */
let early: Parameters<typeof notify>[] | undefined = [];

export function showEarlyNotices(): void {
  const notices = early ?? [];
  early = undefined;
  for (const notice of notices) notify(...notice);
}

/** Shows a toast. The same text again replaces the first. */
export function notify(text: string, options: NoticeOptions = {}): void {
  if (early) return void early.push([text, options]);
  // Long enough to read, and to reach for its button.
  const timeout = 3500 + text.length * 45 + (options.action || options.tone === "error" ? 6000 : 0);
  toastManager.add({ id: text, description: text, timeout, data: options });
}

/** For a part of the app that crashed, or whose code could not be fetched. */
export function reportFailure(error: unknown): void {
  notify(`That didn't work, and your files are unharmed. ${messageOf(error)}`, { tone: "error" });
}
