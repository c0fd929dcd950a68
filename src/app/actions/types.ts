import type { LucideIcon } from "lucide-react";

/** The headings of the command palette and the shortcuts sheet, in order. */
export const ACTION_GROUPS = ["Project", "Edit", "Refactor", "Canvas", "View", "Export", "Help"] as const;

/** One object serves the key, the menu item and the command palette. It reads the stores for itself. */
export interface Action {
  readonly id: string;
  readonly title: string;
  readonly group: (typeof ACTION_GROUPS)[number];
  readonly icon?: LucideIcon;
  /** "Mod+Shift+Z", "Delete", "F2", "?". Mod is Ctrl, or Command on a Mac. The first is the one shown. */
  readonly keys?: readonly string[];
  /**
   * Where the keys work.
   * - `page` (the default): outside text fields, dialogs and menus.
   * - `everywhere`: in those too.
   * - `canvas`: while focus is on the canvas or nowhere, and text isn't being typed.
   * - `native`: the keys are only shown, since the feature handles them itself (the clipboard's, say).
   */
  readonly scope?: "page" | "everywhere" | "canvas" | "native";
  readonly danger?: boolean;
  readonly enabled?: () => boolean;
  /** Makes it a toggle. */
  readonly checked?: () => boolean;
  readonly run: () => void;
}
