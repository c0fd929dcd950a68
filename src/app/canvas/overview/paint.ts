import { boxTint, type Palette } from "../../../codegen/picture/palette";
import { BOX } from "../../../model/diagram/box";
import { containerOf } from "../../../model/diagram/container-table";
import type { Rect } from "../../../model/diagram/geometry";
import { iconOf } from "../../../model/diagram/icon";
import { elbow } from "../../../model/diagram/routing/polyline";
import { nodesIn, rectOf } from "../../../model/diagram/scene";
import type { DiagramNode, NodeId } from "../../../model/diagram/types";
import type { Drawing } from "../state/board";

export interface Painting {
  readonly drawing: Drawing;
  readonly area: Rect;
  /** Pixels of the bitmap for one of the canvas. */
  readonly scale: number;
  readonly palette: Palette;
  readonly selected: ReadonlySet<NodeId>;
  /** The overview has edges, icons and names. The minimap has only shapes. */
  readonly iconImage?: (icon: string) => CanvasImageSource | undefined;
}

type Context = CanvasRenderingContext2D;

/** Heights in pixels below which a detail would only be a smudge. */
const LEAST = { icon: 3, name: 5 };
const NAME_SIZE = 24;
const BOX_NAME_PIXELS = 11;

function paintBoxes(
  context: Context,
  { drawing: { scene, structure } }: Painting,
  boxes: readonly DiagramNode[],
): void {
  for (const { id } of boxes) {
    const { x, y, width, height } = rectOf(scene, id);
    const tint = boxTint(containerOf(structure.module.byId.get(id)));
    context.fillStyle = `${tint}14`;
    context.strokeStyle = `${tint}99`;
    context.fillRect(x, y, width, height);
    context.strokeRect(x, y, width, height);
  }
}

function paintEdges(context: Context, { drawing: { scene }, palette }: Painting): void {
  context.strokeStyle = `${palette.line}80`;
  for (const { from, to, faint } of scene.diagram.edges) {
    if (faint) continue;
    context.beginPath();
    for (const { x, y } of elbow(rectOf(scene, from), rectOf(scene, to))) context.lineTo(x, y);
    context.stroke();
  }
}

function paintCards(
  context: Context,
  { drawing: { scene }, palette, selected, iconImage }: Painting,
  nodes: readonly DiagramNode[],
): void {
  for (const { id, shape, inCycle } of nodes) {
    const { x, y, width, height } = rectOf(scene, id);
    context.strokeStyle = selected.has(id) ? palette.accent : inCycle ? palette.danger : palette.border;
    context.fillStyle = iconImage ? palette.card : selected.has(id) ? palette.accent : `${palette.line}99`;
    if (shape !== "box") context.fillRect(x, y, width, height);
    if (selected.has(id) || (iconImage && shape !== "box")) context.strokeRect(x, y, width, height);
  }
}

function paintHeaders(
  context: Context,
  { drawing, palette, scale, iconImage }: Painting,
  nodes: readonly DiagramNode[],
): void {
  context.fillStyle = palette.text;
  context.textBaseline = "middle";
  for (const node of nodes) {
    const { x, y, width, height } = rectOf(drawing.scene, node.id);
    const block = drawing.structure.module.byId.get(node.id);
    const room = node.shape === "box" ? BOX.header : height;
    const side = Math.min(room - 8, 56);
    const image =
      side * scale >= LEAST.icon
        ? iconImage?.(block ? iconOf(block.kind, block.type) : "kind/file")
        : undefined;
    if (image) context.drawImage(image, x + 8, y + (room - side) / 2, side, side);
    // The outermost boxes are the landmarks, so their names keep a readable size.
    const isLandmark = node.shape === "box" && node.depth === 0 && width * scale > 8 * BOX_NAME_PIXELS;
    const size = isLandmark ? Math.max(NAME_SIZE, (BOX_NAME_PIXELS * devicePixelRatio) / scale) : NAME_SIZE;
    if (size * scale < LEAST.name) continue;
    const name = block?.name || block?.type || (node.file ?? "");
    context.font = `600 ${size}px Inter, sans-serif`;
    context.fillText(name.slice(0, (width - side - 24) / (size * 0.56)), x + side + 16, y + room / 2);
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
  context.lineWidth = 1 / scale;
  const nodes = nodesIn(drawing.scene, area);
  paintBoxes(
    context,
    painting,
    nodes.filter(({ shape }) => shape === "box"),
  );
  if (iconImage) paintEdges(context, painting);
  paintCards(context, painting, nodes);
  if (iconImage) paintHeaders(context, painting, nodes);
}
