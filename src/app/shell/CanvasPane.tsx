import { type ComponentType, lazy, type ReactNode } from "react";
import { Canvas } from "../canvas/Canvas";
import { usePaletteQuery } from "../palette/search-box";
import { useStore } from "../state/store";
import { isBlank } from "../state/blank";
import { useDrawnView, type ViewName } from "../state/views";
import { PaneBoundary } from "./PaneBoundary";
import { Toasts } from "./Toasts";
import { DropHint, Welcome } from "./Welcome";
import styles from "./Workbench.module.css";

const VIEW_COMPONENTS: Readonly<Record<ViewName, ComponentType>> = {
  blocks: Canvas,
  architecture: lazy(async () => ({
    default: (await import("../architecture/ArchitectureView")).ArchitectureView,
  })),
  repository: lazy(async () => ({ default: (await import("../repository/RepositoryView")).RepositoryView })),
};

/** The chosen view, and over it the welcome for as long as the project is empty. */
export function CanvasPane(): ReactNode {
  const blank = useStore(isBlank);
  const view = useDrawnView();
  const View = VIEW_COMPONENTS[view];
  const searching = usePaletteQuery(({ query }) => query.trim() !== "");
  return (
    <div className={styles.canvasPane}>
      <div className={styles.pane} data-key-scope="canvas">
        <PaneBoundary key={view} name="The canvas">
          <View />
        </PaneBoundary>
      </div>
      {blank && (searching ? <DropHint /> : <Welcome />)}
      <Toasts />
    </div>
  );
}
