import { containerOf } from "../../src/cloud/container-table";
import { iconOf } from "../../src/cloud/icon";
import { element, type Markup } from "../../src/codegen/picture/markup";
import { boxTint, THEME_COLOURS } from "../../src/codegen/picture/colours";
import { defaultView } from "../../src/diagram/blocks/layers";
import type { DiagramEdge, NodeId } from "../../src/diagram/blocks/types";
import { boundsOf, centreOf, type Rect } from "../../src/diagram/geometry/geometry";
import { automaticScene } from "../../src/diagram/view/automatic-scene";
import { rectOf, type Scene } from "../../src/diagram/scene/scene";
import type { Point } from "../../src/io/document";
import { openProject } from "../../src/terraform/project";
import type { Module } from "../../src/terraform/types";
import { readTemplates } from "./files";

const SIZE = { width: 200, height: 120 };
const MARGIN = 10;

type Icons = ReadonlyMap<string, string>;

/** Stretches the scene to fill the preview. With no text to distort, its shape needn't be kept. */
function fitting(scene: Scene): (id: NodeId) => Rect {
  const all = boundsOf(scene.rects.values());
  const scaleX = (SIZE.width - 2 * MARGIN) / all.width;
  const scaleY = (SIZE.height - 2 * MARGIN) / all.height;
  return (id) => {
    const { x, y, width, height } = rectOf(scene, id);
    return {
      x: Math.round(MARGIN + (x - all.x) * scaleX),
      y: Math.round(MARGIN + (y - all.y) * scaleY),
      width: Math.round(width * scaleX),
      height: Math.round(height * scaleY),
    };
  };
}

function elbow(from: Point, to: Point): string {
  return Math.abs(to.x - from.x) > Math.abs(to.y - from.y)
    ? `M${from.x} ${from.y}H${(from.x + to.x) / 2}V${to.y}H${to.x}`
    : `M${from.x} ${from.y}V${(from.y + to.y) / 2}H${to.x}V${to.y}`;
}

/** As large as they can be without touching. */
function iconSize(centres: readonly Point[]): number {
  const gaps = centres.flatMap((a, index) =>
    centres.slice(0, index).map((b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y))),
  );
  return Math.max(10, Math.min(18, Math.floor(Math.min(...gaps)) - 2));
}

function drawPreview(module: Module, scene: Scene, icons: Icons): string {
  const place = fitting(scene);
  const nodes = [...scene.diagram.nodes.values()];
  const cards = nodes.filter(({ shape }) => shape !== "box").map(({ id }) => id);
  const size = iconSize(cards.map((id) => centreOf(place(id))));
  const box = (id: NodeId): Markup => {
    const tint = boxTint(containerOf(module.byId.get(id))?.level);
    return element("rect", {
      ...place(id),
      rx: 4,
      fill: tint,
      "fill-opacity": 0.1,
      stroke: tint,
      "stroke-opacity": 0.45,
    });
  };
  const line = ({ from, to }: DiagramEdge): string =>
    cards.includes(from) && cards.includes(to) ? elbow(centreOf(place(from)), centreOf(place(to))) : "";
  const icon = (id: NodeId): Markup => {
    const { kind = "unknown", type = "" } = module.byId.get(id) ?? {};
    const { x, y } = centreOf(place(id));
    const href = `data:image/svg+xml,${encodeURIComponent(icons.get(iconOf(kind, type)) ?? "")}`;
    return element("image", {
      x: x - size / 2,
      y: y - size / 2,
      width: size,
      height: size,
      href,
      "clip-path": "inset(0 round 3px)",
    });
  };
  return element(
    "svg",
    { xmlns: "http://www.w3.org/2000/svg", viewBox: `0 0 ${SIZE.width} ${SIZE.height}` },
    nodes.filter(({ shape }) => shape === "box").map(({ id }) => box(id)),
    element("path", {
      d: scene.diagram.edges.map(line).join(""),
      fill: "none",
      stroke: THEME_COLOURS.light.line,
      opacity: 0.55,
    }),
    cards.map(icon),
  ).xml;
}

/** Each template in the canvas's own layout, as boxes, icons and lines that suit either theme. */
export function drawPreviews(icons: Icons): Map<string, string> {
  return new Map(
    [...readTemplates()].map(([id, files]) => {
      const project = openProject(files);
      const module = project.module("");
      const scene = automaticScene(
        { project, module },
        { ...defaultView(module), values: false, settings: false },
      );
      return [id, drawPreview(module, scene, icons)];
    }),
  );
}
