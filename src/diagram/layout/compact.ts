import type { Point } from "../../io/document";
import type { NodeId } from "../blocks/types";
import { boundsOf, difference, ORIGIN, type Rect, shifted } from "../geometry/geometry";
import type { Piece } from "./types";

/** The widest empty band that is kept. One between columns has to hold labels. */
const MOST_EMPTY = { x: 160, y: 72 };

function squeezedAlong(
  rects: ReadonlyMap<NodeId, Rect>,
  axis: "x" | "y",
  length: "width" | "height",
): Map<NodeId, number> {
  const shifts = new Map<NodeId, number>();
  let [reached, shift] = [-Infinity, 0];
  for (const [id, rect] of [...rects].sort(([, a], [, b]) => a[axis] - b[axis])) {
    if (shifts.size > 0) shift -= Math.max(0, rect[axis] - reached - MOST_EMPTY[axis]);
    reached = Math.max(reached, rect[axis] + rect[length]);
    shifts.set(id, shift);
  }
  return shifts;
}

/** How far to move each sibling so that no wide empty band runs right through them. */
export function squeeze(rects: ReadonlyMap<NodeId, Rect>): Map<NodeId, Point> {
  const [across, down] = [squeezedAlong(rects, "x", "width"), squeezedAlong(rects, "y", "height")];
  return new Map([...rects.keys()].map((id) => [id, { x: across.get(id) ?? 0, y: down.get(id) ?? 0 }]));
}

/** Siblings as one piece, squeezed, with its corner at the origin. */
export function pieceOf(rects: ReadonlyMap<NodeId, Rect>): Piece {
  const shifts = squeeze(rects);
  const squeezed = [...rects].map(([id, rect]): [NodeId, Rect] => [
    id,
    shifted(rect, shifts.get(id) ?? ORIGIN),
  ]);
  const bounds = boundsOf(squeezed.map(([, rect]) => rect));
  const positions = new Map(squeezed.map(([id, rect]) => [id, difference(rect, bounds)]));
  return { positions, width: bounds.width, height: bounds.height };
}
