import type { EdgeProps } from "@xyflow/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import { shortLabel } from "../../../diagram/blocks/edge-label";
import { centreOf } from "../../../diagram/geometry/geometry";
import { arrowPath, linePath } from "../../../diagram/routing/polyline";
import type { FlowEdge } from "../state/elements";
import styles from "./ReferenceEdge.module.css";

export function ReferenceEdge({ data, selected }: EdgeProps<FlowEdge>): ReactNode {
  if (!data) return null;
  const { edge, route, relation, labelled } = data;
  const line = linePath(route.points);
  return (
    <g
      className={clsx(
        styles.edge,
        edge.faint && styles.faint,
        edge.inCycle && styles.cycle,
        selected && styles.selected,
      )}
      data-relation={relation}
    >
      <path d={line} className={styles.target} />
      <path d={line} className={clsx(styles.line, edge.indirect && styles.indirect)} />
      <path d={arrowPath(route.points)} className={styles.arrow} />
      <g className={clsx(styles.label, !labelled && styles.onHover)}>
        <rect {...route.label} rx={4} />
        <text {...centreOf(route.label)}>{shortLabel(edge.label)}</text>
      </g>
    </g>
  );
}
