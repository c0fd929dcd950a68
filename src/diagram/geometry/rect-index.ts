import { overlaps, type Rect } from "./geometry";

const CELL = 512;
/** A rectangle that covers more cells than this is cheaper to test on every query. */
const MAX_CELLS = 256;

interface Entry<Value> {
  readonly rect: Rect;
  readonly value: Value;
}

function cellsOf(rect: Rect): number[] | undefined {
  const [left, right] = [Math.floor(rect.x / CELL), Math.floor((rect.x + rect.width) / CELL)];
  const [top, bottom] = [Math.floor(rect.y / CELL), Math.floor((rect.y + rect.height) / CELL)];
  const [columns, rows] = [right - left + 1, bottom - top + 1];
  if (columns * rows > MAX_CELLS) return undefined;
  const cells: number[] = [];
  for (let index = 0; index < columns * rows; index++) {
    cells.push((left + (index % columns)) * 8192 + top + Math.floor(index / columns));
  }
  return cells;
}

/** Finds what overlaps a rectangle, in a time that depends on what is near it and not on the whole diagram. */
export class RectIndex<Value> {
  readonly #all: Entry<Value>[] = [];
  readonly #large: Entry<Value>[] = [];
  readonly #cells = new Map<number, Entry<Value>[]>();

  add(rect: Rect, value: Value): void {
    const entry = { rect, value };
    const cells = cellsOf(rect);
    this.#all.push(entry);
    if (!cells) this.#large.push(entry);
    for (const cell of cells ?? []) {
      const entries = this.#cells.get(cell);
      if (entries) entries.push(entry);
      else this.#cells.set(cell, [entry]);
    }
  }

  overlapping(rect: Rect): Value[] {
    const lists = cellsOf(rect)?.map((cell) => this.#cells.get(cell) ?? []) ?? [this.#all];
    const found = new Set<Value>();
    for (const entries of [this.#large, ...lists]) {
      for (const entry of entries) if (overlaps(entry.rect, rect)) found.add(entry.value);
    }
    return [...found];
  }
}
