/** The parts of a picture that lie between React Flow's nodes: the boxes' frames, the edges, labels and legend. */
import { ViewportPortal } from "@xyflow/react";
import clsx from "clsx";
import { memo, type ReactNode, type SVGProps } from "react";
import {
  boxStyle,
  CHIP_TEXT,
  changeChip,
  chipStyle,
  DASHES,
  DELETED_OPACITY,
  EDGE_STYLES,
  edgeColour,
  fillAt,
  isChange,
  TEXT,
  type Theme,
} from "../../diagram/architecture/model/style";
import type { LegendEntry, Picture, PictureEdge, PictureText } from "../../diagram/architecture/model/types";
import { centreOf, type Rect, shifted } from "../../diagram/geometry/geometry";
import { arrowPath, elbow, linePath } from "../../diagram/routing/polyline";
import { useTheme } from "../ui/theme";
import { edgeName, elementsOf } from "./elements";
import { clickElement, openElement, selectForMenu } from "./gestures";
import styles from "./Picture.module.css";
import { type Drag, usePictureState } from "./picture-state";

interface LayersProps {
  readonly picture: Picture;
  readonly selected: ReadonlySet<string>;
  /** Without any, all edges are drawn alike. */
  readonly emphasized: ReadonlySet<string> | undefined;
}

function placed(rect: Rect, id: string, drag: Drag | undefined): Rect {
  return drag?.moving.has(id) ? shifted(rect, drag.by) : rect;
}

function Frames({ picture, selected }: LayersProps): ReactNode {
  const theme = useTheme();
  const drag = usePictureState((state) => state.drag);
  const dropBox = usePictureState((state) => state.dropBox);
  return (
    <svg className={styles.frames} aria-hidden>
      {picture.boxes.map((box) => {
        const { stroke, fill = "none", dashes, radius } = boxStyle(box, theme);
        return (
          <rect
            key={box.id}
            {...placed(box.rect, box.id, drag)}
            rx={radius}
            strokeWidth={1.25}
            {...{ fill, stroke }}
            strokeDasharray={dashes}
            className={clsx(
              selected.has(box.id) && styles.selectedFrame,
              box.id === dropBox && styles.dropFrame,
            )}
          />
        );
      })}
    </svg>
  );
}

function SvgText({ line: { text, rect, role, align } }: { readonly line: PictureText }): ReactNode {
  const { size, weight, muted } = TEXT[role];
  const centre = centreOf(rect);
  return (
    <text
      x={align === "middle" ? centre.x : rect.x}
      y={centre.y}
      textAnchor={align}
      fontSize={size}
      fontWeight={weight}
      className={clsx(styles.svgText, muted && styles.muted)}
    >
      {text}
    </text>
  );
}

/** While one end is dragged, an edge takes the direct way. */
function dragged(picture: Picture, edge: PictureEdge, drag: Drag | undefined): PictureEdge {
  const ends = [edge.from, edge.to].filter((id) => drag?.moving.has(id)).length;
  if (!drag || ends === 0) return edge;
  if (ends === 2)
    return { ...edge, points: edge.points.map((point) => shifted(point, drag.by)), text: undefined };
  const [from, to] = [edge.from, edge.to].map((id) => {
    const rect = elementsOf(picture).get(id)?.rect;
    return rect && placed(rect, id, drag);
  });
  return { ...edge, points: from && to ? elbow(from, to) : [], text: undefined };
}

function Line({
  edge,
  theme,
}: {
  readonly edge: Pick<PictureEdge, "kind" | "points" | "dashed" | "status">;
  readonly theme: Theme;
}): ReactNode {
  const { kind, points, dashed, status } = edge;
  const colour = edgeColour(edge, theme);
  return (
    <g color={colour} opacity={status === "delete" ? DELETED_OPACITY : undefined} className={styles.line}>
      <path
        d={linePath(points)}
        fill="none"
        stroke="currentColor"
        strokeWidth={EDGE_STYLES[kind].width}
        strokeDasharray={dashed ? DASHES : undefined}
      />
      <path d={arrowPath(points)} fill="currentColor" />
    </g>
  );
}

function Edges({ picture, selected, emphasized }: LayersProps): ReactNode {
  const theme = useTheme();
  const drag = usePictureState((state) => state.drag);
  const isDimmed = ({ id }: PictureEdge): boolean => emphasized?.has(id) === false;
  // What stands out is drawn last, as edges may share a stretch.
  const edges = picture.edges
    .map((edge) => dragged(picture, edge, drag))
    .reverse()
    .sort((a, b) => Number(isDimmed(b)) - Number(isDimmed(a)));
  const propsOf = (edge: PictureEdge): SVGProps<SVGGElement> => ({
    className: clsx(
      styles.edge,
      selected.has(edge.id) && styles.selectedEdge,
      isDimmed(edge) && styles.dimmedEdge,
    ),
    onClick: (event) => clickElement(event, edge.id),
    onDoubleClick: () => openElement(elementsOf(picture).get(edge.id)),
    onContextMenu: () => selectForMenu(edge.id),
  });
  return (
    <>
      <svg className={styles.edges}>
        {edges.map((edge) => (
          <g key={edge.id} role="img" aria-label={edgeName(picture, edge)} {...propsOf(edge)}>
            <title>{edgeName(picture, edge)}</title>
            <path d={linePath(edge.points)} className={styles.edgeTarget} />
            <Line edge={edge} theme={theme} />
          </g>
        ))}
      </svg>
      <svg className={styles.labels} aria-hidden>
        {edges.map(
          (edge) =>
            edge.text && (
              <g key={edge.id} {...propsOf(edge)}>
                <rect
                  {...edge.text.rect}
                  rx={4}
                  style={{ fill: fillAt(picture, centreOf(edge.text.rect), theme) ?? "var(--paper)" }}
                />
                <SvgText line={edge.text} />
              </g>
            ),
        )}
      </svg>
    </>
  );
}

function LegendSample({ entry: { shows, uncertain, sample } }: { readonly entry: LegendEntry }): ReactNode {
  const theme = useTheme();
  const { x, y } = centreOf(sample);
  if (!isChange(shows)) {
    const points = [
      { x: sample.x, y },
      { x: sample.x + sample.width, y },
    ];
    const kind = shows === "dashed" ? "call" : shows;
    return <Line edge={{ kind, points, dashed: shows === "dashed" }} theme={theme} />;
  }
  const chip = { ...changeChip(shows, uncertain), rect: sample };
  const { fill, stroke, text, dashes } = chipStyle(chip, theme, "var(--paper)");
  return (
    <>
      <rect {...sample} rx={sample.height / 2} strokeDasharray={dashes} style={{ fill, stroke }} />
      <text
        x={x}
        y={y}
        textAnchor="middle"
        fontSize={CHIP_TEXT.size}
        fontWeight={CHIP_TEXT.weight}
        className={styles.svgText}
        style={{ fill: text }}
      >
        {chip.text}
      </text>
    </>
  );
}

export const PictureLayers = memo(function PictureLayers(props: LayersProps): ReactNode {
  return (
    <ViewportPortal>
      <Frames {...props} />
      <Edges {...props} />
      <svg className={styles.labels} aria-hidden>
        {props.picture.legend.map((entry) => (
          <g key={entry.text.text}>
            <LegendSample entry={entry} />
            <SvgText line={entry.text} />
          </g>
        ))}
      </svg>
    </ViewportPortal>
  );
});
