import "@xyflow/react/dist/base.css";
import {
  Background,
  ConnectionMode,
  ReactFlow,
  type ReactFlowProps,
  ReactFlowProvider,
  useReactFlowStoreApi,
  useViewportStore,
} from "@xyflow/react";
import {
  type CSSProperties,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useRef,
} from "react";
import { boundsOf, pointRect } from "../../diagram/geometry/geometry";
import { nodesAt } from "../../diagram/scene/scene";
import type { Point } from "../../io/document";
import { useChanges } from "../state/changes";
import { useStore } from "../state/store";
import { ContextMenu } from "../ui/Menu";
import styles from "./Canvas.module.css";
import type { FlowEdge, FlowNode } from "./state/elements";
import { FLOW_HANDLERS } from "./flow-handlers";
import { PALETTE_DROP_HANDLERS } from "./gestures/palette-drop";
import { selectWithin } from "./gestures/selecting";
import { BlockNode } from "./nodes/BlockNode";
import { NewEdge } from "./nodes/NewEdge";
import { NoteNode } from "./nodes/NoteNode";
import { ReferenceEdge } from "./nodes/ReferenceEdge";
import { Minimap } from "./overview/Minimap";
import { Overview } from "./overview/Overview";
import { contextEntries } from "./context-menu";
import { AbsentSwitch } from "./panels/AbsentSwitch";
import { ChangeLayer } from "./panels/ChangeLayer";
import { Guides } from "./panels/Guides";
import { Legend } from "./panels/Legend";
import panels from "./panels/Panels.module.css";
import { Progress } from "./panels/Progress";
import { Prompts } from "./panels/Prompts";
import { Toolbar } from "./Toolbar";
import { currentScene, useCanvasStore } from "../state/canvas-store";
import { attachViewport, MIN_HEIGHT_FOR_MINIMAP, toCanvas, ZOOM } from "./state/viewport";
import { canvasController } from "./state/controller";
import { useInteraction } from "./state/interaction";
import { useElements } from "./use-elements";

const SETTINGS: ReactFlowProps<FlowNode, FlowEdge> = {
  nodeTypes: { block: BlockNode, note: NoteNode },
  edgeTypes: { reference: ReferenceEdge },
  minZoom: ZOOM.min,
  maxZoom: ZOOM.max,
  panOnDrag: [0, 1],
  zoomOnDoubleClick: false,
  paneDragThreshold: 3,
  nodeDragThreshold: 0,
  connectionMode: ConnectionMode.Loose,
  connectionLineComponent: NewEdge,
  connectOnClick: false,
  zIndexMode: "manual",
  // The canvas is one stop for the keyboard, and its actions do the rest.
  nodesFocusable: false,
  edgesFocusable: false,
  disableKeyboardA11y: true,
  deleteKeyCode: null,
  attributionPosition: "bottom-right",
};

/** The controller moves the viewport, so it starts once the canvas has a size. */
function useController(): void {
  const stores = useReactFlowStoreApi();
  const measured = useViewportStore(({ width }) => width > 0);
  useEffect(() => {
    if (!measured) return undefined;
    const stops = [attachViewport(stores), canvasController.start()];
    return () => stops.forEach((stop) => stop());
  }, [stores, measured]);
}

/** In the overview the node under the pointer becomes an element, so that it can be clicked and dragged as usual. */
function trackHovered(event: PointerEvent): void {
  const scene = currentScene();
  const hovered = scene && nodesAt(scene, toCanvas(event))[0]?.id;
  if (event.buttons === 0 && hovered !== useInteraction.getState().hovered)
    useInteraction.setState({ hovered });
}

function Announcement(): ReactNode {
  const own = useStore(({ module, selection }) =>
    selection.length > 1 ? `${selection.length} blocks` : module.byId.get(selection[0] ?? "")?.address,
  );
  const text =
    useInteraction(({ selectedInner }) => currentScene()?.diagram.nodes.get(selectedInner ?? "")?.key) ?? own;
  return (
    <div className={styles.announcement} aria-live="polite">
      {text && `Selected ${text}`}
    </div>
  );
}

function Surface(): ReactNode {
  useController();
  const drawing = useCanvasStore((state) => state.drawing);
  const { renderArea, highlight, nodes, edges } = useElements(drawing);
  const changes = useChanges((state) => state.blocks);
  const pressedAt = useRef<Point>(undefined);
  const endMarquee = useCallback((event: MouseEvent) => {
    if (pressedAt.current) selectWithin(boundsOf([pressedAt.current, toCanvas(event)].map(pointRect)));
  }, []);
  const isRoomy = useViewportStore(({ height }) => height >= MIN_HEIGHT_FOR_MINIMAP);
  const hasBlocks = useStore(({ module }) => module.blocks.length > 0);
  const hasNodes = drawing !== undefined && drawing.scene.rects.size > 0;
  return (
    <div
      className={styles.canvas}
      role="application"
      aria-label="Canvas"
      tabIndex={0}
      style={{ "--stroke": renderArea.stroke } as CSSProperties}
      data-distant={renderArea.distant || undefined}
    >
      {drawing && highlight && renderArea.overview && renderArea.area && (
        <Overview
          drawing={drawing}
          area={renderArea.area}
          zoom={renderArea.zoom}
          selected={highlight.selected}
        />
      )}
      <ContextMenu entries={() => contextEntries(pressedAt.current)}>
        <div
          className={styles.surface}
          onPointerDownCapture={(event) => (pressedAt.current = toCanvas(event))}
          onPointerMove={renderArea.overview ? trackHovered : undefined}
          {...PALETTE_DROP_HANDLERS}
        >
          <ReactFlow {...SETTINGS} {...FLOW_HANDLERS} nodes={nodes} edges={edges} onSelectionEnd={endMarquee}>
            {!renderArea.distant && <Background gap={24} size={1.5} color="var(--border-strong)" />}
            <Guides />
            {drawing && changes && <ChangeLayer drawing={drawing} changes={changes} area={renderArea.area} />}
          </ReactFlow>
        </div>
      </ContextMenu>
      {drawing && hasBlocks && !hasNodes && (
        <p className={panels.nothingShown}>
          Every block is in a hidden layer or has no instance. Show them under View options.
        </p>
      )}
      {drawing && hasBlocks && <Toolbar />}
      {highlight && <Legend highlight={highlight} />}
      {hasNodes && isRoomy && highlight && <Minimap drawing={drawing} selected={highlight.selected} />}
      {drawing && <AbsentSwitch drawing={drawing} />}
      <Prompts />
      <Progress />
      <Announcement />
    </div>
  );
}

export function Flow(): ReactNode {
  return (
    <ReactFlowProvider>
      <Surface />
    </ReactFlowProvider>
  );
}
