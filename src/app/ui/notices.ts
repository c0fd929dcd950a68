import { create } from "zustand";
import { messageOf } from "../../io/input-error";

export interface Notice {
  readonly id: number;
  readonly text: string;
  readonly tone: "info" | "success" | "warning" | "error";
  readonly action?: { readonly title: string; readonly run: () => void } | undefined;
}

const MOST_SHOWN = 3;
let lastId = 0;

export const useNotices = create<{ readonly notices: readonly Notice[] }>(() => ({ notices: [] }));

/** Shows a passing message. Saying the same again replaces the first. */
export function notify(
  text: string,
  { tone = "info", action }: Partial<Pick<Notice, "tone" | "action">> = {},
): void {
  useNotices.setState(({ notices }) => ({
    notices: [
      ...notices.filter((notice) => notice.text !== text),
      { id: ++lastId, text, tone, action },
    ].slice(-MOST_SHOWN),
  }));
}

/** For a part of the app that crashed, or whose code could not be fetched. */
export function reportFailure(error: unknown): void {
  notify(`That didn't work, and your files are unharmed. ${messageOf(error)}`, { tone: "error" });
}

export function dismiss(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}
