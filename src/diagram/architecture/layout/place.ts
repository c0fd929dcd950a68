/**
 * Places the contents of one box. Each item in turn takes the cheapest free place next to those before it, where the
 * cost is that of its lines and of the box's size. Nothing is random, and what has no lines comes last and moves nothing.
 */
import type { Point } from "../../../io/document";
import {
  boundsOf,
  GRID,
  inflated,
  ORIGIN,
  onGrid,
  overlaps,
  type Rect,
  rectAt,
  type Size,
} from "../../geometry/geometry";
import { clutterCost, type Line, lineCost, type Link, sizeCost, WEIGHTS } from "./costs";

export interface Item extends Size {
  /** How far from its left side each line enters that comes from above the box. */
  readonly entries: readonly number[];
  /** Its place in the flow: the number of steps from where that starts. */
  readonly depth: number;
}

export interface Spacing {
  readonly gap: Point;
  /** The width, over the height, that the result should have. */
  readonly aspect: number;
  /** What it should not outgrow. */
  readonly limit: Size;
}

/** The work grows with the cube of the count, so more items than these get a simpler treatment. */

const MAX_TO_PLACE = 100;
const MAX_LINKS_TO_COMPARE = 160;
/** The number of passes that improve a placement is this over the number of items. */
const IMPROVEMENTS = 60;
const MAX_PASSES = 3;
const NEAR = 120;
const MAX_SWAP_DISTANCE = 440;
const FAR_ABOVE = -1e5;

/** Moves those ends of a line that are on `rect`. */
function moveEnds(line: Line, rect: Rect, dx: number, dy: number): void {
  if (line.from === rect) {
    line.x1 += dx;
    line.y1 += dy;
  }
  if (line.to === rect) {
    line.x2 += dx;
    line.y2 += dy;
  }
}

class Placement {
  readonly rects = new Map<number, Rect>();
  readonly #items: readonly Item[];
  readonly #links: readonly Link[];
  readonly #linksOf: Link[][];
  readonly #entered: readonly number[];
  readonly #spacing: Spacing;

  constructor(items: readonly Item[], links: readonly Link[], spacing: Spacing) {
    this.#items = items;
    this.#links = links;
    this.#spacing = spacing;
    this.#entered = [...items.keys()].filter((index) => items[index]?.entries.length);
    this.#linksOf = items.map(() => []);
    for (const link of links) for (const end of [link.from, link.to]) this.#linksOf[end]?.push(link);
  }

