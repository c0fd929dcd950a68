import "./monaco";
import { editor, KeyCode } from "monaco-editor/editor";
import { registerLanguageFeatures } from "./language";

const FONT = '"JetBrains Mono"';

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: "Code",
  automaticLayout: true,
  editContext: false,
  fixedOverflowWidgets: true,
  fontFamily: `${FONT}, monospace`,
  fontSize: 12,
  lineHeight: 19,
  padding: { top: 6, bottom: 6 },
  minimap: { enabled: false },
  lineNumbersMinChars: 4,
  lineDecorationsWidth: 4,
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  renderLineHighlightOnlyWhenFocus: true,
  renderFinalNewline: "on",
  scrollBeyondLastLine: false,
  scrollbar: { useShadows: false, verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  wordBasedSuggestions: "off",
  quickSuggestions: { other: true, strings: true, comments: false },
  // Otherwise Enter at the end of a finished word would take a suggestion, and not start a line.
  acceptSuggestionOnEnter: "smart",
  suggest: { snippetsPreventQuickSuggestions: false },
};

const NOTHING_TO_DISMISS = [
  "suggestWidgetVisible",
  "findWidgetVisible",
  "renameInputVisible",
  "inSnippetMode",
  "editorHasSelection",
  "editorHasMultipleSelections",
  "markersNavigationVisible",
  "messageVisible",
  "codeActionMenuVisible",
].map((key) => `!${key}`);

registerLanguageFeatures();
// Monaco measures characters once, and the font may not be there yet.
void document.fonts.load(`12px ${FONT}`).then(() => editor.remeasureFonts());

export function createEditor(container: HTMLElement): editor.IStandaloneCodeEditor {
  const view = editor.create(container, OPTIONS);
  // Tab indents here, so the keyboard needs another way out.
  view.addAction({
    id: "groundplan.leave",
    label: "Leave the editor",
    keybindings: [KeyCode.Escape],
    keybindingContext: NOTHING_TO_DISMISS.join(" && "),
    run: () => container.closest("section")?.querySelector<HTMLElement>('[aria-selected="true"]')?.focus(),
  });
  return view;
}
