export interface Shortcut {
  readonly title: string;
  readonly keys: string;
}

/** The editor's own keys, which mean something only at its cursor. There they take precedence over any action's. */
export const CODE_SHORTCUTS: readonly Shortcut[] = [
  { title: "Suggest", keys: "Mod+Space" },
  { title: "Go to definition", keys: "F12" },
  { title: "Rename", keys: "F2" },
  { title: "Quick fix", keys: "Mod+." },
  { title: "Format the file", keys: "Shift+Alt+F" },
  { title: "Find and replace", keys: "Mod+F" },
  { title: "Leave the editor", keys: "Escape" },
];
