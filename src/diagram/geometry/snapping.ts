import type { Point } from "../../io/document";
import { boundsOf, onGrid, type Rect } from "./geometry";

export interface Snap {
  readonly position: Point;
  /** Lines without thickness, each along what the rectangle now lines up with. */
  readonly guides: readonly Rect[];
}

const AXES = { x: "width", y: "height" } as const;

/** The start, the middle and the end. */
function alignmentLines(rect: Rect, axis: keyof typeof AXES): number[] {
  return [0, 0.5, 1].map((share) => rect[axis] + rect[AXES[axis]] * share);
}

function snapAlong(axis: keyof typeof AXES, rect: Rect, others: readonly Rect[], reach: number): number {
  const own = alignmentLines(rect, axis);
  const offsets = others.flatMap((other) =>
    alignmentLines(other, axis).map((line, index) => line - (own[index] ?? 0)),
  );
  const nearest = offsets.reduce(
    (best, offset) => (Math.abs(offset) < Math.abs(best) ? offset : best),
    Infinity,
  );
  return Math.abs(nearest) <= reach ? Math.round(rect[axis] + nearest) : onGrid(rect[axis]);
}

function guideAlong(axis: keyof typeof AXES, rect: Rect, others: readonly Rect[]): Rect[] {
  for (const [index, line] of alignmentLines(rect, axis).entries()) {
    const aligned = others.filter((other) => alignmentLines(other, axis)[index] === line);
    if (aligned.length > 0) return [{ ...boundsOf([rect, ...aligned]), [axis]: line, [AXES[axis]]: 0 }];
  }
  return [];
}

/** Lines a dragged rectangle up with another's sides or middle, if one is within `reach`, or else with the grid. */
export function snap(rect: Rect, others: readonly Rect[], reach: number): Snap {
  const position = { x: snapAlong("x", rect, others, reach), y: snapAlong("y", rect, others, reach) };
  const snapped = { ...rect, ...position };
  return { position, guides: [...guideAlong("x", snapped, others), ...guideAlong("y", snapped, others)] };
}
