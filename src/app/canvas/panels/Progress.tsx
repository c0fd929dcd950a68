import type { ReactNode } from "react";
import { useCanvasStore } from "../../state/canvas-store";
import styles from "./Panels.module.css";

export function Progress(): ReactNode {
  const progress = useCanvasStore((state) => state.progress);
  if (!progress) return null;
  return (
    <label className={styles.progress}>
      Arranging {progress.nodes.toLocaleString("en")} blocks…
      <progress value={progress.share} />
    </label>
  );
}
