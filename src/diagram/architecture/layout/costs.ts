/** What makes one place better than another. Every cost is in pixels of line. */
import type { Point } from "../../../io/document";
import type { Rect, Size } from "../../geometry/geometry";
import type { EdgeKind } from "../model/types";

/** An edge between two items of one box, by their indexes. Its ends count from each item's corner. */
export interface Link {
  readonly from: number;
  readonly to: number;
  readonly start: Point;
  readonly end: Point;
  readonly kind: EdgeKind;
}

/** A link whose items are both placed. */
export interface Line {
  readonly from: Rect;
  readonly to: Rect;
  readonly kind: EdgeKind;
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

export const WEIGHTS: Readonly<Record<EdgeKind, number>> = {
  traffic: 2,
  event: 1.5,
  access: 1,
  state: 1,
  call: 1,
  reference: 0.5,
};

const BEND = 60;
const BLOCKED = 160;
const CROSSING = 110;
const OUTGROWING = 700;

/** Traffic and calls run down the picture. Events and access run to the right, or else down. */
function directionCost(kind: EdgeKind, dx: number, dy: number, isBelow: boolean): number {
  const runsDown = kind === "traffic" || kind === "call";
  if (isBelow) return runsDown ? 0 : dx < 0 ? 50 : 30;
  if (runsDown) return dy < 0 ? 500 : dx < 0 ? 260 : 200;
  return (dy < 0 ? 130 : 0) + (dx < 0 ? 90 : 0);
}

export function lineCost({ from, to, kind, x1, y1, x2, y2 }: Line): number {
  const dx = x2 - x1;
  const dy = y2 - y1;
  const direction = directionCost(kind, dx, dy, from.y + from.height <= to.y);
  return WEIGHTS[kind] * (0.6 * Math.abs(dx) + Math.abs(dy) + (dx !== 0 && dy !== 0 ? BEND : 0) + direction);
}

/** The cost of the box's size if `rect` joins what is within `bounds`. Among equal places, reading order decides. */
export function sizeCost(
  bounds: Rect,
  rect: Rect,
  { aspect, limit }: { aspect: number; limit: Size },
): number {
  const left = Math.min(bounds.x, rect.x);
  const top = Math.min(bounds.y, rect.y);
  const width = Math.max(bounds.x + bounds.width, rect.x + rect.width) - left;
  const height = Math.max(bounds.y + bounds.height, rect.y + rect.height) - top;
  const excess = Math.max(1, width / limit.width, height / limit.height) - 1;
  const outgrows =
    width > Math.max(limit.width, bounds.width) || height > Math.max(limit.height, bounds.height);
  const order = (bounds.x - left + bounds.y - top) * 0.04 + (rect.y - top) * 0.01 + (rect.x - left) * 0.001;
  return (
    0.3 * Math.max(width / aspect, height) +
    0.15 * (width / aspect + height) +
    3000 * excess +
    (outgrows ? OUTGROWING : 0) +
    order
  );
}

function touches(rect: Rect, x1: number, y1: number, x2: number, y2: number): boolean {
  return (
    Math.min(x1, x2) < rect.x + rect.width &&
    Math.max(x1, x2) > rect.x &&
    Math.min(y1, y2) < rect.y + rect.height &&
    Math.max(y1, y2) > rect.y
  );
}

/** Which of a line's two ways with one bend the rectangle is in, as bits. A straight line's two ways are the same. */
function waysBlocked({ from, to, x1, y1, x2, y2 }: Line, rect: Rect): number {
  if (rect === from || rect === to || !touches(rect, x1, y1, x2, y2)) return 0;
  const acrossFirst = touches(rect, x1, y1, x2, y1) || touches(rect, x2, y1, x2, y2);
  const downFirst = touches(rect, x1, y1, x1, y2) || touches(rect, x1, y2, x2, y2);
  return Number(acrossFirst) + 2 * Number(downFirst);
}

function sideOf({ x1, y1, x2, y2 }: Line, x: number, y: number): number {
  return Math.sign((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1));
}

function crosses(a: Line, b: Line): boolean {
  return (
    sideOf(a, b.x1, b.y1) * sideOf(a, b.x2, b.y2) < 0 && sideOf(b, a.x1, a.y1) * sideOf(b, a.x2, a.y2) < 0
  );
}

/** The cost of an item's `own` lines passing the `others` and crossing their `lines`, and of its standing in those. */
export function clutterCost(
  rect: Rect,
  own: readonly Line[],
  others: readonly Rect[],
  lines: readonly Line[],
  bound: number,
): number {
  let cost = 0;
  for (const line of own) {
    if (cost >= bound) return cost;
    let blocked = 0;
    for (const other of others) blocked |= waysBlocked(line, other);
    if (blocked === 3) cost += BLOCKED * WEIGHTS[line.kind];
    for (const other of lines)
      if (crosses(line, other)) cost += CROSSING * Math.min(WEIGHTS[line.kind], WEIGHTS[other.kind]);
  }
  for (const line of lines) {
    const blocked = waysBlocked(line, rect);
    cost += (blocked === 3 ? BLOCKED : blocked > 0 ? BLOCKED / 10 : 0) * WEIGHTS[line.kind];
  }
  return cost;
}
