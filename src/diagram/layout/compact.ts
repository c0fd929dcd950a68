import type { Point } from "../../io/document";
import type { NodeId } from "../blocks/types";
import { boundsOf, difference, ORIGIN, type Rect, shifted } from "../geometry/geometry";
import type { Sublayout } from "./types";

/** The widest empty band that is kept. One between columns has to hold labels. */
const MAX_EMPTY = { x: 160, y: 72 };

function shiftsAlong(
  rects: ReadonlyMap<NodeId, Rect>,
  axis: "x" | "y",
  length: "width" | "height",
): Map<NodeId, number> {
  const shifts = new Map<NodeId, number>();
  let [reached, shift] = [-Infinity, 0];
  for (const [id, rect] of [...rects].sort(([, a], [, b]) => a[axis] - b[axis])) {
    if (shifts.size > 0) shift -= Math.max(0, rect[axis] - reached - MAX_EMPTY[axis]);
    reached = Math.max(reached, rect[axis] + rect[length]);
    shifts.set(id, shift);
  }
  return shifts;
}

/** How far to move each sibling so that no wide empty band runs right through them. */
export function compact(rects: ReadonlyMap<NodeId, Rect>): Map<NodeId, Point> {
  const [across, down] = [shiftsAlong(rects, "x", "width"), shiftsAlong(rects, "y", "height")];
  return new Map([...rects.keys()].map((id) => [id, { x: across.get(id) ?? 0, y: down.get(id) ?? 0 }]));
}

/** Siblings as one sublayout, compacted, with its corner at the origin. */
export function sublayoutOf(rects: ReadonlyMap<NodeId, Rect>): Sublayout {
  const shifts = compact(rects);
  const compacted = [...rects].map(([id, rect]): [NodeId, Rect] => [
    id,
    shifted(rect, shifts.get(id) ?? ORIGIN),
  ]);
  const bounds = boundsOf(compacted.map(([, rect]) => rect));
  const positions = new Map(compacted.map(([id, rect]) => [id, difference(rect, bounds)]));
  return { positions, width: bounds.width, height: bounds.height };
}