  #lineOf(link: Link, index?: number, rect?: Rect): Line | undefined {
    const from = link.from === index ? rect : this.rects.get(link.from);
    const to = link.to === index ? rect : this.rects.get(link.to);
    if (!from || !to) return undefined;
    const { start, end, kind } = link;
    return { from, to, kind, x1: from.x + start.x, y1: from.y + start.y, x2: to.x + end.x, y2: to.y + end.y };
  }

  #entryLines(index: number, rect: Rect | undefined): Line[] {
    if (!rect) return [];
    return (this.#items[index]?.entries ?? []).map((offset) => {
      const x = rect.x + offset;
      return { from: rect, to: rect, kind: "traffic", x1: x, y1: FAR_ABOVE, x2: x, y2: rect.y };
    });
  }

  #ownLines(index: number, rect: Rect): Line[] {
    const lines: Line[] = [];
    for (const link of this.#linksOf[index] ?? []) {
      const line = this.#lineOf(link, index, rect);
      if (line) lines.push(line);
    }
    return lines;
  }

  /**
   * Gives the cost of each place for something that is not placed now. Past `bound`, the figure is not exact.
   * This is asked millions of times, so it moves one rectangle and its lines about instead of making new ones.
   */
  #costs(index: number, size: Size): (x: number, y: number, bound: number) => number {
    const { gap } = this.#spacing;
    const others = [...this.rects.values()];
    const bounds = boundsOf(others);
    const lines: Line[] = [];
    for (const link of this.#links.length > MAX_LINKS_TO_COMPARE ? [] : this.#links) {
      const line = this.#lineOf(link);
      if (line) lines.push(line);
    }
    for (const other of this.#entered) lines.push(...this.#entryLines(other, this.rects.get(other)));
    const rect = { x: 0, y: 0, width: size.width, height: size.height };
    const [own, entries] = [this.#ownLines(index, rect), this.#entryLines(index, rect)];
    const moving = [...own, ...entries];
    return (x, y, bound) => {
      for (const line of moving) moveEnds(line, rect, x - rect.x, y - rect.y);
      rect.x = x;
      rect.y = y;
      let cost = sizeCost(bounds, rect, this.#spacing);
      for (const line of own) cost += lineCost(line);
      if (entries.length > 0) cost += Math.max(0, y - bounds.y) / 2;
      // What has lines leans to the middle. What has none goes below or to the right, so that the rest stays where it is.
      if (own.length > 0) cost += Math.abs(x + rect.width / 2 - bounds.x - bounds.width / 2) / 50;
      else if (entries.length === 0) cost += 2 * (Math.max(0, bounds.x - x) + Math.max(0, bounds.y - y));
      if (cost >= bound) return cost;
      for (const other of others) {
        const isApartX = other.x + other.width + gap.x <= x || x + rect.width + gap.x <= other.x;
        if (!isApartX && other.y + other.height + gap.y > y && y + rect.height + gap.y > other.y)
          return Infinity;
      }
      return cost + clutterCost(rect, moving, others, lines, bound - cost);
    };
  }

  /** Visits the places around each placed item: in line with its sides, or so that a line runs straight. With `isNear`, only around what is near its lines' other ends. */
  #forEachPlace(index: number, size: Size, isNear: boolean, visit: (x: number, y: number) => void): void {
    const { gap } = this.#spacing;
    const atOrigin = rectAt(0, 0, size);
    const lines = this.#ownLines(index, atOrigin).sort((a, b) => WEIGHTS[b.kind] - WEIGHTS[a.kind]);
    const straight = lines.slice(0, 3).map(({ to, x1, y1, x2, y2 }) => {
      const sign = to === atOrigin ? 1 : -1;
      return { x: onGrid(sign * (x1 - x2)), y: onGrid(sign * (y1 - y2)) };
    });
    const seen = new Set<number>();
    const once = (x: number, y: number): void => {
      const count = seen.size;
      if (seen.add(((x / GRID) << 15) + y / GRID).size > count) visit(x, y);
    };
    const ends = boundsOf(lines.map(({ from, to }) => (to === atOrigin ? from : to)));
    const near = isNear && lines.length > 0 ? inflated(ends, NEAR) : undefined;
    for (const rect of this.rects.values()) {
      if (near && !overlaps(near, rect)) continue;
      const { x, y, width, height } = rect;
      const beside = [x + width + gap.x, x - gap.x - size.width];
      for (const left of beside) {
        once(left, y);
        for (const at of straight) once(left, at.y);
      }
      for (const top of [y + height + gap.y, y - gap.y - size.height]) {
        once(x, top);
        for (const at of straight) once(at.x, top);
        if (lines.length > 0) for (const left of beside) once(left, top);
      }
    }
  }

  /** `index` is -1 for something that has no lines to what is placed. It stays at `current` unless there is better. */
  bestPlace(index: number, size: Size, current?: Rect): Rect {
    let best = current ?? rectAt(0, 0, size);
    if (this.rects.size === 0) return best;
    const costOf = this.#costs(index, size);
    let least = current ? costOf(current.x, current.y, Infinity) - 4 : Infinity;
    const visit = (x: number, y: number): void => {
      const cost = costOf(x, y, least);
      if (cost >= least) return;
      best = rectAt(x, y, size);
      least = cost;
    };
    this.#forEachPlace(index, size, true, visit);
    // The places nearby may all be taken, or lie past the limit.
    if (!current && !this.#isWithinLimit(best, least)) this.#forEachPlace(index, size, false, visit);
    return best;
  }

  #isWithinLimit(rect: Rect, cost: number): boolean {
    const { width, height } = boundsOf([rect, ...this.rects.values()]);
    return cost < Infinity && width <= this.#spacing.limit.width && height <= this.#spacing.limit.height;
  }

  /** What the item costs where it is. */
  #costOf(index: number): number {
    const rect = this.rects.get(index);
    if (!rect) return 0;
    this.rects.delete(index);
    const cost = this.#costs(index, rect)(rect.x, rect.y, Infinity);
    this.rects.set(index, rect);
    return cost;
  }

  #lengthOf(index: number): number {
    const rect = this.rects.get(index);
    return rect ? this.#ownLines(index, rect).reduce((sum, line) => sum + lineCost(line), 0) : 0;
  }

  #trySwap(a: number, b: number): boolean {
    const [first, second] = [this.rects.get(a), this.rects.get(b)];
    if (!first || !second || first.width !== second.width || first.height !== second.height) return false;
    if (Math.abs(first.x - second.x) + Math.abs(first.y - second.y) > MAX_SWAP_DISTANCE) return false;
    const measure = (cost: (index: number) => number): number => {
      const before = cost(a) + cost(b);
      this.rects.set(a, second).set(b, first);
      const after = cost(a) + cost(b);
      this.rects.set(a, first).set(b, second);
      return after - before;
    };
    if (measure((index) => this.#lengthOf(index)) > 60 || measure((index) => this.#costOf(index)) > -4)
      return false;
    this.rects.set(a, second).set(b, first);
    return true;
  }

  improve(order: readonly number[]): void {
    const passes = Math.min(MAX_PASSES, Math.floor(IMPROVEMENTS / order.length));
    for (let [pass, isBetter] = [0, true]; pass < passes && isBetter; pass++) {
      isBetter = false;
      for (const [position, index] of order.entries()) {
        for (const other of order.slice(position + 1)) isBetter = this.#trySwap(index, other) || isBetter;
        const current = this.rects.get(index);
        if (!current) continue;
        this.rects.delete(index);
        const best = this.bestPlace(index, current, current);
        this.rects.set(index, best);
        isBetter ||= best !== current;
      }
    }
  }
}

