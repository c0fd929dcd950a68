import { useMemo, useState } from "react";
import { type Highlight, highlightOf } from "../../diagram/blocks/highlight";
import { EMPTY_LAYOUT, layoutOf } from "../../io/document";
import { useStore } from "../state/store";
import {
  visibleElements,
  type FlowEdge,
  type FlowNode,
  flowEdges,
  flowNodes,
  reusing,
} from "./state/elements";
import type { Drawing } from "../../diagram/view/drawing";
import { showsNotes, useCanvasStore } from "../state/canvas-store";
import { useInteraction } from "./state/interaction";
import { type RenderArea, useRenderArea } from "./state/render-area";
import { useChangedOnly } from "./use-changes";
import { useGradually } from "./use-gradually";

interface Elements {
  readonly renderArea: RenderArea;
  readonly highlight: Highlight | undefined;
  readonly nodes: FlowNode[];
  readonly edges: FlowEdge[];
}

function holderOf({ scene }: Drawing, edge: string | undefined): string | undefined {
  return edge && scene.diagram.edges.find(({ id }) => id === edge)?.from;
}

/** What React Flow is given: the part of the drawing that is in the render area, as it looks at this moment. */
export function useElements(drawing: Drawing | undefined): Elements {
  const renderArea = useRenderArea(drawing?.scene);
  const selection = useStore((state) => state.selection);
  const withNotes = useCanvasStore(showsNotes);
  const { notes } = useStore(({ document, module }) =>
    withNotes ? layoutOf(document, module.dir) : EMPTY_LAYOUT,
  );
  const { drag, selectedEdge, selectedInner, selectedNotes, openNote, hovered, connecting, dropBox } =
    useInteraction();
  const highlight = useMemo(
    () =>
      drawing &&
      highlightOf(drawing.structure, drawing.scene.diagram, selectedInner ? [selectedInner] : selection),
    [drawing, selection, selectedInner],
  );
  const inArea = useMemo(
    () =>
      drawing &&
      visibleElements(
        drawing,
        renderArea,
        [
          hovered,
          connecting,
          dropBox,
          holderOf(drawing, selectedEdge),
          ...(highlight?.selected ?? []),
        ].filter((id) => id !== undefined),
      ),
    [drawing, renderArea, highlight, hovered, connecting, dropBox, selectedEdge],
  );
  const visible = useGradually(drawing, useChangedOnly(drawing, inArea), renderArea.area);
  const [reuse] = useState(() => ({ nodes: reusing<FlowNode>(), edges: reusing<FlowEdge>() }));
  if (!drawing || !visible || !highlight)
    return { renderArea, highlight, nodes: reuse.nodes([]), edges: reuse.edges([]) };
  const display = { highlight, drag, selectedEdge, selectedNotes };
  const allNotes = openNote ? [...notes.filter(({ id }) => id !== openNote.id), openNote] : notes;
  return {
    renderArea,
    highlight,
    nodes: reuse.nodes(flowNodes(drawing, visible, allNotes, display)),
    edges: reuse.edges(flowEdges(drawing, visible, display)),
  };
}
