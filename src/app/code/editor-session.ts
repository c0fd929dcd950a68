import { editor } from "monaco-editor/editor";
import { endCoalescing } from "../state/editing";
import { useDiagnostics } from "../state/diagnostics";
import { type State, useStore } from "../state/store";
import { createEditor } from "./create-editor";
import { selectAtCursor, selectionMarks, showChange, showPendingLocation } from "./selection-sync";
import { showMarkers } from "./markers";
import { modelOf, showText } from "./models";
import { TYPESCRIPT_TAB } from "./open-file";

/** Scroll, cursor and folds by tab. They outlast the editor, which goes when its pane closes. */
const viewStates = new Map<string, editor.ICodeEditorViewState | null>();

/** One Monaco editor, kept in step with the store for as long as the code pane is open. */
export class EditorSession {
  private readonly view: editor.IStandaloneCodeEditor;
  private readonly marks: editor.IEditorDecorationsCollection;
  private readonly preview = editor.createModel("", "typescript");
  private readonly subscriptions: (() => void)[];
  private tab: string | undefined;

  constructor(container: HTMLElement) {
    const view = createEditor(container);
    this.view = view;
    this.marks = view.createDecorationsCollection();
    view.onDidChangeCursorPosition((event) => selectAtCursor(view, event));
    view.onDidBlurEditorText(endCoalescing);
    this.subscriptions = [
      useStore.subscribe((state, previous) => this.follow(state, previous)),
      useDiagnostics.subscribe(() => showMarkers(view.getModel())),
    ];
  }

  private follow(state: State, previous: State): void {
    if (state.opening !== previous.opening) viewStates.clear();
    if (state.document.files !== previous.document.files) showChange(this.view);
    if (state.module !== previous.module || state.selection !== previous.selection) {
      this.marks.set(selectionMarks(this.view, state));
    }
    showPendingLocation(this.view);
  }

  private rememberView(): void {
    if (this.tab !== undefined) viewStates.set(this.tab, this.view.saveViewState());
  }

  /** `readOnly` is the reason why the tab can't be edited, if it can't. */
  show(tab: string, readOnly: string | undefined): void {
    const { view } = this;
    this.rememberView();
    this.tab = tab;
    view.setModel(tab === TYPESCRIPT_TAB ? this.preview : modelOf(tab));
    view.updateOptions({ readOnly: readOnly !== undefined, readOnlyMessage: { value: readOnly ?? "" } });
    view.restoreViewState(viewStates.get(tab) ?? null);
    showMarkers(view.getModel());
    this.marks.set(selectionMarks(view, useStore.getState()));
    showPendingLocation(view);
  }

  setPreview(text: string): void {
    showText(this.preview, text);
  }

  focus(): void {
    this.view.focus();
  }

  dispose(): void {
    this.rememberView();
    for (const unsubscribe of this.subscriptions) unsubscribe();
    this.view.dispose();
    for (const model of editor.getModels()) model.dispose();
  }
}
