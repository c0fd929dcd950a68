import { editor, type IRange } from "monaco-editor/editor";
import { fieldAt } from "../../ide/editor/symbols";
import { locate } from "../../terraform/locate";
import { endCoalescing } from "../state/editing";
import { reveal } from "../state/navigation";
import { type State, selectedBlocks, useStore } from "../state/store";
import styles from "./CodeEditor.module.css";
import { offsetAt, pathOf, rangeOf, refresh } from "./models";
import { takePendingLocation } from "./open-file";

type Editor = editor.IStandaloneCodeEditor;

/** Puts the cursor at what another view selected or revealed, once its file is the one shown. */
export function showPendingLocation(view: Editor): void {
  const place = takePendingLocation(pathOf(view.getModel()?.uri));
  // While the editor has the focus, the selection follows its cursor, so the cursor must not move.
  if (!place || (place.isSelection && view.hasTextFocus())) return;
  const range = rangeOf(place.file, place.span);
  view.setPosition(range.getStartPosition());
  const isInView = view.getVisibleRanges().some((visible) => visible.containsRange(range));
  // In a pane this short, Monaco's own "near the top" is halfway down.
  if (!isInView) view.setScrollTop(view.getTopForLineNumber(Math.max(1, range.startLineNumber - 2)));
}

export function selectionMarks(view: Editor, state: State): editor.IModelDeltaDecoration[] {
  const path = pathOf(view.getModel()?.uri);
  return selectedBlocks(state)
    .filter((block) => block.file === path)
    .map((block) => ({
      range: rangeOf(block.file, locate(state.module, block).span),
      options: { linesDecorationsClassName: styles.selected },
    }));
}

/** Shows a change made elsewhere, or by undo. */
export function showChange(view: Editor): void {
  const model = view.getModel();
  const changed: IRange | undefined = model ? refresh(model) : undefined;
  if (!changed) return;
  const end = { lineNumber: changed.endLineNumber, column: changed.endColumn };
  if (view.hasTextFocus()) view.setPosition(end);
  view.revealLineInCenterIfOutsideViewport(changed.startLineNumber, editor.ScrollType.Immediate);
}

/** Selects the block that the user moves the cursor into. */
export function selectAtCursor(
  view: Editor,
  { position, source, reason }: editor.ICursorPositionChangedEvent,
): void {
  const file = pathOf(view.getModel()?.uri);
  if (file === undefined || (source !== "mouse" && source !== "keyboard")) return;
  const moved = reason === editor.CursorChangeReason.Explicit;
  if (moved) endCoalescing();
  const { module, selection } = useStore.getState();
  const start = offsetAt(file, position);
  const field = fieldAt(module, file, start);
  if (!field || (source !== "mouse" && selection.includes(field.block.id))) return;
  reveal({ file, span: { start, end: start }, blockId: field.block.id, path: field.path, origin: "code" });
}
