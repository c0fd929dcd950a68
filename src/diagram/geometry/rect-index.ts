import RBush, { type BBox } from "rbush";
import { overlaps, type Rect } from "./geometry";

function bboxOf({ x, y, width, height }: Rect): BBox {
  return { minX: x, minY: y, maxX: x + width, maxY: y + height };
}

/** Finds what overlaps a rectangle, in a time that depends on what is near it and not on the whole diagram. */
export class RectIndex<Value> {
  readonly #tree = new RBush<BBox & { readonly rect: Rect; readonly value: Value }>();

  add(rect: Rect, value: Value): void {
    this.#tree.insert({ rect, value, ...bboxOf(rect) });
  }

  /** Many times faster than adding them one by one. */
  addAll(entries: readonly (readonly [Rect, Value])[]): void {
    this.#tree.load(entries.map(([rect, value]) => ({ rect, value, ...bboxOf(rect) })));
  }

  /** Each value once. RBush also finds rectangles that only touch, which are left out. */
  overlapping(area: Rect): Value[] {
    const found = this.#tree.search(bboxOf(area)).filter(({ rect }) => overlaps(rect, area));
    return [...new Set(found.map(({ value }) => value))];
  }
}
