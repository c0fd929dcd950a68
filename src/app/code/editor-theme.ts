import { editor } from "monaco-editor/editor";
import type { Theme } from "../ui/theme";

/** Monaco's colour, and the design token that it takes. */
const COLORS = {
  "editor.background": "surface",
  "editor.foreground": "text",
  "editor.lineHighlightBackground": "surface-sunken",
  "editorLineNumber.foreground": "text-faint",
  "editorLineNumber.activeForeground": "text",
  "editorIndentGuide.background1": "border",
  "editorIndentGuide.activeBackground1": "border-strong",
  "editorBracketMatch.background": "accent-soft",
  "editorBracketMatch.border": "accent-soft",
  "editorBracketHighlight.foreground1": "text-muted",
  "editorBracketHighlight.foreground2": "text-muted",
  "editorBracketHighlight.foreground3": "text-muted",
  "editorError.foreground": "danger",
  "editorWarning.foreground": "warning",
  "editorWidget.background": "surface-raised",
  "editorWidget.border": "border-strong",
  "list.activeSelectionBackground": "surface-active",
  "list.activeSelectionForeground": "text",
  "list.activeSelectionIconForeground": "text",
  "list.highlightForeground": "accent-text",
  "list.focusHighlightForeground": "accent-text",
  "editorSuggestWidget.selectedBackground": "surface-active",
  "editorSuggestWidget.selectedForeground": "text",
  "editorSuggestWidget.selectedIconForeground": "text",
  "menu.background": "surface-raised",
  "menu.foreground": "text",
  "input.background": "surface",
  "input.border": "border-strong",
  "textLink.foreground": "accent-text",
  foreground: "text",
  focusBorder: "focus",
};

/** A kind of token in the text, and the design token that it takes. */
const SYNTAX = {
  "": "text",
  variable: "text",
  identifier: "text",
  comment: "text-faint",
  delimiter: "text-muted",
  operator: "text-muted",
  keyword: "accent-text",
  type: "accent-text",
  string: "success",
  number: "warning",
};

const SELECTION = { light: "#dcdbfa", dark: "#34346a" };

/** Monaco takes no CSS variables, so the tokens are read off an element. */
function hexOf(token: string): string {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--${token})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  return `#${channels
    .slice(0, 3)
    .map((channel) => Number(channel).toString(16).padStart(2, "0"))
    .join("")}`;
}

/** Call it once the page is in that theme. */
export function applyEditorTheme(theme: Theme): void {
  editor.defineTheme("groundplan", {
    base: theme === "dark" ? "vs-dark" : "vs",
    inherit: false,
    rules: Object.entries(SYNTAX).map(([token, color]) => ({ token, foreground: hexOf(color) })),
    colors: {
      ...Object.fromEntries(Object.entries(COLORS).map(([name, token]) => [name, hexOf(token)])),
      "editor.selectionBackground": SELECTION[theme],
    },
  });
  editor.setTheme("groundplan");
}
