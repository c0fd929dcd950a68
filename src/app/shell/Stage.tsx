import { type ReactNode, useEffect } from "react";
import { type State, useStore } from "../state/store";
import { Boundary } from "./Boundary";
import { restoreDock } from "./panes";
import { Toasts } from "./Toasts";
import { Welcome } from "./Welcome";
import styles from "./Workbench.module.css";

function isBlank({ document }: State): boolean {
  for (const text of document.files.values()) if (/\S/.test(text)) return false;
  return true;
}

/** The canvas, and over it the welcome for as long as the project is empty. */
export function Stage(): ReactNode {
  const blank = useStore(isBlank);
  useEffect(() => {
    if (!blank) restoreDock();
  }, [blank]);
  return (
    <div className={styles.stage}>
      <div className={styles.pane} data-key-scope="canvas">
        <Boundary name="The canvas">{null}</Boundary>
      </div>
      {blank && <Welcome />}
      <Toasts />
    </div>
  );
}
