import { useReactFlowStoreApi } from "@xyflow/react";
import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import { THEME_COLOURS } from "../../../codegen/picture/colours";
import { inflated, intersection, type Rect } from "../../../diagram/geometry/geometry";
import type { NodeId } from "../../../diagram/blocks/types";
import { useTheme } from "../../ui/theme";
import type { Drawing } from "../../../diagram/view/drawing";
import { requestIcon, useIconImages } from "./icon-images";
import styles from "./Overview.module.css";
import { paint } from "./paint";

interface OverviewProps {
  readonly drawing: Drawing;
  readonly area: Rect;
  readonly zoom: number;
  readonly selected: ReadonlySet<NodeId>;
}

/** The diagram from far away, as one bitmap behind React Flow. A pan only moves it. */
export const Overview = memo(function Overview({
  drawing,
  area: rendered,
  zoom,
  selected,
}: OverviewProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { viewportStore } = useReactFlowStoreApi();
  const colours = THEME_COLOURS[useTheme()];
  const images = useIconImages();
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return undefined;
    const area = intersection(rendered, inflated(drawing.scene.bounds, 16 / zoom)) ?? rendered;
    const scale = zoom * devicePixelRatio;
    const iconImage = (icon: string): CanvasImageSource | undefined =>
      images.get(icon) ?? void requestIcon(icon);
    paint(element, { drawing, area, scale, colours, selected, iconImage });
    const follow = (): void => {
      const [x, y, now] = viewportStore.getState().transform;
      element.style.transform = `translate(${x + area.x * now}px, ${y + area.y * now}px) scale(${now / scale})`;
    };
    follow();
    return viewportStore.subscribe(follow);
  }, [drawing, rendered, zoom, selected, colours, images, viewportStore]);
  return <canvas ref={canvas} className={styles.overview} />;
});
