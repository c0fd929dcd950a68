import { shortLabel } from "../../diagram/blocks/edge-label";
import { type DrawnModule, nodeContentOf } from "../../diagram/blocks/node-content";
import { noteRect } from "../../diagram/blocks/notes";
import type { DiagramEdge } from "../../diagram/blocks/types";
import { boundsOf, centreOf, inflated, type Size } from "../../diagram/geometry/geometry";
import { arrowPath, linePath } from "../../diagram/routing/polyline";
import { extentOfRoute, type Route, Router } from "../../diagram/routing/router";
import { rectOf, type Scene } from "../../diagram/scene/scene";
import type { Note } from "../../io/document";
import { FONT, iconDefinition, noteSvg } from "./svg-parts";
import { svgText } from "./svg-text";
import { element, type Markup } from "./markup";
import type { Colours } from "./colours";
import { iconId, nodeSvg } from "./svg-node";

export interface PictureInput extends DrawnModule {
  readonly scene: Scene;
  readonly notes: readonly Note[];
  readonly colours: Colours;
  /** Gives an icon's SVG text. */
  readonly loadIcon: (icon: string) => Promise<string>;
  /** The canvas's own, so that the picture has the lines that the user sees. */
  readonly router?: Router;
}

const MARGIN = 32;

function edgeSvg(edge: DiagramEdge, { points }: Route, colours: Colours): Markup {
  const colour = edge.inCycle ? colours.danger : colours.line;
  const line = {
    fill: "none",
    stroke: colour,
    "stroke-width": 1.5,
    "stroke-dasharray": edge.indirect ? "5 4" : undefined,
  };
  return element(
    "g",
    { class: "edge", opacity: edge.faint ? 0.25 : undefined },
    element("path", { d: linePath(points), ...line }),
    element("path", { d: arrowPath(points), fill: colour }),
  );
}

function labelSvg(edge: DiagramEdge, { label }: Route, colours: Colours): Markup[] {
  const { x, y } = centreOf(label);
  return [
    element("rect", { ...label, rx: 4, fill: colours.background }),
    svgText(shortLabel(edge.label), {
      x,
      y: y + 3.5,
      size: 10.5,
      fill: colours.muted,
      maxWidth: Infinity,
      anchor: "middle",
    }),
  ];
}

async function iconSvg(icon: string, { loadIcon }: PictureInput): Promise<Markup> {
  return iconDefinition(iconId(icon), await loadIcon(icon), 28);
}

/** The whole diagram as an SVG that needs no other file. */
export async function drawSvg(input: PictureInput): Promise<Size & { readonly svg: string }> {
  const { scene, notes, colours, router = new Router(scene) } = input;
  const pictures = [...scene.diagram.nodes.values()].map((node) => ({
    node,
    colours,
    rect: rectOf(scene, node.id),
    content: nodeContentOf(input, node),
  }));
  const routes = scene.diagram.edges.map((edge) => ({ edge, route: router.route(edge) }));
  const icons = await Promise.all(
    [
      ...new Set(
        pictures.flatMap(({ content }) => [content, ...content.summary.flat()]).map(({ icon }) => icon),
      ),
    ].map((icon) => iconSvg(icon, input)),
  );
  const lines = routes.map(({ route }) => extentOfRoute(route));
  const area = inflated(boundsOf([...scene.rects.values(), ...notes.map(noteRect), ...lines]), MARGIN);
  const { x, y, width, height } = area;
  const svg = element(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      width,
      height,
      viewBox: `${x} ${y} ${width} ${height}`,
      "font-family": FONT,
    },
    element("defs", {}, icons),
    element("rect", { ...area, fill: colours.background }),
    pictures.filter(({ node }) => node.shape === "box").map(nodeSvg),
    routes.map(({ edge, route }) => edgeSvg(edge, route, colours)),
    routes.flatMap(({ edge, route }) => (route.crowded ? [] : labelSvg(edge, route, colours))),
    pictures.filter(({ node }) => node.shape !== "box").map(nodeSvg),
    notes.map((note) => noteSvg(note, colours)),
  );
  return { svg: `${svg.xml}\n`, width, height };
}
