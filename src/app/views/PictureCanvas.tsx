/** Draws a laid-out picture, with selection, pan, zoom, find and the keyboard. One is shown at a time. */
import "@xyflow/react/dist/base.css";
import {
  type ConnectionLineComponentProps,
  ReactFlow,
  type ReactFlowProps,
  ReactFlowProvider,
  useViewportStore,
} from "@xyflow/react";
import clsx from "clsx";
import { type DOMAttributes, type ReactNode, useEffect, useLayoutEffect, useMemo, useRef } from "react";
import type { Picture } from "../../diagram/architecture/model/types";
import { boundsOf, pointRect } from "../../diagram/geometry/geometry";
import type { Point } from "../../io/document";
import { ActionButton } from "../actions/ActionButton";
import { menuItem } from "../actions/menu-item";
import canvas from "../canvas/Canvas.module.css";
import panels from "../canvas/panels/Panels.module.css";
import { focusCanvas, toCanvas, ZOOM } from "../canvas/state/viewport";
import { Button } from "../ui/Button";
import { matchesKeys } from "../ui/keys";
import { ContextMenu } from "../ui/Menu";
import { PickList } from "../ui/PickList";
import { edgeName, elementsOf, type PictureElement } from "./elements";
import {
  clickElement,
  continueDrag,
  DRAG_THRESHOLD,
  endConnecting,
  endDrag,
  openElement,
  selectForMenu,
  selectWithin,
  startDrag,
} from "./gestures";
import styles from "./Picture.module.css";
import { PICTURE_ACTIONS } from "./picture-actions";
import { PictureLayers } from "./PictureLayers";
import { type FlowNode, NODE_TYPES } from "./PictureNodes";
import { currentView, type PictureView, selectedElements, usePictureState } from "./picture-state";
import { useFlowNodes } from "./use-flow-nodes";
import { useViewport } from "./use-viewport";

/** Past this many nodes, only those in view go into the page. */
const MAX_ALWAYS_DRAWN = 400;

/** Escape takes the line away before the button is let go. */
function NewArrow({ fromX, fromY, toX, toY }: ConnectionLineComponentProps): ReactNode {
  const isDrawn = usePictureState(({ connecting }) => connecting !== undefined);
  return isDrawn && <path d={`M${fromX} ${fromY}L${toX} ${toY}`} className="react-flow__connection-path" />;
}

const SETTINGS: ReactFlowProps<FlowNode> = {
  nodeTypes: NODE_TYPES,
  minZoom: ZOOM.min,
  maxZoom: ZOOM.max,
  panOnDrag: [0, 1],
  zoomOnDoubleClick: false,
  paneDragThreshold: 3,
  nodeDragThreshold: DRAG_THRESHOLD,
  connectionLineComponent: NewArrow,
  connectOnClick: false,
  autoPanOnSelection: false,
  zIndexMode: "manual",
  // The canvas is one stop for the keyboard, and its actions do the rest.
  nodesFocusable: false,
  disableKeyboardA11y: true,
  deleteKeyCode: null,
  attributionPosition: "bottom-right",
  onNodeClick: (event, { id }) => clickElement(event, id),
  onNodeDoubleClick: (_, { id }) => {
    const picture = currentView()?.picture;
    openElement(picture && elementsOf(picture).get(id));
  },
  onNodeContextMenu: (_, { id }) => selectForMenu(id),
  onNodeDrag: continueDrag,
  onNodeDragStop: endDrag,
  onPaneClick: () => currentView()?.onSelect([]),
  onPaneContextMenu: () => currentView()?.onSelect([]),
  onConnectStart: (_, { nodeId }) => usePictureState.setState({ connecting: nodeId ?? undefined }),
  onConnectEnd: endConnecting,
};

/** Find works from a text field too. The code editor and dialogs keep the key for themselves. */
function handleFind(event: KeyboardEvent): void {
  const { keys, run } = PICTURE_ACTIONS.find;
  if (document.activeElement?.closest('.monaco-editor, [role="dialog"]')) return;
  if (!keys.some((each) => matchesKeys(event, each))) return;
  event.preventDefault();
  run();
}

