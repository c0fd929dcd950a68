import type { Arrangement, Point } from "../../io/document";
import { onGrid } from "../geometry/geometry";
import type { Picture } from "./model/types";

/** The arrangement in which these nodes and boxes lie `by` from where the picture has them. What is in a moved box goes with it. */
export function movedBy(
  picture: Picture,
  arrangement: Arrangement,
  ids: Iterable<string>,
  by: Point,
): Arrangement {
  const elements = new Map([...picture.boxes, ...picture.nodes].map((element) => [element.id, element]));
  const moved = new Set([...ids].filter((id) => elements.get(id)?.origin));
  const isCarried = (id: string | undefined): boolean =>
    id !== undefined && (moved.has(id) || isCarried(elements.get(id)?.parent));
  const positions = new Map(arrangement.positions);
  for (const id of moved) {
    const { rect, origin, parent } = elements.get(id) ?? {};
    if (rect && origin && !isCarried(parent))
      positions.set(id, { x: onGrid(rect.x + by.x - origin.x), y: onGrid(rect.y + by.y - origin.y) });
  }
  return { ...arrangement, positions };
}