/** The items that lines join, each list in the order of placing: next comes what is most tied to those before it. */
function components(items: readonly Item[], links: readonly Link[]): number[][] {
  const ties = items.map(() => 0);
  const degrees = items.map(() => 0);
  for (const { from, to, kind } of links)
    for (const end of [from, to]) degrees[end] = (degrees[end] ?? 0) + WEIGHTS[kind];
  const left = new Set(
    [...items.entries()]
      .sort(
        ([i, a], [j, b]) =>
          b.width * b.height - a.width * a.height ||
          Math.sign(b.entries.length) - Math.sign(a.entries.length) ||
          (degrees[j] ?? 0) - (degrees[i] ?? 0) ||
          a.depth - b.depth,
      )
      .map(([index]) => index),
  );

  const all: number[][] = [];
  while (left.size > 0) {
    const next = [...left].reduce((best, index) => ((ties[index] ?? 0) > (ties[best] ?? 0) ? index : best));
    left.delete(next);
    if (!ties[next]) all.push([]);
    all.at(-1)?.push(next);
    for (const { from, to, kind } of links) {
      const other = from === next ? to : to === next ? from : undefined;
      if (other !== undefined) ties[other] = (ties[other] ?? 0) + WEIGHTS[kind];
    }
  }
  const isEntered = (order: number[]): number => Number(order.some((index) => items[index]?.entries.length));
  return all.sort((a, b) => isEntered(b) - isEntered(a));
}

/** Rows in the order of the flow, for more items than can be placed one by one. */
function inRows(items: readonly Item[], { gap, aspect }: Spacing): Point[] {
  const area = items.reduce((sum, { width, height }) => sum + (width + gap.x) * (height + gap.y), 0);
  const spots: Point[] = [];
  let [x, y, bottom] = [0, 0, 0];
  for (const [index, item] of [...items.entries()].sort(
    ([, a], [, b]) => b.height - a.height || a.depth - b.depth,
  )) {
    if (x > 0 && x + item.width > Math.sqrt(area * aspect)) [x, y] = [0, bottom + gap.y];
    spots[index] = { x, y };
    x += item.width + gap.x;
    bottom = Math.max(bottom, y + item.height);
  }
  return spots;
}

/** The top left corner of each item. Those of the topmost and leftmost are 0. */
export function place(items: readonly Item[], links: readonly Link[], spacing: Spacing): Point[] {
  if (items.length > MAX_TO_PLACE) return inRows(items, spacing);
  const whole = new Placement(items, links, spacing);
  for (const order of components(items, links)) {
    const part = new Placement(items, links, spacing);
    for (const index of order)
      part.rects.set(index, part.bestPlace(index, items[index] ?? { width: 0, height: 0 }));
    if (order.length > 2) part.improve(order);
    const bounds = boundsOf(part.rects.values());
    const spot = whole.bestPlace(order.length === 1 ? (order[0] ?? -1) : -1, bounds);
    for (const [index, rect] of part.rects)
      whole.rects.set(index, rectAt(rect.x - bounds.x + spot.x, rect.y - bounds.y + spot.y, rect));
  }
  const bounds = boundsOf(whole.rects.values());
  return items.map((_, index) => {
    const { x, y } = whole.rects.get(index) ?? ORIGIN;
    return { x: x - bounds.x, y: y - bounds.y };
  });
}
