import type { Point } from "../../io/document";
import type { Rect } from "../geometry/geometry";

/** `gap` lies between the header and the contents; `width` and `height` are those of an empty box. */
export const BOX = { header: 48, gap: 16, padding: 24, width: 304, height: 96 } as const;

/** A box has no size of its own: it fits what is in it. */
export function boxAround(contents: Rect): Rect {
  const top = BOX.header + BOX.gap;
  return {
    x: contents.x - BOX.padding,
    y: contents.y - top,
    width: Math.max(BOX.width, contents.width + 2 * BOX.padding),
    height: contents.height + top + BOX.padding,
  };
}

/** Where the contents of a box begin. */
export function contentsCorner({ x, y }: Point): Point {
  return { x: x + BOX.padding, y: y + BOX.header + BOX.gap };
}
