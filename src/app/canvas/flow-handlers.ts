import type { ReactFlowProps } from "@xyflow/react";
import type { MouseEvent } from "react";
import { useStore } from "../state/store";
import type { FlowEdge, FlowNode } from "./state/elements";
import { finishEdge, showEdgeCode } from "./gestures/connecting";
import { drag, press, release } from "./gestures/dragging";
import { toggleCollapsed } from "./gestures/folding";
import { openNote } from "./gestures/notes";
import { openBlock, setSelection, toggled } from "./gestures/selecting";
import { useInteraction } from "./state/interaction";

function click({ shiftKey, ctrlKey, metaKey }: MouseEvent, node: FlowNode): void {
  const adding = shiftKey || ctrlKey || metaKey;
  const [blocks, notes] = adding
    ? [useStore.getState().selection, useInteraction.getState().selectedNotes]
    : [[], []];
  if (node.type === "block") setSelection(toggled(blocks, node.id), notes);
  else setSelection(blocks, toggled(notes, node.data.note.id));
}

function doubleClick(_: MouseEvent, node: FlowNode): void {
  if (node.type === "note") openNote(node.data.note);
  else if (node.data.node.shape === "collapsed") toggleCollapsed([node.data.node]);
  else openBlock(node.id);
}

/** React Flow reports gestures, and holds no state of its own: selection and positions come from the stores. */
export const FLOW_HANDLERS: ReactFlowProps<FlowNode, FlowEdge> = {
  onNodeClick: click,
  onNodeDoubleClick: doubleClick,
  onNodeContextMenu: (event, node) => node.selected || click(event, node),
  onNodeDragStart: press,
  onNodeDrag: drag,
  onNodeDragStop: release,
  onEdgeClick: (_, { id }) => setSelection([], [], id),
  onEdgeContextMenu: (_, { id }) => setSelection([], [], id),
  onEdgeDoubleClick: (_, { data }) => data && showEdgeCode(data.edge),
  onPaneClick: () => setSelection([]),
  onPaneContextMenu: () => setSelection([]),
  onConnectStart: (_, { nodeId }) => useInteraction.setState({ connecting: nodeId ?? undefined }),
  onConnectEnd: finishEdge,
};