function Finder({ find }: Pick<PictureView, "find">): ReactNode {
  const isFinding = usePictureState((state) => state.isFinding);
  useEffect(() => {
    document.addEventListener("keydown", handleFind);
    return () => document.removeEventListener("keydown", handleFind);
  }, []);
  return (
    isFinding && (
      <search className={panels.finder} onBlur={() => usePictureState.setState({ isFinding: false })}>
        <PickList label="Find in project" picksFor={find} onClose={focusCanvas} />
      </search>
    )
  );
}

function Toolbar({ tools }: Pick<PictureView, "tools">): ReactNode {
  const percent = useViewportStore(({ transform }) => Math.round(transform[2] * 100));
  const { find, zoomOut, actualSize, zoomIn, fit } = PICTURE_ACTIONS;
  return (
    <div className={clsx(panels.tools, styles.tools)} role="group" aria-label="Canvas tools">
      <ActionButton action={find} />
      {tools}
      <span className={panels.divider} />
      <ActionButton action={zoomOut} />
      <Button
        variant="ghost"
        className={panels.zoom}
        aria-label={`${percent}%. ${actualSize.title}`}
        onClick={actualSize.run}
      >
        {percent}%
      </Button>
      <ActionButton action={zoomIn} />
      <ActionButton action={fit} />
    </div>
  );
}

function announcementOf(picture: Picture, [first, ...others]: readonly PictureElement[]): string {
  if (!first) return "";
  if (others.length > 0) return `Selected ${others.length + 1} items`;
  if (first.kind === "edge") return `Selected ${edgeName(picture, first.edge)}`;
  const named = first.kind === "node" ? first.node : first.kind === "box" ? first.box : undefined;
  return `Selected ${named ? [named.name, named.title].filter(Boolean).join(", ") : first.kind}`;
}

interface PictureCanvasProps extends PictureView {
  /** For what is dragged in from outside, as from the palette. */
  readonly dropHandlers?: Pick<
    DOMAttributes<HTMLElement>,
    "onDragEnter" | "onDragOver" | "onDragLeave" | "onDrop"
  >;
  /** Panels that float over the picture. */
  readonly children?: ReactNode;
}

function Surface(view: PictureCanvasProps): ReactNode {
  const { picture, selection, menuEntries, dropHandlers, children } = view;
  useLayoutEffect(() => usePictureState.setState({ view }));
  useLayoutEffect(() => () => usePictureState.setState(usePictureState.getInitialState()), []);
  useViewport(view);
  const elements = useMemo(() => selectedElements({ picture, selection }), [picture, selection]);
  const selected = useMemo(() => new Set(elements.map(({ id }) => id)), [elements]);
  const ownEdges = useMemo(() => {
    const edges = picture.edges.filter(({ id, from, to }) =>
      [id, from, to].some((each) => selected.has(each)),
    );
    return edges.length > 0 ? new Set(edges.map(({ id }) => id)) : undefined;
  }, [picture, selected]);
  const nodes = useFlowNodes(view, selected);
  const pressedAt = useRef<Point>(undefined);
  const isConnecting = usePictureState(({ connecting }) => connecting !== undefined);
  return (
    <div className={clsx(canvas.canvas, styles.picture)} role="application" aria-label="Canvas" tabIndex={0}>
      <ContextMenu entries={() => menuEntries?.(pressedAt.current) ?? [menuItem(PICTURE_ACTIONS.fit)]}>
        <div
          className={clsx(canvas.surface, isConnecting && styles.connecting)}
          onPointerDownCapture={(event) => (pressedAt.current = toCanvas(event))}
          {...dropHandlers}
        >
          <ReactFlow
            {...SETTINGS}
            nodes={nodes}
            onlyRenderVisibleElements={nodes.length > MAX_ALWAYS_DRAWN}
            onNodeDragStart={(event, { id }) => startDrag(event, id, pressedAt.current)}
            onSelectionEnd={(event) =>
              pressedAt.current && selectWithin(boundsOf([pressedAt.current, toCanvas(event)].map(pointRect)))
            }
          >
            <PictureLayers picture={picture} selected={selected} emphasized={view.emphasized ?? ownEdges} />
          </ReactFlow>
        </div>
      </ContextMenu>
      <Toolbar tools={view.tools} />
      {children}
      <Finder find={view.find} />
      <div className={canvas.announcement} aria-live="polite">
        {announcementOf(picture, elements)}
      </div>
    </div>
  );
}

export function PictureCanvas(props: PictureCanvasProps): ReactNode {
  return (
    <ReactFlowProvider>
      <Surface {...props} />
    </ReactFlowProvider>
  );
}
