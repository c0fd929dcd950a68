import "@xyflow/react/dist/style.css";
import { type Edge, type Node, ReactFlow } from "@xyflow/react";
import { createRoot } from "react-dom/client";

export interface PlainDiagram {
  readonly nodes: Node[];
  readonly edges: Edge[];
  readonly width: number;
  readonly height: number;
}

/** The baseline: React Flow's default nodes and edges, which are simpler than Groundplan's, with no tuning. */
function show({ nodes, edges, width, height }: PlainDiagram): void {
  createRoot(document.getElementById("root") as HTMLElement).render(
    <div style={{ width, height }}>
      <ReactFlow defaultNodes={nodes} defaultEdges={edges} minZoom={0.001} fitView />
    </div>,
  );
}

addEventListener("diagram", (event) => show((event as CustomEvent<PlainDiagram>).detail));
