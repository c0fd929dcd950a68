import { editor, MarkerSeverity } from "monaco-editor/editor";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import { useDiagnostics } from "../state/diagnostics";
import { useStore } from "../state/store";
import { pathOf, rangeOf } from "./models";

/** A file's problems, unless they are about older text. */
export function problemsIn(path: string): Diagnostic[] | undefined {
  const { module, diagnostics } = useDiagnostics.getState();
  return module === useStore.getState().module ? diagnostics.filter(({ file }) => file === path) : undefined;
}

function markerOf({ severity, summary, detail, file, span }: Diagnostic): editor.IMarkerData {
  const { startLineNumber, startColumn, endLineNumber, endColumn } = rangeOf(file, span);
  return {
    severity: severity === "error" ? MarkerSeverity.Error : MarkerSeverity.Warning,
    message: `${summary}\n${detail}`,
    startLineNumber,
    startColumn,
    endLineNumber,
    endColumn,
  };
}

/** Until the checks catch up with an edit, the old markers stay and move with the text. */
export function showMarkers(model: editor.ITextModel | null): void {
  const path = pathOf(model?.uri);
  const problems = path === undefined ? undefined : problemsIn(path);
  if (model && problems) editor.setModelMarkers(model, "groundplan", problems.map(markerOf));
}
