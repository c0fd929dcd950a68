import type { Point } from "../../io/document";
import type { Rect } from "../geometry/geometry";

export const ACROSS = 0;
export const DOWN = 1;
export type Axis = typeof ACROSS | typeof DOWN;

/**
 * A grid over part of the canvas, with the penalty for passing each of its points along each axis.
 * A state is a point and an axis, as one number.
 */
export class CostGrid {
  readonly step: number;
  readonly columns: number;
  readonly rows: number;
  readonly penalties: Uint8ClampedArray;
  readonly #left: number;
  readonly #top: number;

  constructor(area: Rect, step: number) {
    this.step = step;
    this.#left = Math.floor(area.x / step);
    this.#top = Math.floor(area.y / step);
    this.columns = Math.ceil(area.width / step) + 2;
    this.rows = Math.ceil(area.height / step) + 2;
    this.penalties = new Uint8ClampedArray(this.columns * this.rows * 2);
  }

  /** Adds to the penalties of the points in a rectangle, its border included. */
  addPenalty(rect: Rect, across: number, down = across): void {
    const { step, columns, rows, penalties } = this;
    const left = Math.max(0, Math.ceil(rect.x / step) - this.#left);
    const right = Math.min(columns - 1, Math.floor((rect.x + rect.width) / step) - this.#left);
    const bottom = Math.min(rows - 1, Math.floor((rect.y + rect.height) / step) - this.#top);
    for (let row = Math.max(0, Math.ceil(rect.y / step) - this.#top); row <= bottom; row++) {
      for (let state = (row * columns + left) * 2; state <= (row * columns + right) * 2; state += 2) {
        penalties[state] = (penalties[state] ?? 0) + across;
        penalties[state + 1] = (penalties[state + 1] ?? 0) + down;
      }
    }
  }

  stateAt({ x, y }: Point, axis: Axis): number {
    return ((y / this.step - this.#top) * this.columns + x / this.step - this.#left) * 2 + axis;
  }

  pointOf(state: number): Point {
    const cell = state >> 1;
    return {
      x: ((cell % this.columns) + this.#left) * this.step,
      y: (Math.floor(cell / this.columns) + this.#top) * this.step,
    };
  }
}
