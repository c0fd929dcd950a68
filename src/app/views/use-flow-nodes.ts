import { type Node, Position } from "@xyflow/react";
import { useMemo } from "react";
import { noteRect } from "../../diagram/blocks/notes";
import { type Rect, shifted } from "../../diagram/geometry/geometry";
import type { Note } from "../../io/document";
import { HEADING_ID, isSelectable, noteElement } from "./elements";
import { type FlowNode, handlePoint } from "./PictureNodes";
import { type PictureView, usePictureState } from "./picture-state";

/** The frames, edges and labels have theirs in `Picture.module.css`. */
const LAYER = { box: 2, node: 3, note: 5, dragged: 6 };

/** With its size given in advance, React Flow need not measure a node. It keeps no selection of its own. */
function sized({
  x,
  y,
  width,
  height,
}: Rect): Pick<Node, "position" | "width" | "height" | "measured" | "selectable"> {
  return { position: { x, y }, width, height, measured: { width, height }, selectable: false };
}

type Drawn = Pick<PictureView, "picture" | "addressOf" | "emphasized" | "editing">;

function nodesOf({ picture, addressOf, emphasized, editing }: Drawn, openNote: Note | undefined): FlowNode[] {
  const { boxes, nodes, heading } = picture;
  const notes = [
    ...picture.notes,
    ...(openNote && !picture.notes.some(({ id }) => id === openNote.id) ? [openNote] : []),
  ];
  return [
    ...(heading
      ? [
          {
            id: HEADING_ID,
            type: "heading",
            ...sized(heading.rect),
            draggable: false,
            zIndex: LAYER.node,
            data: { heading },
          } as const,
        ]
      : []),
    ...boxes.map(
      (box): FlowNode => ({
        id: box.id,
        type: "box",
        ...sized(box.rect),
        draggable: editing !== undefined && box.origin !== undefined,
        zIndex: LAYER.box,
        // The pointer goes through all but the title, to pan the canvas.
        style: { pointerEvents: "none" },
        ...(isSelectable(box) && { ariaRole: "group", ariaLabel: box.name }),
        data: { box, picture, address: addressOf?.(box.id) },
      }),
    ),
    ...nodes.map(
      (node): FlowNode => ({
        id: node.id,
        type: "node",
        ...sized(node.rect),
        handles: [{ type: "source", position: Position.Right, ...handlePoint(node) }],
        draggable: editing !== undefined && node.origin !== undefined,
        zIndex: LAYER.node,
        ariaRole: "group",
        ariaLabel: node.name,
        data: {
          node,
          picture,
          address: addressOf?.(node.id),
          connectable: editing?.canConnect(node.id) ?? false,
          dimmed: emphasized?.has(node.id) === false,
        },
      }),
    ),
    ...notes.map(
      (note): FlowNode => ({
        id: noteElement(note).id,
        type: "note",
        ...sized(noteRect(note)),
        draggable: editing !== undefined,
        zIndex: LAYER.note,
        ariaRole: "note",
        data: { note },
      }),
    ),
  ];
}

/** What React Flow is given. Selecting and dragging keep each node's `data`, so that nothing is drawn again. */
export function useFlowNodes(
  { picture, addressOf, emphasized, editing }: Drawn,
  selected: ReadonlySet<string>,
): FlowNode[] {
  const openNote = usePictureState((state) => state.openNote);
  const drag = usePictureState((state) => state.drag);
  const nodes = useMemo(
    () => nodesOf({ picture, addressOf, emphasized, editing }, openNote),
    [picture, addressOf, emphasized, editing, openNote],
  );
  return useMemo(
    () =>
      nodes.map((node) => {
        const shown = selected.has(node.id) ? { ...node, selected: true } : node;
        return drag?.moving.has(node.id)
          ? { ...shown, position: shifted(node.position, drag.by), zIndex: LAYER.dragged }
          : shown;
      }),
    [nodes, selected, drag],
  );
}
