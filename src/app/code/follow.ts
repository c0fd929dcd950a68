import { editor, type IRange } from "monaco-editor/editor";
import { fieldAt } from "../../model/editor/symbols";
import { type Location, locate } from "../../model/locate";
import { endCoalescing } from "../state/editing";
import { reveal } from "../state/navigation";
import { type State, selectedBlocks, useStore } from "../state/store";
import styles from "./CodeEditor.module.css";
import { offsetAt, pathOf, rangeOf, refresh } from "./models";

type Editor = editor.IStandaloneCodeEditor;

/** Where the other views are pointing: what they last revealed, if it is still selected, or else the selection. */
function placeOfInterest(state: State, previous?: State): Location | undefined {
  const { revealed, module, selection } = state;
  const [block, ...others] = selectedBlocks(state);
  const isFresh = revealed && (previous ? revealed !== previous.revealed : revealed.blockId === block?.id);
  if (isFresh) return revealed.origin === "code" ? undefined : revealed;
  return block && others.length === 0 && selection !== previous?.selection
    ? locate(module, block)
    : undefined;
}

/** Puts the cursor at what another view selected or revealed, if that is in the file that is shown. */
export function showPlace(view: Editor, state: State, previous?: State): void {
  const place = placeOfInterest(state, previous);
  if (!place || place.file !== pathOf(view.getModel()?.uri)) return;
  // The editor's own cursor made this selection.
  if (previous && view.hasTextFocus() && state.revealed === previous.revealed) return;
  const range = rangeOf(place.file, place.span);
  view.setPosition(range.getStartPosition());
  view.revealRangeNearTopIfOutsideViewport(range, editor.ScrollType.Immediate);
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
