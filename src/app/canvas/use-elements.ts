import { useMemo, useState } from "react";
import { type Emphasis, emphasisOf } from "../../diagram/blocks/highlight";
import { EMPTY_LAYOUT, layoutOf } from "../../io/document";
import { useStore } from "../state/store";
import { castOf, type FlowEdge, type FlowNode, flowEdges, flowNodes, reusing } from "./state/elements";
import { type Drawing, showsNotes, useBoard } from "./state/canvas-store";
import { useInteraction } from "./state/interaction";
import { type Stage, useStage } from "./state/render-area";

interface Elements {
  readonly stage: Stage;
  readonly emphasis: Emphasis | undefined;
  readonly nodes: FlowNode[];
  readonly edges: FlowEdge[];
}

function holderOf({ scene }: Drawing, edge: string | undefined): string | undefined {
  return edge && scene.diagram.edges.find(({ id }) => id === edge)?.from;
}

/** What React Flow is given: the part of the drawing that is on stage, as it looks at this moment. */
export function useElements(drawing: Drawing | undefined): Elements {
  const stage = useStage(drawing?.scene);
  const selection = useStore((state) => state.selection);
  const withNotes = useBoard(showsNotes);
  const { notes } = useStore(({ document, module }) =>
    withNotes ? layoutOf(document, module.dir) : EMPTY_LAYOUT,
  );
  const { drag, selectedEdge, selectedNotes, openNote, hovered, connecting, dropBox } = useInteraction();
  const emphasis = useMemo(
    () => drawing && emphasisOf(drawing.structure, drawing.scene.diagram, selection),
    [drawing, selection],
  );
  const cast = useMemo(
    () =>
      drawing &&
      castOf(
        drawing,
        stage,
        [hovered, connecting, dropBox, holderOf(drawing, selectedEdge), ...(emphasis?.selected ?? [])].filter(
          (id) => id !== undefined,
        ),
      ),
    [drawing, stage, emphasis, hovered, connecting, dropBox, selectedEdge],
  );
  const [reuse] = useState(() => ({ nodes: reusing<FlowNode>(), edges: reusing<FlowEdge>() }));
  if (!drawing || !cast || !emphasis)
    return { stage, emphasis, nodes: reuse.nodes([]), edges: reuse.edges([]) };
  const look = { emphasis, drag, selectedEdge, selectedNotes };
  const allNotes = openNote ? [...notes.filter(({ id }) => id !== openNote.id), openNote] : notes;
  return {
    stage,
    emphasis,
    nodes: reuse.nodes(flowNodes(drawing, cast, allNotes, look)),
    edges: reuse.edges(flowEdges(drawing, cast, look)),
  };
}
