import { editor, MarkerSeverity } from "monaco-editor/editor";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { sequencesIn, type TextProblem } from "../../ide/documents/template";
import type { IamActions } from "../../schema/types";
import { EDITOR_OPTIONS } from "../code/create-editor";
import { applyEditorTheme } from "../code/editor-theme";
import { useTheme } from "../ui/theme";
import type { DocumentRequest } from "../inspector/panel/open-document";
import styles from "./Documents.module.css";
import { languageOf, provideCompletion, rangeOf } from "./languages";

interface TextPaneProps {
  readonly request: DocumentRequest;
  /** It is read once: from then on the text changes only here. */
  readonly text: string;
  readonly problems: readonly TextProblem[];
  readonly actions: IamActions | undefined;
  readonly onChange: (text: string) => void;
}

export function TextPane({ request, text, problems, actions, onChange }: TextPaneProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const view = useRef<editor.IStandaloneCodeEditor>(undefined);
  const expressions = useRef<editor.IEditorDecorationsCollection>(undefined);
  const theme = useTheme();
  const firstText = useEffectEvent(() => text);
  const changed = useEffectEvent(onChange);

  useEffect(() => applyEditorTheme(theme), [theme]);

  useEffect(() => {
    if (!container.current) return undefined;
    const model = editor.createModel(firstText(), languageOf(request.kind.language));
    model.setEOL(editor.EndOfLineSequence.LF);
    model.detectIndentation(true, 2);
    const created = editor.create(container.current, {
      ...EDITOR_OPTIONS,
      model,
      ariaLabel: "Document",
      fontSize: 13,
      lineHeight: 20,
      unusualLineTerminators: "off",
    });
    created.onDidChangeModelContent(() => changed(model.getValue(editor.EndOfLinePreference.LF, true)));
    view.current = created;
    expressions.current = created.createDecorationsCollection();
    // The arrow keys go on choosing between the tabs.
    if (document.activeElement?.role !== "tab") created.focus();
    return () => {
      created.dispose();
      model.dispose();
    };
  }, [request]);

  useEffect(() => {
    const completion = provideCompletion(request, actions);
    return () => completion.dispose();
  }, [request, actions]);

  useEffect(() => {
    const model = view.current?.getModel();
    if (!model) return;
    const markers = problems.map(({ severity, message, start, end }) => ({
      ...rangeOf(model, { start, end: Math.max(end, start + 1) }),
      message,
      severity: severity === "error" ? MarkerSeverity.Error : MarkerSeverity.Warning,
    }));
    editor.setModelMarkers(model, "document", markers);
    const options = { inlineClassName: styles.expression ?? null };
    expressions.current?.set(
      sequencesIn(model.getValue()).map((span) => ({ range: rangeOf(model, span), options })),
    );
  }, [problems]);

  return <div ref={container} className={styles.text} />;
}
