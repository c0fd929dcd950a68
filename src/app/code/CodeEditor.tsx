import { type ReactNode, useCallback, useEffect, useRef } from "react";
import { isJsonFile } from "../../terraform/module-files";
import { dockTookFocus, usePanes } from "../state/panes";
import { isReadOnly, useStore } from "../state/store";
import { Banner } from "../ui/Banner";
import { useTheme } from "../ui/theme";
import styles from "./CodeEditor.module.css";
import { EditorSession } from "./editor-session";
import { applyEditorTheme } from "./editor-theme";
import { TYPESCRIPT_TAB, useOpenTab } from "./open-file";
import { TypeScriptPreview } from "./TypeScriptPreview";

function whyReadOnly(tab: string, locked: boolean): string | undefined {
  if (tab === TYPESCRIPT_TAB) return "This preview is made from the Terraform files. Edit those.";
  if (isJsonFile(tab)) return "JSON files are shown, but not edited.";
  return locked ? "This module is read-only." : undefined;
}

export function CodeEditor(): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const session = useRef<EditorSession>(undefined);
  const theme = useTheme();
  const tab = useOpenTab();
  const readOnly = whyReadOnly(tab, useStore(isReadOnly));
  const wantsFocus = usePanes((panes) => panes.dockWantsFocus);

  const showPreview = useCallback((text: string) => session.current?.setPreview(text), []);

  useEffect(() => applyEditorTheme(theme), [theme]);

  useEffect(() => {
    const opened = container.current ? new EditorSession(container.current) : undefined;
    session.current = opened;
    return () => opened?.dispose();
  }, []);

  useEffect(() => session.current?.show(tab, readOnly), [tab, readOnly]);

  useEffect(() => {
    if (!wantsFocus) return;
    session.current?.focus();
    dockTookFocus();
  }, [wantsFocus]);

  return (
    <div className={styles.pane}>
      {readOnly && tab !== TYPESCRIPT_TAB && <Banner flush>{readOnly}</Banner>}
      {tab === TYPESCRIPT_TAB && <TypeScriptPreview onText={showPreview} />}
      <div ref={container} className={styles.editor} />
    </div>
  );
}
