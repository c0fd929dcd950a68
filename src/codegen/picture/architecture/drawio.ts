/** A picture as a draw.io file, in which boxes are containers and edges are attached to their ends. */
import {
  boxStyle,
  changeChip,
  CHIP_TEXT,
  chipStyle,
  DASHES,
  DELETED_OPACITY,
  EDGE_STYLES,
  edgeColour,
  isChange,
  isDeleted,
  TEXT,
  type Theme,
} from "../../../diagram/architecture/model/style";
import type {
  Chip,
  LegendEntry,
  Picture,
  PictureBox,
  PictureEdge,
  PictureNode,
  PictureText,
} from "../../../diagram/architecture/model/types";
import { centreOf } from "../../../diagram/geometry/geometry";
import { THEME_COLOURS } from "../colours";
import {
  type Connector,
  detailHtml,
  drawioFile,
  imageStyle,
  noteShape,
  type Shape,
  type Style,
} from "../drawio-file";
import { element, type Markup, text } from "../markup";
import type { PictureOptions } from "./svg";

const ROUNDED = { rounded: 1, absoluteArcSize: 1 };

function labelOf(texts: readonly PictureText[], theme: Theme): Markup[] {
  return texts.flatMap(({ role, text: content, rect }, index) => {
    const before = texts[index - 1]?.rect;
    const separator = !before
      ? []
      : [rect.x >= before.x + before.width ? text(" \u00A0") : element("br", {})];
    return [
      ...separator,
      TEXT[role].muted ? detailHtml(content, THEME_COLOURS[theme]) : element("b", {}, text(content)),
    ];
  });
}

function boxShape(box: PictureBox, image: string | undefined, theme: Theme): Shape {
  const { stroke, fill = "none", dashes, radius } = boxStyle(box, theme);
  const style = {
    ...(image && { shape: "label", image, imageWidth: 24, imageHeight: 24, imageVerticalAlign: "top" }),
    ...ROUNDED,
    arcSize: 2 * radius,
    container: 1,
    collapsible: 0,
    recursiveResize: 0,
    align: "left",
    verticalAlign: "top",
    spacingLeft: image ? 36 : 8,
    spacingTop: (box.texts[0]?.rect.y ?? 0) - box.rect.y - 4,
    fontSize: TEXT.boxName.size,
    fillColor: fill,
    strokeColor: stroke,
    ...(dashes && { dashed: 1, dashPattern: dashes }),
  };
  return { id: box.id, parent: box.parent, rect: box.rect, style, label: labelOf(box.texts, theme) };
}

function nodeShape(
  { id, parent, rect, iconRect, texts, status, uncertain }: PictureNode,
  image: string | undefined,
  theme: Theme,
): Shape {
  const position =
    texts[0]?.align === "start"
      ? { labelPosition: "right", align: "left", spacingLeft: 10 }
      : { verticalLabelPosition: "bottom", verticalAlign: "top" };
  const opacity = isDeleted({ status, uncertain }) ? 100 * DELETED_OPACITY : undefined;
  const style = {
    ...(image && { shape: "image", image }),
    aspect: "fixed",
    ...position,
    fontSize: TEXT.name.size,
    opacity,
  };
  return { id, parent, rect: iconRect ?? rect, style, label: labelOf(texts, theme) };
}

function chipShape(id: string, parent: string | undefined, chip: Chip, theme: Theme): Shape {
  const { fill, stroke, dashes, text: colour } = chipStyle(chip, theme, THEME_COLOURS[theme].background);
  const style = {
    ...ROUNDED,
    arcSize: chip.rect.height,
    fillColor: fill,
    strokeColor: stroke,
    ...(dashes && { dashed: 1, dashPattern: dashes }),
    fontColor: colour,
    fontSize: CHIP_TEXT.size,
  };
  return { id, parent, rect: chip.rect, style, label: [text(chip.text)] };
}

function textShape(id: string, line: PictureText, theme: Theme): Shape {
  const style = {
    fillColor: "none",
    strokeColor: "none",
    align: "left",
    spacing: 0,
    fontSize: TEXT[line.role].size,
  };
  return { id, rect: line.rect, style, label: labelOf([line], theme) };
}

function lineStyle(edge: Pick<PictureEdge, "kind" | "dashed" | "status">, theme: Theme): Style {
  const dashes = edge.dashed && { dashed: 1, dashPattern: DASHES, fixDash: 1 };
  return { strokeColor: edgeColour(edge, theme), strokeWidth: EDGE_STYLES[edge.kind].width, ...dashes };
}

function legendLine({ shows, sample }: LegendEntry, theme: Theme): Connector[] {
  if (isChange(shows)) return [];
  const { y } = centreOf(sample);
  const style = lineStyle(shows === "dashed" ? { kind: "call", dashed: true } : { kind: shows }, theme);
  return [
    {
      points: [
        { x: sample.x, y },
        { x: sample.x + sample.width, y },
      ],
      style,
      label: "",
    },
  ];
}

export async function pictureDrawio(picture: Picture, { theme, loadIcon }: PictureOptions): Promise<string> {
  const { boxes, nodes, edges, chips, notes, heading, legend } = picture;
  const colours = THEME_COLOURS[theme];
  const icons = [...new Set([...boxes, ...nodes].flatMap(({ icon }) => icon ?? []))];
  const images = new Map<string | undefined, string>(
    await Promise.all(icons.map(async (icon) => [icon, imageStyle(await loadIcon(icon))] as const)),
  );
  const shapes = [
    ...boxes.map((box) => boxShape(box, images.get(box.icon), theme)),
    ...nodes.map((node) => nodeShape(node, images.get(node.icon), theme)),
    ...[...chips].flatMap(([id, all]) =>
      all.map((chip, index) => chipShape(`chip:${index}:${id}`, id, chip, theme)),
    ),
    ...notes.map((note) => noteShape(note, colours)),
    ...(heading ? [textShape("heading:", heading, theme)] : []),
    ...legend.flatMap(({ shows, uncertain, sample: rect, text: name }) => [
      textShape(`legend:${shows}${uncertain ? "?" : ""}`, name, theme),
      ...(isChange(shows)
        ? [
            chipShape(
              `symbol:${shows}${uncertain ? "?" : ""}`,
              undefined,
              { ...changeChip(shows, uncertain), rect },
              theme,
            ),
          ]
        : []),
    ]),
  ];
  const connectors = edges.map((edge): Connector => {
    const { from, to, points, label, text: shown } = edge;
    return {
      from,
      to,
      points,
      style: lineStyle(edge, theme),
      label: shown?.text ?? label,
      labelRect: shown?.rect,
    };
  });
  return drawioFile(
    "Diagram",
    shapes,
    [...connectors, ...legend.flatMap((entry) => legendLine(entry, theme))],
    colours,
  );
}
