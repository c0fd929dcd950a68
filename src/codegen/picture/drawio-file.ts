/** A draw.io file of nested shapes and the connectors between them. */
import { centreOf, difference, distance, ORIGIN, type Rect } from "../../diagram/geometry/geometry";
import { NOTE, noteRect } from "../../diagram/blocks/notes";
import type { Note, Point } from "../../io/document";
import type { Colours } from "./colours";
import { element, type Markup, text } from "./markup";

/** No value may hold users' text: a style has no way to escape `;`. */
export type Style = Readonly<Record<string, string | number | undefined>>;

export interface Shape {
  readonly id: string;
  readonly parent?: string | undefined;
  /** In the picture's own coordinates. */
  readonly rect: Rect;
  readonly style: Style;
  /** HTML. */
  readonly label: readonly Markup[];
}

export interface Connector {
  /** The ids of shapes. A connector without them is a plain line. */
  readonly from?: string;
  readonly to?: string;
  readonly points: readonly Point[];
  readonly style: Style;
  readonly label: string;
  readonly labelRect?: Rect | undefined;
}

/** draw.io takes base64 without the usual `;base64`, since `;` ends a style's value. */
export function imageStyle(svg: string): string {
  return `data:image/svg+xml,${btoa(Array.from(new TextEncoder().encode(svg), (byte) => String.fromCharCode(byte)).join(""))}`;
}

export function detailHtml(content: string, colours: Colours): Markup {
  return element("font", { color: colours.muted, style: "font-size:12px" }, text(content));
}

export function noteShape(note: Note, colours: Colours): Shape {
  return {
    id: `note:${note.id}`,
    rect: noteRect(note),
    style: {
      whiteSpace: "wrap",
      align: "left",
      verticalAlign: "top",
      spacing: NOTE.padding,
      fontSize: NOTE.fontSize,
      fillColor: colours.note,
      strokeColor: colours.border,
    },
    label: note.text
      .split(/\r?\n/)
      .flatMap((line, index) => [...(index > 0 ? [element("br", {})] : []), text(line)]),
  };
}

/** Where a connector meets a shape. It moves with the shape. */
function endStyle(end: "exit" | "entry", point: Point | undefined, rect: Rect | undefined): Style {
  if (!point || !rect) return {};
  const share = (offset: number, length: number): number =>
    Math.round(100 * Math.max(0, Math.min(1, offset / length))) / 100;
  const [x, y] = [share(point.x - rect.x, rect.width), share(point.y - rect.y, rect.height)];
  return {
    [`${end}X`]: x,
    [`${end}Y`]: y,
    [`${end}Dx`]: Math.round(point.x - rect.x - x * rect.width),
    [`${end}Dy`]: Math.round(point.y - rect.y - y * rect.height),
    [`${end}Perimeter`]: 0,
  };
}

/** How far along a line the point nearest to `target` is: -1 at its start and 1 at its end. */
function positionAlong(points: readonly Point[], target: Point): number {
  let [length, best] = [0, { gap: Infinity, length: 0 }];
  for (const [index, end] of points.slice(1).entries()) {
    const start = points[index] ?? end;
    const clamp = (axis: "x" | "y"): number =>
      Math.max(Math.min(start[axis], end[axis]), Math.min(Math.max(start[axis], end[axis]), target[axis]));
    const nearest = { x: clamp("x"), y: clamp("y") };
    if (distance(nearest, target) < best.gap)
      best = { gap: distance(nearest, target), length: length + distance(start, nearest) };
    length += distance(start, end);
  }
  return Math.round(((2 * best.length) / (length || 1) - 1) * 1000) / 1000;
}

/** Each shape comes after its parent. */
export function drawioFile(
  name: string,
  shapes: readonly Shape[],
  connectors: readonly Connector[],
  colours: Colours,
): string {
  const byId = new Map<string | undefined, Shape & { cell: string }>(
    shapes.map((shape, index) => [shape.id, { ...shape, cell: `n${index}` }]),
  );
  const cellOf = (id: string | undefined): string => byId.get(id)?.cell ?? "1";
  const cornerOf = (id: string | undefined): Point => byId.get(id)?.rect ?? ORIGIN;
  const ancestorsOf = (id: string | undefined): string[] => {
    const parent = byId.get(id)?.parent;
    return parent === undefined ? [] : [parent, ...ancestorsOf(parent)];
  };
  const styleText = (style: Style): string =>
    Object.entries({ html: 1, fontColor: colours.text, ...style })
      .map(([key, value]) => (value === undefined ? "" : `${key}=${value};`))
      .join("");
  const vertices = shapes.map(({ id, parent, rect, style, label }) =>
    element(
      "mxCell",
      {
        id: cellOf(id),
        value: label.map(({ xml }) => xml).join(""),
        style: styleText(style),
        vertex: 1,
        parent: cellOf(parent),
      },
      element("mxGeometry", { ...rect, ...difference(rect, cornerOf(parent)), as: "geometry" }),
    ),
  );
  const edges = connectors.map(({ from, to, points, style, label, labelRect }, index) => {
    // In the innermost box that holds both its ends, its bends move with that box.
    const parent = ancestorsOf(from).find((id) => ancestorsOf(to).includes(id));
    const pointOf = (point: Point | undefined, as?: string): Markup =>
      element("mxPoint", { ...difference(point ?? ORIGIN, cornerOf(parent)), as });
    const ends = {
      ...endStyle("exit", points[0], byId.get(from)?.rect),
      ...endStyle("entry", points.at(-1), byId.get(to)?.rect),
    };
    const line = {
      edgeStyle: "orthogonalEdgeStyle",
      rounded: 1,
      endArrow: "block",
      endSize: 5,
      fontSize: 12,
      labelBackgroundColor: colours.background,
    };
    return element(
      "mxCell",
      {
        id: `e${index}`,
        value: text(label).xml,
        style: styleText({ ...line, ...ends, ...style }),
        edge: 1,
        parent: cellOf(parent),
        source: byId.get(from)?.cell,
        target: byId.get(to)?.cell,
      },
      element(
        "mxGeometry",
        { x: labelRect && positionAlong(points, centreOf(labelRect)), relative: 1, as: "geometry" },
        pointOf(points[0], "sourcePoint"),
        pointOf(points.at(-1), "targetPoint"),
        points.length > 2
          ? element(
              "Array",
              { as: "points" },
              points.slice(1, -1).map((point) => pointOf(point)),
            )
          : [],
      ),
    );
  });
  const root = element(
    "root",
    {},
    element("mxCell", { id: 0 }),
    element("mxCell", { id: 1, parent: 0 }),
    vertices,
    edges,
  );
  const model = element(
    "mxGraphModel",
    { grid: 1, gridSize: 8, page: 0, background: colours.background },
    root,
  );
  return `${element("mxfile", { host: "groundplan" }, element("diagram", { id: "groundplan", name }, model)).xml}\n`;
}
