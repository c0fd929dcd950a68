import { labelSize } from "../blocks/edge-label";
import type { Diagram, DiagramNode } from "../blocks/types";
import type { LayoutRequest } from "./types";

/** Asks for a layout of some of a diagram's nodes. Those whose box is not among them count as top-level. */
export function layoutRequest(diagram: Diagram, nodes: readonly DiagramNode[]): LayoutRequest {
  const ids = new Set(nodes.map(({ id }) => id));
  return {
    nodes: nodes.map(({ id, parent, width, height }) => ({
      id,
      parent: parent !== undefined && ids.has(parent) ? parent : undefined,
      width,
      height,
    })),
    edges: diagram.edges
      .filter(({ from, to }) => ids.has(from) && ids.has(to))
      .map(({ from, to, label, faint }) => ({ from, to, labelWidth: labelSize(label).width, faint })),
  };
}
