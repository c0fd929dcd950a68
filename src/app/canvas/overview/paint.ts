import { boxTint, type Colours } from "../../../codegen/picture/colours";
import { BOX } from "../../../diagram/blocks/box";
import { boxKindOf } from "../../../diagram/blocks/node-content";
import type { Rect } from "../../../diagram/geometry/geometry";
import { iconOf } from "../../../cloud/icon";
import { elbow } from "../../../diagram/routing/polyline";
import { nodesIn, rectOf } from "../../../diagram/scene/scene";
import type { DiagramNode, NodeId } from "../../../diagram/blocks/types";
import type { Drawing } from "../../../diagram/view/drawing";

export interface Painting {
  readonly drawing: Drawing;
  readonly area: Rect;
  /** Pixels of the bitmap for one of the canvas. */
  readonly scale: number;
  readonly colours: Colours;
  readonly selected: ReadonlySet<NodeId>;
  /** The overview has edges, icons and names. The minimap has only shapes. */
  readonly iconImage?: (icon: string) => CanvasImageSource | undefined;
}

type Context2D = CanvasRenderingContext2D;

/** Heights in pixels below which a detail can't be made out. */
const MIN_HEIGHT = { icon: 3, name: 5 };
const WIDEST_LINE = 16;
const NAME_SIZE = 24;
const OUTER_NAME_PIXELS = 11;

function paintBoxes(
  context: Context2D,
  { drawing: { scene, structure } }: Painting,
  boxes: readonly DiagramNode[],
): void {
  for (const { id } of boxes) {
    const { x, y, width, height } = rectOf(scene, id);
    const tint = boxTint(boxKindOf(structure.blocks.byId.get(id)));
    context.fillStyle = `${tint}14`;
    context.strokeStyle = `${tint}99`;
    context.fillRect(x, y, width, height);
    context.strokeRect(x, y, width, height);
  }
}

function paintEdges(context: Context2D, { drawing: { scene }, colours }: Painting): void {
  context.strokeStyle = `${colours.line}80`;
  for (const { from, to, faint } of scene.diagram.edges) {
    if (faint) continue;
    context.beginPath();
    for (const { x, y } of elbow(rectOf(scene, from), rectOf(scene, to))) context.lineTo(x, y);
    context.stroke();
  }
}

function paintCards(
  context: Context2D,
  { drawing: { scene }, colours, selected, iconImage }: Painting,
  nodes: readonly DiagramNode[],
): void {
  for (const { id, shape, inCycle } of nodes) {
    const { x, y, width, height } = rectOf(scene, id);
    context.strokeStyle = selected.has(id) ? colours.accent : inCycle ? colours.danger : colours.border;
    context.fillStyle = iconImage ? colours.card : selected.has(id) ? colours.accent : `${colours.line}99`;
    if (shape !== "box") context.fillRect(x, y, width, height);
    if (selected.has(id) || (iconImage && shape !== "box")) context.strokeRect(x, y, width, height);
  }
}

/** As much of a node's name as fits in some ems. */
function nameOf({ structure }: Drawing, node: DiagramNode, ems: number): string {
  const block = structure.blocks.byId.get(node.id);
  return (block?.name || block?.type || (node.file ?? "")).slice(0, ems / 0.56);
}

function paintHeaders(
  context: Context2D,
  { drawing, colours, scale, iconImage }: Painting,
  nodes: readonly DiagramNode[],
): void {
  context.fillStyle = colours.text;
  context.textBaseline = "middle";
  context.font = `600 ${NAME_SIZE}px Inter, sans-serif`;
  for (const node of nodes) {
    const { x, y, width, height } = rectOf(drawing.scene, node.id);
    const block = drawing.structure.blocks.byId.get(node.id);
    const room = node.shape === "box" ? BOX.header : height;
    const side = Math.min(room - 8, 56);
    const image =
      side * scale >= MIN_HEIGHT.icon
        ? iconImage?.(block ? iconOf(block.kind, block.type) : "kind/file")
        : undefined;
    if (image) context.drawImage(image, x + 8, y + (room - side) / 2, side, side);
    if (NAME_SIZE * scale >= MIN_HEIGHT.name)
      context.fillText(nameOf(drawing, node, (width - side - 24) / NAME_SIZE), x + side + 16, y + room / 2);
  }
}

/** The names of the outermost boxes keep a readable size when no others can be read, for the user to find the way by. */
function paintOuterBoxNames(
  context: Context2D,
  { drawing, colours, scale }: Painting,
  nodes: readonly DiagramNode[],
): void {
  const size = (OUTER_NAME_PIXELS * devicePixelRatio) / scale;
  context.font = `600 ${size}px Inter, sans-serif`;
  context.strokeStyle = colours.background;
  context.lineWidth = size / 3;
  context.lineJoin = "round";
  for (const node of nodes.filter(({ depth, shape }) => depth === 0 && shape === "box")) {
    const { x, y, width } = rectOf(drawing.scene, node.id);
    if (width < 4 * size) continue;
    const text = [nameOf(drawing, node, width / size - 1), x + size / 2, y + size] as const;
    context.strokeText(...text);
    context.fillText(...text);
  }
}

/** Paints part of the diagram on a bitmap, at a small part of what the same would cost as elements. */
export function paint(canvas: HTMLCanvasElement, painting: Painting): void {
  const { drawing, area, scale, iconImage } = painting;
  canvas.width = Math.ceil(area.width * scale);
  canvas.height = Math.ceil(area.height * scale);
  const context = canvas.getContext("2d");
  if (!context) return;
  context.setTransform(scale, 0, 0, scale, -area.x * scale, -area.y * scale);
  context.lineWidth = Math.min(1 / scale, WIDEST_LINE);
  const nodes = nodesIn(drawing.scene, area);
  paintBoxes(
    context,
    painting,
    nodes.filter(({ shape }) => shape === "box"),
  );
  if (iconImage) paintEdges(context, painting);
  paintCards(context, painting, nodes);
  if (iconImage) paintHeaders(context, painting, nodes);
  if (iconImage && NAME_SIZE * scale < MIN_HEIGHT.name) paintOuterBoxNames(context, painting, nodes);
}
