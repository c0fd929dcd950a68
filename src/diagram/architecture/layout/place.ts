/**
 * Places the contents of one box. Each item in turn takes the cheapest free place next to those before it, where the
 * cost is that of its lines and of the box's size. Nothing is random, and what has no lines comes last and moves nothing.
 */
import type { Point } from "../../../io/document";
import { boundsOf, ORIGIN, onGrid, type Rect, rectAt, type Size } from "../../geometry/geometry";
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
const MAX_TO_IMPROVE = 48;
const MAX_TO_PLACE = 100;
const MAX_LINKS_TO_COMPARE = 160;
const PASSES = 3;
const FAR_ABOVE = -1e5;

class Placement {
  readonly rects = new Map<number, Rect>();
  readonly #items: readonly Item[];
  readonly #links: readonly Link[];
  readonly #linksOf: Link[][];
  readonly #spacing: Spacing;

  constructor(items: readonly Item[], links: readonly Link[], spacing: Spacing) {
    this.#items = items;
    this.#links = links;
    this.#spacing = spacing;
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

  #entryLines(index: number, rect: Rect): Line[] {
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

  /** The cost of each place for something that is not placed now. Past `bound`, the figure is not exact. */
  #costs(index: number): (rect: Rect, bound: number) => number {
    const { gap } = this.#spacing;
    const others = [...this.rects.values()];
    const bounds = boundsOf(others);
    const links = this.#links.length > MAX_LINKS_TO_COMPARE ? [] : this.#links;
    const lines = [
      ...links.flatMap((link) => this.#lineOf(link) ?? []),
      ...[...this.rects].flatMap(([other, rect]) => this.#entryLines(other, rect)),
    ];
    const isEntry = (this.#items[index]?.entries.length ?? 0) > 0;
    return (rect, bound) => {
      for (const other of others) {
        const isApartX = other.x + other.width + gap.x <= rect.x || rect.x + rect.width + gap.x <= other.x;
        if (!isApartX && other.y + other.height + gap.y > rect.y && rect.y + rect.height + gap.y > other.y)
          return Infinity;
      }
      const own = this.#ownLines(index, rect);
      let cost = sizeCost(bounds, rect, this.#spacing) + (isEntry ? Math.max(0, rect.y - bounds.y) / 2 : 0);
      for (const line of own) cost += lineCost(line);
      // What has lines leans to the middle. What has none goes below or to the right, so that the rest stays where it is.
      if (own.length > 0) cost += Math.abs(rect.x + rect.width / 2 - bounds.x - bounds.width / 2) / 50;
      else if (!isEntry) cost += 2 * (Math.max(0, bounds.x - rect.x) + Math.max(0, bounds.y - rect.y));
      return cost >= bound
        ? cost
        : cost + clutterCost(rect, [...own, ...this.#entryLines(index, rect)], others, lines);
    };
  }

  /** The places around each placed item: in line with its sides, or so that a line runs straight. */
  *#candidates(index: number, size: Size): Generator<Rect> {
    const { gap } = this.#spacing;
    const lines = this.#ownLines(index, rectAt(0, 0, size)).sort((a, b) => WEIGHTS[b.kind] - WEIGHTS[a.kind]);
    const straight = lines.slice(0, 3).map(({ from, x1, y1, x2, y2 }) => {
      const sign = [...this.rects.values()].includes(from) ? 1 : -1;
      return { x: onGrid(sign * (x1 - x2)), y: onGrid(sign * (y1 - y2)) };
    });
    const seen = new Set<number>();
    for (const { x, y, width, height } of this.rects.values()) {
      const beside = [x + width + gap.x, x - gap.x - size.width];
      const stacked = [y + height + gap.y, y - gap.y - size.height];
      const spots = [
        ...beside.flatMap((left) => [y, ...straight.map((at) => at.y)].map((top) => rectAt(left, top, size))),
        ...stacked.flatMap((top) =>
          [x, ...straight.map((at) => at.x), ...(lines.length > 0 ? beside : [])].map((left) =>
            rectAt(left, top, size),
          ),
        ),
      ];
      for (const spot of spots) {
        const key = spot.x * 1e6 + spot.y;
        if (!seen.has(key)) yield spot;
        seen.add(key);
      }
    }
  }

  /** `index` is -1 for something that has no lines to what is placed. It stays at `current` unless there is better. */
  bestPlace(index: number, size: Size, current?: Rect): Rect {
    if (this.rects.size === 0) return current ?? rectAt(0, 0, size);
    const costOf = this.#costs(index);
    let [best, least] = [current ?? rectAt(0, 0, size), current ? costOf(current, Infinity) - 4 : Infinity];
    for (const spot of this.#candidates(index, size)) {
      const cost = costOf(spot, least);
      if (cost < least) [best, least] = [spot, cost];
    }
    return best;
  }

  /** What the item costs where it is. */
  #costOf(index: number): number {
    const rect = this.rects.get(index);
    if (!rect) return 0;
    this.rects.delete(index);
    const cost = this.#costs(index)(rect, Infinity);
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
    for (let [pass, isBetter] = [0, true]; pass < PASSES && isBetter; pass++) {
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
  const keyOf = (index: number): number[] => {
    const { width = 0, height = 0, depth = 0, entries = [] } = items[index] ?? {};
    return [ties[index] ?? 0, width * height, Math.min(1, entries.length), degrees[index] ?? 0, -depth];
  };
  const isBefore = (a: number[], b: number[]): boolean =>
    (a.map((key, at) => key - (b[at] ?? 0)).find(Boolean) ?? 0) > 0;
  const left = new Set(items.keys());
  const all: number[][] = [];
  while (left.size > 0) {
    const next = [...left].reduce((best, index) => (isBefore(keyOf(index), keyOf(best)) ? index : best));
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
    if (order.length > 2 && order.length <= MAX_TO_IMPROVE) part.improve(order);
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
