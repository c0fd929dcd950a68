/** A picture as an SVG that needs no other file, and uses nothing that GitHub blocks: no script, image or foreign object. */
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
import { centreOf, inflated, type Rect } from "../../../diagram/geometry/geometry";
import { arrowPath, linePath } from "../../../diagram/routing/polyline";
import { THEME_COLOURS } from "../colours";
import { element, type Markup, text } from "../markup";
import { FONT, iconDefinition, noteSvg } from "../svg-parts";

export interface PictureOptions {
  readonly theme: Theme;
  /** Gives an icon's SVG text. */
  readonly loadIcon: (icon: string) => Promise<string>;
}

const MARGIN = 24;
/** Each icon is defined once at this size, and scaled where it is used. */
const ICON = 48;

function baseline({ y, height }: Rect, size: number): number {
  return Math.round(y + height / 2 + size * 0.36);
}

function textSvg({ role, text: content, rect, align }: PictureText, theme: Theme, struck = false): Markup {
  const { size, weight, muted } = TEXT[role];
  const attributes = {
    x: align === "middle" ? centreOf(rect).x : rect.x,
    y: baseline(rect, size),
    "font-size": size,
    "font-weight": weight === 400 ? undefined : weight,
    "text-anchor": align === "middle" ? align : undefined,
    "text-decoration": struck ? "line-through" : undefined,
    fill: THEME_COLOURS[theme][muted ? "muted" : "text"],
  };
  return element("text", attributes, text(content));
}

function chipSvg(chip: Chip, theme: Theme): Markup[] {
  const { text: content, rect } = chip;
  const { fill, stroke, dashes, text: colour } = chipStyle(chip, theme, THEME_COLOURS[theme].background);
  const { size, weight } = CHIP_TEXT;
  const label = { x: centreOf(rect).x, y: baseline(rect, size), "font-size": size, "font-weight": weight };
  return [
    element("rect", { ...rect, rx: rect.height / 2, fill, stroke, "stroke-dasharray": dashes }),
    element("text", { ...label, "text-anchor": "middle", fill: colour }, text(content)),
  ];
}

function boxSvg(box: PictureBox, theme: Theme): Markup {
  const { stroke, fill = "none", dashes, radius } = boxStyle(box, theme);
  return element("rect", {
    ...box.rect,
    rx: radius,
    fill,
    stroke,
    "stroke-width": 1.25,
    "stroke-dasharray": dashes,
  });
}

function edgeSvg(edge: Pick<PictureEdge, "kind" | "points" | "dashed" | "status">, theme: Theme): Markup {
  const { kind, points, dashed, status } = edge;
  const colour = edgeColour(edge, theme);
  const stroke = {
    stroke: colour,
    "stroke-width": EDGE_STYLES[kind].width,
    "stroke-dasharray": dashed ? DASHES : undefined,
  };
  return element(
    "g",
    { class: "edge", opacity: status === "delete" ? DELETED_OPACITY : undefined },
    element("path", { d: linePath(points), fill: "none", ...stroke }),
    element("path", { d: arrowPath(points), fill: colour }),
  );
}

function legendSvg({ shows, uncertain, sample, text: name }: LegendEntry, theme: Theme): Markup[] {
  const { y } = centreOf(sample);
  const points = [
    { x: sample.x, y },
    { x: sample.x + sample.width, y },
  ];
  const drawn =
    shows === "dashed"
      ? [edgeSvg({ kind: "call", dashed: true, points }, theme)]
      : isChange(shows)
        ? chipSvg({ ...changeChip(shows, uncertain), rect: sample }, theme)
        : [edgeSvg({ kind: shows, points }, theme)];
  return [...drawn, textSvg(name, theme)];
}

export async function pictureSvg(picture: Picture, { theme, loadIcon }: PictureOptions): Promise<string> {
  const { boxes, nodes, edges, heading } = picture;
  const colours = THEME_COLOURS[theme];
  const icons = [...new Set([...boxes, ...nodes].flatMap(({ icon, iconRect }) => (iconRect && icon) ?? []))];
  const images = await Promise.all(
    icons.map(async (icon, index) => iconDefinition(`icon-${index}`, await loadIcon(icon), ICON)),
  );
  const labelled = (of: PictureNode | PictureBox): Markup[] => {
    const { icon, iconRect, texts, name, title, facts } = of;
    const transform = iconRect && `translate(${iconRect.x} ${iconRect.y}) scale(${iconRect.width / ICON})`;
    const parts = [
      ...(icon && transform ? [element("use", { href: `#icon-${icons.indexOf(icon)}`, transform })] : []),
      ...texts.map((line) => textSvg(line, theme, isDeleted(of) && !TEXT[line.role].muted)),
    ];
    // The tooltip has the texts in full.
    const tooltip = element("title", {}, text([name, title, facts].filter(Boolean).join(" · ")));
    return parts.length > 0
      ? [element("g", { opacity: isDeleted(of) ? DELETED_OPACITY : undefined }, tooltip, parts)]
      : [];
  };
  const labelSvg = (label: PictureText): Markup[] => [
    element("rect", {
      ...label.rect,
      rx: 4,
      fill: fillAt(picture, centreOf(label.rect), theme) ?? colours.background,
    }),
    textSvg(label, theme),
  ];
  const { x, y, width, height } = inflated(picture.bounds, MARGIN);
  const area = { x: Math.floor(x), y: Math.floor(y), width: Math.ceil(width), height: Math.ceil(height) };
  const svg = element(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      width: area.width,
      height: area.height,
      viewBox: Object.values(area).join(" "),
      "font-family": FONT,
    },
    heading ? element("title", {}, text(heading.text)) : [],
    element("defs", {}, images),
    element("rect", { ...area, fill: colours.background }),
    boxes.map((box) => boxSvg(box, theme)),
    edges.toReversed().map((edge) => edgeSvg(edge, theme)),
    [...boxes, ...nodes].flatMap(labelled),
    edges.flatMap(({ text: label }) => (label ? labelSvg(label) : [])),
    [...picture.chips.values()].flat().flatMap((chip) => chipSvg(chip, theme)),
    picture.notes.map((note) => noteSvg(note, colours)),
    heading ? textSvg(heading, theme) : [],
    picture.legend.flatMap((entry) => legendSvg(entry, theme)),
  );
  return `${svg.xml}\n`;
}
