import { architectureOf } from "../../src/cloud/architecture/architecture";
import { DATA_SOURCES } from "../../src/cloud/data-sources";
import { THEME_COLOURS } from "../../src/codegen/picture/colours";
import { element, type Markup } from "../../src/codegen/picture/markup";
import type { Picture, PictureBox, PictureNode } from "../../src/diagram/architecture/model/types";
import { architecturePicture } from "../../src/diagram/architecture/picture";
import { boundsOf, centreOf, inflated, type Rect } from "../../src/diagram/geometry/geometry";
import { elbow } from "../../src/diagram/routing/polyline";
import type { Point } from "../../src/io/document";
import { NO_SCHEMAS } from "../../src/schema/store";
import { Preview } from "../../src/terraform/preview/preview";
import { openProject } from "../../src/terraform/project";
import { readTemplates } from "./files";

const SIZE = { width: 200, height: 120 };
const MARGIN = 8;
const ICON = { least: 10, most: 22 };
const TINTS = { network: "#8552e8", subnet: "#3b8fd6", publicSubnet: "#7aa116" };

type Icons = ReadonlyMap<string, string>;

/** Stretches an area to fill the preview. With no text to distort, its shape needn't be kept. */
function fitting(all: Rect): (rect: Rect) => Rect {
  const scaleX = (SIZE.width - 2 * MARGIN) / all.width;
  const scaleY = (SIZE.height - 2 * MARGIN) / all.height;
  return ({ x, y, width, height }) => ({
    x: Math.round(MARGIN + (x - all.x) * scaleX),
    y: Math.round(MARGIN + (y - all.y) * scaleY),
    width: Math.round(width * scaleX),
    height: Math.round(height * scaleY),
  });
}

/** As large as they can be with room for a line between them. */
function iconSize(centres: readonly Point[]): number {
  const gaps = centres.flatMap((a, index) =>
    centres.slice(0, index).map((b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y))),
  );
  return Math.max(ICON.least, Math.min(ICON.most, Math.floor(Math.min(...gaps)) - 4));
}

function drawPreview({ boxes, nodes, edges }: Picture, icons: Icons): string {
  const places = boxes.filter(({ kind }) => kind === "network" || kind === "subnet");
  const iconRectOf = ({ iconRect, rect }: PictureNode): Rect => iconRect ?? rect;
  const place = fitting(
    boundsOf([...places.map(({ rect }) => rect), ...nodes.map((node) => inflated(iconRectOf(node), 24))]),
  );
  const centres = new Map(nodes.map((node) => [node.id, centreOf(place(iconRectOf(node)))]));
  const size = iconSize([...centres.values()]);
  const squareAt = ({ x, y }: Point): Rect => ({
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
  });
  const box = ({ kind, public: isPublic, rect }: PictureBox): Markup => {
    const tint = TINTS[kind === "network" ? kind : isPublic ? "publicSubnet" : "subnet"];
    const fill = kind === "network" ? { fill: "none" } : { fill: tint, "fill-opacity": 0.14 };
    return element("rect", { ...place(rect), rx: 4, ...fill, stroke: tint, "stroke-opacity": 0.5 });
  };
  const lines = edges.flatMap(({ from, to, kind }) => {
    const [start, end] = [centres.get(from), centres.get(to)];
    const points = start && end && kind !== "reference" ? elbow(squareAt(start), squareAt(end)) : [];
    return points.map(({ x, y }, index) => `${index === 0 ? "M" : "L"}${x} ${y}`);
  });
  const icon = (node: PictureNode): Markup =>
    element("image", {
      ...squareAt(centreOf(place(iconRectOf(node)))),
      href: `data:image/svg+xml,${encodeURIComponent(icons.get(node.icon ?? "") ?? "")}`,
      "clip-path": "inset(0 round 3px)",
    });
  return element(
    "svg",
    { xmlns: "http://www.w3.org/2000/svg", viewBox: `0 0 ${SIZE.width} ${SIZE.height}` },
    places.map(box),
    element("path", { d: lines.join(""), fill: "none", stroke: THEME_COLOURS.light.line }),
    nodes.map(icon),
  ).xml;
}

/** Each template as the Architecture view lays it out, as boxes, icons and lines that suit either theme. */
export function drawPreviews(icons: Icons): Map<string, string> {
  return new Map(
    [...readTemplates()].map(([id, files]) => {
      const inputs = { project: openProject(files), dir: "", schemas: NO_SCHEMAS, dataSources: DATA_SOURCES };
      return [id, drawPreview(architecturePicture(architectureOf(new Preview(inputs).contents())), icons)];
    }),
  );
}
