import "./monaco";
import { editor, KeyCode, KeyMod } from "monaco-editor/editor";
import { format } from "../../hcl/format";
import { setText } from "../../edit/operations/files";
import { run } from "../state/editing";
import { registerLanguageFeatures } from "./language";
import { pathOf, textOf } from "./models";

const FONT = '"JetBrains Mono"';

export const EDITOR_OPTIONS: editor.IStandaloneEditorConstructionOptions = {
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
  suggest: { snippetsPreventQuickSuggestions: false, filterGraceful: false },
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

function formatFile(view: editor.ICodeEditor): void {
  const path = pathOf(view.getModel()?.uri);
  if (path === undefined) return;
  // A change made by an operation would take the cursor to its first line.
  const before = view.saveViewState();
  run(setText(path, format(textOf(path))));
  view.restoreViewState(before);
}

/**
 * Monaco indents, outdents and closes brackets only on a line that it has tokenized, which it does in
 * idle time, and checking each keystroke leaves it little. Colouring a line tokenizes up to it at once.
 */
function tokenizeToCursor(view: editor.ICodeEditor): void {
  const [model, position] = [view.getModel(), view.getPosition()];
  if (model && position) editor.colorizeModelLine(model, position.lineNumber);
}

export function createEditor(container: HTMLElement): editor.IStandaloneCodeEditor {
  const view = editor.create(container, EDITOR_OPTIONS);
  view.onKeyDown(() => tokenizeToCursor(view));
  // Tab indents here, so the keyboard needs another way out.
  view.addAction({
    id: "groundplan.leave",
    label: "Leave the editor",
    keybindings: [KeyCode.Escape],
    keybindingContext: NOTHING_TO_DISMISS.join(" && "),
    run: () => container.closest("section")?.querySelector<HTMLElement>('[aria-selected="true"]')?.focus(),
  });
  view.addAction({
    id: "groundplan.format",
    label: "Format the file",
    keybindings: [KeyMod.Shift | KeyMod.Alt | KeyCode.KeyF],
    precondition: "!editorReadonly",
    contextMenuGroupId: "1_modification",
    run: formatFile,
  });
  return view;
}
