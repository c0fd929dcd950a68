/** Makes an area of blocks that are placed freely, by the lines between them. */
import { groupBy } from "../../../cloud/architecture/model/group-by";
import type { Point } from "../../../io/document";
import {
  boundsOf,
  GRID,
  inflated,
  ORIGIN,
  overlaps,
  type Rect,
  rectAt,
  type Size,
} from "../../geometry/geometry";
import { anchorOf, type Block, blockOf, blocksIn, idOf, shift } from "./blocks";
import type { Link } from "./costs";
import type { FlowIndex } from "./flow-index";
import { type Item, place } from "./place";
import { roundUp } from "./shapes";

const MAX_LINKS_FOR_A_PAIR = 3;
/** A box is stretched by this much at most to line up with its neighbours. */
const MAX_STRETCH = 200;
const MAX_TO_ALIGN = 40;

export interface AreaOptions {
  readonly limit: Size;
  readonly aspect: number;
  readonly tight: boolean;
  /** Added between rows. */
  readonly extraGap: number;
}

/** Boxes side by side or one above the other look tidier with their sides in line. */
function alignSides(blocks: readonly Block[]): void {
  const boxes = blocks.filter(({ content }) => content.type !== "node");
  if (blocks.length > MAX_TO_ALIGN) return;
  for (const block of boxes.filter(({ content }) => content.type === "box")) {
    for (const other of boxes) {
      const [own, both] = [block.rect, boundsOf([block.rect, other.rect])];
      const isBeside = both.height < own.height + other.rect.height;
      if (!isBeside && both.width >= own.width + other.rect.width) continue;
      if (isBeside && block.children.length === 0) continue;
      const grown = isBeside
        ? { ...own, y: both.y, height: both.height }
        : { ...own, x: both.x, width: both.width };
      const isNear = grown.width + grown.height - own.width - own.height <= MAX_STRETCH;
      if (isNear && blocks.every((each) => each === block || !overlaps(inflated(grown, GRID), each.rect)))
        block.rect = grown;
    }
  }
}

/** For each id, the index of the block that holds it and its anchor there. */
type Ends = ReadonlyMap<string, { readonly index: number; readonly at: Point }>;

function linksOf(ends: Ends, flow: FlowIndex): Link[] {
  const links: Link[] = [];
  const counts = new Map<string, number>();
  for (const [id, start] of ends) {
    for (const { from, to, kind } of flow.edgesAt(id)) {
      const end = ends.get(to);
      if (from !== id || !end || end.index === start.index) continue;
      const pair = `${start.index} ${end.index}`;
      const count = (counts.get(pair) ?? 0) + 1;
      counts.set(pair, count);
      if (count <= MAX_LINKS_FOR_A_PAIR)
        links.push({ from: start.index, to: end.index, start: start.at, end: end.at, kind });
    }
  }
  return links;
}

/** Nodes of one shape, and empty boxes, each get the room of the largest, so that they line up. */
export function areaOf(
  blocks: Block[],
  flow: FlowIndex,
  { limit, aspect, tight, extraGap }: AreaOptions,
): Block {
  const shapeOf = ({ content, children }: Block): string | undefined =>
    content.type === "node"
      ? (content.shape.texts[0]?.align ?? "middle")
      : children.length === 0
        ? "empty"
        : undefined;
  const slots = new Map(
    [...groupBy(blocks, shapeOf)].map(([shape, alike]) => [
      shape,
      shape && boundsOf(alike.map(({ rect }) => rect)),
    ]),
  );
  const slotOf = (block: Block): Rect => slots.get(shapeOf(block)) || block.rect;
  for (const block of blocks) {
    const [{ rect }, { width }] = [block, slotOf(block)];
    if (shapeOf(block) === "empty") block.rect = { ...rect, width };
    if (shapeOf(block) === "middle") shift(block, { x: (width - rect.width) / 2, y: 0 });
  }
  const ends: Ends = new Map(
    blocks.flatMap((block, index) =>
      blocksIn(block).map((each) => [idOf(each) ?? "", { index, at: anchorOf(each) }] as const),
    ),
  );
  const links = linksOf(ends, flow);
  const items = blocks.map((block): Item => {
    const { width, height } = slotOf(block);
    return {
      width,
      height: roundUp(height),
      entries: flow.entriesOf(block, ends),
      depth: flow.depthIn(block),
    };
  });
  const hasLines = [...ends].some(([id, { index }]) =>
    flow.edgesAt(id).some(({ from, to }) => ends.get(from)?.index !== index || ends.get(to)?.index !== index),
  );
  // Where there are more lines than a tree has, several run between the same two rows.
  const isDense = links.length > Math.max(4, blocks.length * (tight ? 1.5 : 1));
  const forLines = (tight ? 40 : 48) + (isDense ? 16 : 0);
  const gap = hasLines ? { x: 24, y: Math.max(forLines, 40 + extraGap) } : { x: 16, y: 16 + extraGap };
  const spots = place(items, links, { gap, aspect, limit });
  blocks.forEach((block, index) => shift(block, spots[index] ?? ORIGIN));
  alignSides(blocks);
  // Below a short node in the last row, the room of the tallest isn't needed.
  const taken = blocks.map(({ rect }, index) => {
    const { x, y } = spots[index] ?? ORIGIN;
    return rectAt(x, y, { width: items[index]?.width ?? 0, height: roundUp(rect.y + rect.height - y) });
  });
  return blockOf({ type: "area" }, boundsOf(taken), blocks);
}
