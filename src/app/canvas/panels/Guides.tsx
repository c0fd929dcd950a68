import { ViewportPortal } from "@xyflow/react";
import type { ReactNode } from "react";
import { useInteraction } from "../state/interaction";
import styles from "./Panels.module.css";

/** The lines that show what a dragged card is lined up with. */
export function Guides(): ReactNode {
  const guides = useInteraction(({ drag }) => drag?.guides);
  return (
    <ViewportPortal>
      {guides?.map(({ x, y, width, height }, index) => (
        <div key={index} className={styles.guide} style={{ translate: `${x}px ${y}px`, width, height }} />
      ))}
    </ViewportPortal>
  );
}
