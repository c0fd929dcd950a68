import type { ConnectionLineComponentProps } from "@xyflow/react";
import type { ReactNode } from "react";
import { useInteraction } from "../state/interaction";

/** The line that follows the pointer while an edge is drawn. Escape takes it away before the button is let go. */
export function NewEdge({ fromX, fromY, toX, toY }: ConnectionLineComponentProps): ReactNode {
  const isDrawn = useInteraction(({ connecting }) => connecting !== undefined);
  return isDrawn && <path d={`M${fromX} ${fromY}L${toX} ${toY}`} className="react-flow__connection-path" />;
}
