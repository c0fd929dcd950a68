import type { ReactNode } from "react";
import { Canvas } from "../canvas/Canvas";
import { usePaletteQuery } from "../palette/search-box";
import { useStore } from "../state/store";
import { isBlank } from "../state/blank";
import { PaneBoundary } from "./PaneBoundary";
import { Toasts } from "./Toasts";
import { DropHint, Welcome } from "./Welcome";
import styles from "./Workbench.module.css";

/** The canvas, and over it the welcome for as long as the project is empty. */
export function CanvasPane(): ReactNode {
  const blank = useStore(isBlank);
  const searching = usePaletteQuery(({ query }) => query.trim() !== "");
  return (
    <div className={styles.canvasPane}>
      <div className={styles.pane} data-key-scope="canvas">
        <PaneBoundary name="The canvas">
          <Canvas />
        </PaneBoundary>
      </div>
      {blank && (searching ? <DropHint /> : <Welcome />)}
      <Toasts />
    </div>
  );
}
