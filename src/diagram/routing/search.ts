import TinyQueue from "tinyqueue";
import type { Point } from "../../io/document";
import { centreOf, GRID, type Rect, shifted } from "../geometry/geometry";
import { cornersOf } from "./polyline";
import { ACROSS, type Axis, DOWN, type CostGrid } from "./cost-grid";

/** Costs are in pixels of length. */
const BEND = 48;
const OFF_CENTRE = 0.9;
/** Overestimating the distance that remains makes the search many times faster, for a route that is nearly the best. */
const HEURISTIC_WEIGHT = 1.15;
const CORNER_MARGIN = 16;
/** How far from the middle a line keeps to leave room for another, and for both their labels. */
const ASIDE = { x: 8 * GRID, y: 2 * GRID };

/** Where a line would rather run: through the middles of its ends, or to one side of them. */
export type Side = -1 | 0 | 1;

/** A place where a line may leave or enter a rectangle. */
export interface Port {
  readonly border: Point;
  readonly cost: number;
}

function portsOf(grid: CostGrid, rect: Rect, side: Side): Map<number, Port> {
  const { step } = grid;
  const best = shifted(centreOf(rect), { x: side * ASIDE.x, y: side * ASIDE.y });
  const ports = new Map<number, Port>();
  const addSides = (axis: Axis, along: "x" | "y", length: number, low: number, high: number): void => {
    const point = (on: number, off: number): Point => (along === "x" ? { x: on, y: off } : { x: off, y: on });
    const sides = [
      [low, Math.floor((low - GRID) / step) * step],
      [high, Math.ceil((high + GRID) / step) * step],
    ] as const;
    // Along a box's long side, a short line matters more than the middle.
    const pull = OFF_CENTRE * Math.min(1, 256 / length) * (axis === DOWN ? 0.5 : 1);
    const first = Math.ceil((rect[along] + CORNER_MARGIN) / step) * step;
    for (let on = first; on <= rect[along] + length - CORNER_MARGIN; on += step) {
      for (const [border, outside] of sides) {
        const port = { border: point(on, border), cost: Math.abs(on - best[along]) * pull };
        ports.set(grid.stateAt(point(on, outside), axis), port);
      }
    }
  };
  addSides(ACROSS, "y", rect.height, rect.x, rect.x + rect.width);
  addSides(DOWN, "x", rect.width, rect.y, rect.y + rect.height);
  return ports;
}

function estimateTo(rect: Rect, { x, y }: Point): number {
  const dx = Math.max(rect.x - x, x - rect.x - rect.width, 0);
  const dy = Math.max(rect.y - y, y - rect.y - rect.height, 0);
  return (dx + dy) * HEURISTIC_WEIGHT + (dx > 0 && dy > 0 ? BEND : 0);
}

/** The states that led to one, the last first. */
function traceBack(previous: Int32Array, end: number): number[] {
  const states: number[] = [];
  for (let state = previous[end] ?? -1; state >= 0; state = previous[state] ?? -1) states.push(state);
  return states;
}

/** The cheapest line of right angles from one rectangle to another, by A*. The grid must reach past both. */
export function searchRoute(grid: CostGrid, from: Rect, to: Rect, side: Side): Point[] | undefined {
  return searchBetween(grid, portsOf(grid, from, side), portsOf(grid, to, side), to);
}

/** The same between any ports, by their states. The `goals` lie on or around `to`. */
export function searchBetween(
  grid: CostGrid,
  starts: ReadonlyMap<number, Port>,
  goals: ReadonlyMap<number, Port>,
  to: Rect,
): Point[] | undefined {
  const { step, columns, penalties } = grid;
  // One more state stands for having arrived. A cost of 0 means not reached.
  const arrived = penalties.length;
  const costs = new Float32Array(arrived + 1);
  const previous = new Int32Array(arrived + 1);
  const done = new Uint8Array(arrived + 1);
  const queue = new TinyQueue<{ state: number; estimate: number }>([], (a, b) => a.estimate - b.estimate);
  const reach = (state: number, cost: number, source: number): void => {
    if (state < 0 || done[state] || (costs[state] || Infinity) <= cost) return;
    costs[state] = cost;
    previous[state] = source;
    queue.push({ state, estimate: state === arrived ? cost : cost + estimateTo(to, grid.pointOf(state)) });
  };
  const stepCost = (state: number): number => step * (1 + (penalties[state] ?? 0) / 2);
  for (const [state, port] of starts) reach(state, port.cost + stepCost(state), -1);
  for (let state = queue.pop()?.state; state !== undefined && state !== arrived; state = queue.pop()?.state) {
    if (done[state]) continue;
    done[state] = 1;
    const cost = costs[state] ?? 0;
    const goal = goals.get(state);
    if (goal) reach(arrived, cost + goal.cost, state);
    reach(state ^ 1, cost + BEND + stepCost(state ^ 1) - step, state);
    const column = (state >> 1) % columns;
    const stride = state & 1 ? columns * 2 : 2;
    if (state & 1 || column > 0) reach(state - stride, cost + stepCost(state - stride), state);
    if ((state & 1 || column < columns - 1) && state + stride < arrived)
      reach(state + stride, cost + stepCost(state + stride), state);
  }
  if (!costs[arrived]) return undefined;
  const states = traceBack(previous, arrived).reverse();
  const [start, goal] = [starts.get(states[0] ?? -1), goals.get(states.at(-1) ?? -1)];
  const turns = states.filter((state, index) => (states[index + 1] ?? -1) === (state ^ 1));
  return (
    start && goal && cornersOf([start.border, ...turns.map((state) => grid.pointOf(state)), goal.border])
  );
}
