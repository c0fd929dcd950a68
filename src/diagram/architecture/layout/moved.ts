/** Applies the user's positions to an automatic layout. Boxes grow, and only what is in the way gives way. */
import type { Point } from "../../../io/document";
import { boundsOf, difference, inflated, onGrid, type Rect, sameRect } from "../../geometry/geometry";
import { type Sibling, separate } from "../../geometry/separation";
import { type Block, idOf, PADDING, shift } from "./blocks";
import { headerSize, roundUp } from "./shapes";

/** A position that was edited by hand can't make a picture of any size. */
const MAX_DISTANCE = 20_000;

/** Makes room in a grid for one of its parts to grow: what lies beyond each side moves, and what lies across it grows. */
function stretch(grid: Block, grown: Block, old: Rect): void {
  for (const [start, size] of [
    ["x", "width"],
    ["y", "height"],
  ] as const) {
    const [low, high] = [old[start], old[start] + old[size]];
    const [before, after] = [low - grown.rect[start], grown.rect[start] + grown.rect[size] - high];
    for (const other of grid.children) {
      if (other === grown) continue;
      const [from, to] = [other.rect[start], other.rect[start] + other.rect[size]];
      if (from >= high || to <= low) shift(other, { x: 0, y: 0, [start]: from >= high ? after : -before });
      else {
        const [lead, trail] = [from <= low + PADDING ? before : 0, to >= high - PADDING ? after : 0];
        other.rect = { ...other.rect, [start]: from - lead, [size]: to - from + lead + trail };
        // A band that reaches into a subnet from above pushes its name down.
        if (start === "y" && from > low && other.content.type === "box" && other.content.headerTop)
          other.content.headerTop += after;
      }
    }
  }
  grid.rect = boundsOf(grid.children.map(({ rect }) => rect));
}

function roomFor({ content, children }: Block): Rect {
  const bounds = boundsOf(children.map(({ rect }) => ({ ...rect, height: roundUp(rect.height) })));
  if (content.type !== "box") return bounds;
  if (content.box.kind === "span") return inflated(bounds, PADDING / 2);
  const { height } = headerSize(content.box, false);
  return { ...inflated(bounds, PADDING), y: bounds.y - height, height: bounds.height + height + PADDING };
}

/** Returns whether anything in the block was moved. */
export function applyPositions(block: Block, positions: ReadonlyMap<string, Point>): boolean {
  if (block.content.type === "grid") {
    const moved = block.children.filter((child) => {
      const old = child.rect;
      const isMoved = applyPositions(child, positions);
      if (!sameRect(old, child.rect)) stretch(block, child, old);
      return isMoved;
    });
    return moved.length > 0;
  }
  const within = (value: number): number => onGrid(Math.max(-MAX_DISTANCE, Math.min(MAX_DISTANCE, value)));
  const siblings = block.children.map((child): Sibling => {
    const holdsMoved = applyPositions(child, positions);
    const position = positions.get(idOf(child) ?? "");
    if (position) {
      const target = { x: block.corner.x + within(position.x), y: block.corner.y + within(position.y) };
      shift(child, difference(target, referenceOf(child)));
    }
    const anchored = holdsMoved || position !== undefined;
    return {
      rect: child.rect,
      isBox: child.content.type !== "node",
      stored: anchored,
      anchored,
      onTop: false,
    };
  });
  if (!siblings.some(({ anchored }) => anchored)) return false;
  separate(siblings);
  block.children.forEach((child, index) => {
    const { x, y } = difference(siblings[index]?.rect ?? child.rect, child.rect);
    shift(child, { x: onGrid(x), y: onGrid(y) });
  });
  block.rect = boundsOf([block.rect, roomFor(block)]);
  return true;
}

/** The point of a block that its stored position gives: one that stays where it is when the block's size changes. */
export function referenceOf({ content, rect, corner }: Block): Point {
  return content.type === "node" ? { x: rect.x + content.shape.iconRect.x, y: rect.y } : corner;
}
