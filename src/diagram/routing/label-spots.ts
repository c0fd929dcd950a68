import type { Point } from "../../io/document";
import { centreOf, difference, distance, ORIGIN, type Rect, type Size, shifted } from "../geometry/geometry";
import { segmentsOf } from "./polyline";

const STRIDE = 8;
/** Keeps a label off the corners and the arrowhead. */
const END_ROOM = 10;
const MAX_ON_A_SIDE = 8;

/** Places for a label on a line, the best first: on horizontal segments, and near the block that holds the argument. */
export function labelSpots(points: readonly Point[], size: Size): Rect[] {
  const [start = ORIGIN] = points;
  const spots = segmentsOf(points).flatMap((segment) => {
    const horizontal = segment.height === 0;
    const slack = (horizontal ? segment.width - size.width : segment.height - size.height) / 2 - END_ROOM;
    const steps = Math.min(MAX_ON_A_SIDE, Math.floor(slack / STRIDE));
    const stride = steps === MAX_ON_A_SIDE ? slack / steps : STRIDE;
    const middle = centreOf(segment);
    return Array.from({ length: Math.max(0, 2 * steps + 1) }, (_, index) => {
      const offset = (index - steps) * stride;
      const centre = { x: middle.x + (horizontal ? offset : 0), y: middle.y + (horizontal ? 0 : offset) };
      return {
        centre,
        cost:
          distance(centre, start) +
          Math.min(Math.abs(offset), 120) * (horizontal ? 1.5 : 0.8) +
          (horizontal ? 0 : 80),
      };
    });
  });
  return spots.sort((a, b) => a.cost - b.cost).map(({ centre }) => labelAt(centre, size));
}

/** Places beside a line, for a label that has no room on it. They touch the line, so that it is clear whose it is. */
export function spotsBeside(points: readonly Point[], size: Size): Rect[] {
  return segmentsOf(points).flatMap((segment) => {
    const middle = centreOf(segment);
    const aside = segment.height === 0 ? { x: 0, y: size.height / 2 + 2 } : { x: size.width / 2 + 2, y: 0 };
    return [middle, difference(middle, aside), shifted(middle, aside)].map((centre) => labelAt(centre, size));
  });
}

function labelAt({ x, y }: Point, size: Size): Rect {
  return { x: x - size.width / 2, y: y - size.height / 2, ...size };
}

/** The middle of the longest segment, for a label that has no free place. */
export function middleSpot(points: readonly Point[], size: Size): Rect {
  const longest = segmentsOf(points).reduce((a, b) => (b.width + b.height > a.width + a.height ? b : a));
  return labelAt(centreOf(longest), size);
}
