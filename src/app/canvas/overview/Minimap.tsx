import { useReactFlowStoreApi } from "@xyflow/react";
import { memo, type PointerEvent, type ReactNode, useEffect, useMemo, useRef } from "react";
import { THEME_COLOURS } from "../../../codegen/picture/colours";
import { centreOf, intersection, pointRect, type Rect } from "../../../diagram/geometry/geometry";
import type { NodeId } from "../../../diagram/blocks/types";
import { useTheme } from "../../ui/theme";
import type { Drawing } from "../../../diagram/view/drawing";
import { centreOn, viewRect } from "../state/viewport";
import styles from "./Overview.module.css";
import { paint } from "./paint";

const SIZE = { width: 116, height: 72 };

/** The part of the canvas that the map shows: the diagram with a margin, widened to the map's shape. */
function mapArea(bounds: Rect): Rect {
  const width = 1.15 * Math.max(bounds.width, (bounds.height * SIZE.width) / SIZE.height, 800);
  const height = (width * SIZE.height) / SIZE.width;
  const { x, y } = centreOf(bounds);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

interface MinimapProps {
  readonly drawing: Drawing;
  readonly selected: ReadonlySet<NodeId>;
}

/** React Flow's own minimap knows only the nodes that are in the page, and has an element for each. */
export const Minimap = memo(function Minimap({ drawing, selected }: MinimapProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  const { viewportStore } = useReactFlowStoreApi();
  const colours = THEME_COLOURS[useTheme()];
  const area = useMemo(() => mapArea(drawing.scene.bounds), [drawing]);
  const scale = SIZE.width / area.width;
  useEffect(() => {
    // In a task of its own, since it paints every node.
    const timer = setTimeout(() => {
      if (canvas.current)
        paint(canvas.current, { drawing, area, scale: scale * devicePixelRatio, colours, selected });
    });
    return () => clearTimeout(timer);
  }, [drawing, area, scale, colours, selected]);
  useEffect(() => {
    const follow = (): void => {
      const view = intersection(viewRect(), area) ?? pointRect(area);
      const [x, y] = [(view.x - area.x) * scale, (view.y - area.y) * scale];
      const size = {
        width: `${Math.round(view.width * scale)}px`,
        height: `${Math.round(view.height * scale)}px`,
      };
      Object.assign(frame.current?.style ?? {}, size, { transform: `translate(${x}px, ${y}px)` });
    };
    follow();
    return viewportStore.subscribe(follow);
  }, [area, scale, viewportStore]);
  const moveView = (event: PointerEvent<HTMLElement>): void => {
    if (event.type === "pointerdown" && event.button === 0)
      event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const corner = event.currentTarget.getBoundingClientRect();
    centreOn({
      x: area.x + (event.clientX - corner.x) / scale,
      y: area.y + (event.clientY - corner.y) / scale,
    });
  };
  return (
    <div
      className={styles.minimap}
      style={SIZE}
      role="img"
      aria-label="Minimap"
      onPointerDown={moveView}
      onPointerMove={moveView}
    >
      <canvas ref={canvas} style={SIZE} />
      <div ref={frame} className={styles.frame} />
    </div>
  );
});
