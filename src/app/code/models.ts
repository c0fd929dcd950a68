import { editor, type IPosition, type IRange, Range, Uri } from "monaco-editor/editor";
import type { Span } from "../../hcl/ast";
import { indexLines, type LineIndex, type LineAndColumn } from "../../hcl/lines";
import { applyTyping, editsBetween, mirrorOf } from "../../ide/editor/mirror";
import { isJsonFile } from "../../terraform/module-files";
import { typeText } from "../state/editing";
import { useStore } from "../state/store";

const SCHEME = "project";

function uriOf(path: string): Uri {
  return Uri.from({ scheme: SCHEME, path: `/${path}` });
}

/** The file that a model mirrors. The preview mirrors none. */
export function pathOf(uri: Uri | undefined): string | undefined {
  return uri?.scheme === SCHEME ? uri.path.slice(1) : undefined;
}

export function textOf(path: string): string {
  return useStore.getState().document.files.get(path) ?? "";
}

let indexed = { text: "", lines: indexLines("") };

function linesOf(path: string): LineIndex {
  const text = textOf(path);
  if (indexed.text !== text) indexed = { text, lines: indexLines(text) };
  return indexed.lines;
}

function between(start: LineAndColumn, end: LineAndColumn): Range {
  return new Range(start.line, start.column, end.line, end.column);
}

/** Offsets differ between a file and its mirror, so they are translated by line and column. */
export function rangeOf(path: string, { start, end }: Span): Range {
  const lines = linesOf(path);
  return between(lines.positionAt(start), lines.positionAt(end));
}

export function offsetAt(path: string, { lineNumber, column }: IPosition): number {
  return linesOf(path).offsetAt({ line: lineNumber, column });
}

/** Brings a model up to a text without touching its undo stack, and returns where the first change ends. */
export function showText(model: editor.ITextModel, text: string): IRange | undefined {
  const [before, after] = [model.getValue(), mirrorOf(text)];
  if (before === after) return undefined;
  const edits = editsBetween(before, after).map(({ start, end, text }) => ({
    range: between(start, end),
    text,
  }));
  return model.applyEdits(edits, true)[0]?.range;
}

/** Catches a model up with its file. */
export function refresh(model: editor.ITextModel): IRange | undefined {
  const path = pathOf(model.uri);
  return path === undefined ? undefined : showText(model, textOf(path));
}

function takeTyping(
  model: editor.ITextModel,
  path: string,
  { changes }: editor.IModelContentChangedEvent,
): void {
  if (model.getValue() === mirrorOf(textOf(path))) return;
  const edits = changes.map(({ range, text }) => ({
    start: { line: range.startLineNumber, column: range.startColumn },
    end: { line: range.endLineNumber, column: range.endColumn },
    text,
  }));
  if (typeText(path, edits.reduce(applyTyping, textOf(path))).kind === "refusal") refresh(model);
}

export function modelOf(path: string): editor.ITextModel {
  const known = editor.getModel(uriOf(path));
  if (known) {
    refresh(known);
    return known;
  }
  // JSON is only shown, and TypeScript's colours serve for it.
  const model = editor.createModel(
    mirrorOf(textOf(path)),
    isJsonFile(path) ? "typescript" : "hcl",
    uriOf(path),
  );
  model.setEOL(editor.EndOfLineSequence.LF);
  model.detectIndentation(true, 2);
  model.onDidChangeContent((event) => takeTyping(model, path, event));
  return model;
}
