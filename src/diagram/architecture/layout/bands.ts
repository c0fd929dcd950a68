/** Draws what spans several subnets: a band across them for each row of nodes. */
import { groupBy } from "../../../cloud/architecture/model/group-by";
import { boundsOf, GRID, onGrid } from "../../geometry/geometry";
import type { ContentBox } from "../model/types";
import { anchorOf, type Block, blockAt, idOf, PADDING, shift } from "./blocks";
import type { FlowIndex } from "./flow-index";
import { roundUp } from "./shapes";
import type { Extent } from "./subnet-rows";

/** What is laid out already, and waits for its place in a table of subnets. */
export interface Filling {
  readonly area: Block;
  readonly depth: number;
  readonly hasEdges: boolean;
  /** How far from its left side traffic comes in. */
  readonly entries: readonly number[];
}

export interface Band extends Filling, Extent {}

export interface Columns {
  readonly lefts: readonly number[];
  readonly widths: readonly number[];
  readonly gap: number;
  /** How much of each subnet's width its name may take. */
  readonly header: number;
}

export const BAND_PADDING = 8;
/** The room for lines between a node's text and the next node. */
const NODE_GAP = 24;

/** A band's nodes, in lists that stand one above the other, from left to right. */
function stacksOf({ children }: Block): Block[][] {
  return [...groupBy(children, (child) => anchorOf(child).x)]
    .sort(([a], [b]) => a - b)
    .map(([, stack]) => stack);
}

/** How far a stack reaches to the left and right of its icons' middles. */
function reachOf(stack: readonly Block[]): { left: number; right: number } {
  const { x, width } = boundsOf(stack.map(({ rect }) => rect));
  const middle = stack[0] ? anchorOf(stack[0]).x : 0;
  return { left: middle - x, right: x + width - middle };
}

/**
 * A lane is where a line can come down to a band without crossing a subnet's name: between two columns, or after the
 * name in the last. This is the width of column with which each stack of a band gets a lane, if it has enough of them.
 */
export function widthForLanes({ area, left, right, hasEdges }: Band, gap: number, header: number): number {
  const reaches = stacksOf(area).map(reachOf);
  const lanes = right - left + 1;
  if (!hasEdges || reaches.length > lanes) return 0;
  const widths = reaches.map((reach, index) => {
    const next = reaches[index + 1];
    if (index === lanes - 1) return header + GRID + reach.right + PADDING + GRID;
    return next ? reach.right + NODE_GAP + next.left - gap : reach.right + PADDING + GRID - gap / 2;
  });
  return Math.max(...widths);
}

/** Stacks with no lines among themselves go in the order of what leads to them from above, so that few lines cross. */
function inOrder(
  stacks: Block[][],
  flow: FlowIndex,
  above: ReadonlyMap<string | undefined, number>,
): Block[][] {
  const edgesOf = (stack: readonly Block[]) => stack.flatMap((block) => flow.edgesAt(idOf(block)));
  const stackOf = new Map(stacks.flatMap((stack) => stack.map((block) => [idOf(block), stack] as const)));
  const areJoined = edgesOf(stacks.flat()).some(
    ({ from, to }) => stackOf.has(from) && stackOf.has(to) && stackOf.get(from) !== stackOf.get(to),
  );
  if (areJoined) return stacks;
  const keyOf = (stack: readonly Block[]): number => {
    const xs = edgesOf(stack).flatMap(({ from }) => above.get(from) ?? []);
    return xs.length > 0 ? xs.reduce((sum, x) => sum + x, 0) / xs.length : Number.MAX_SAFE_INTEGER;
  };
  return stacks.toSorted((a, b) => keyOf(a) - keyOf(b));
}

function rowsOf({ children }: Block): Block[][] {
  const rows: Block[][] = [];
  let bottom = -Infinity;
  for (const child of children.toSorted((a, b) => a.rect.y - b.rect.y)) {
    if (child.rect.y >= bottom) rows.push([]);
    rows.at(-1)?.push(child);
    bottom = Math.max(bottom, child.rect.y + child.rect.height);
  }
  return rows;
}

/** `above` has the middle of each node that is placed in the table already, and gets those of this band. */
export function bandBlocks(
  band: Band,
  y: number,
  columns: Columns,
  flow: FlowIndex,
  above: Map<string | undefined, number>,
): Block[] {
  const { area, left, right, top, bottom, hasEdges } = band;
  const { lefts, widths, gap, header } = columns;
  const x = (lefts[left] ?? 0) + PADDING;
  const width = (lefts[right] ?? 0) + (widths[right] ?? 0) - PADDING - x;
  shift(area, { x: onGrid(x + (width - area.rect.width) / 2), y: y + BAND_PADDING });

  const given = stacksOf(area);
  const lanes = [
    ...lefts.slice(left + 1, right + 1).map((next) => next - gap / 2),
    (lefts[right] ?? 0) + header + GRID,
  ];
  const first = Math.max(0, (lanes.length - 1 - given.length) >> 1);
  const fitsAt = (stacks: readonly Block[][], middles: readonly number[]): boolean => {
    let free = x + GRID;
    const areApart = stacks.every((stack, index) => {
      const [reach, middle] = [reachOf(stack), middles[index] ?? -Infinity];
      const isClear = middle - reach.left >= free;
      free = middle + reach.right + GRID;
      return isClear;
    });
    return areApart && free <= x + width;
  };
  const isOfNodes = area.children.every(({ content }) => content.type === "node");
  const stacks = isOfNodes ? inOrder(given, flow, above) : given;
  const asPlaced = given.map((stack) => (stack[0] ? anchorOf(stack[0]).x : 0));
  const middles = [...(hasEdges && isOfNodes ? [lanes.slice(first)] : []), asPlaced].find((each) =>
    fitsAt(stacks, each),
  );
  for (const [index, stack] of stacks.entries()) {
    for (const block of stack) {
      shift(block, { x: (middles?.[index] ?? anchorOf(block).x) - anchorOf(block).x, y: 0 });
      above.set(idOf(block), anchorOf(block).x);
    }
  }

  return (top === bottom ? rowsOf(area) : [area.children]).map((row) => {
    const bounds = boundsOf(row.map(({ rect }) => rect));
    const rect = { x, y: bounds.y - BAND_PADDING, width, height: roundUp(bounds.height) + 2 * BAND_PADDING };
    const box: ContentBox = { id: `span:${row[0] && idOf(row[0])}`, kind: "span", name: "" };
    return blockAt({ type: "box", box }, rect, row);
  });
}
