import type { Point } from "../../io/document";
import { boundsOf, centreOf, distance, pointRect, type Rect } from "../geometry/geometry";

const CORNER_RADIUS = 8;
const ARROW = { length: 8, halfWidth: 4 };

/** Each straight segment of a line, as a rectangle without thickness. */
export function segmentsOf(points: readonly Point[]): Rect[] {
  return points
    .slice(1)
    .map((point, index) => boundsOf([pointRect(points[index] ?? point), pointRect(point)]));
}

/** Leaves out the points where a line goes straight on. */
export function cornersOf(points: readonly Point[]): Point[] {
  return points.filter((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return true;
    return !((before.x === point.x && point.x === after.x) || (before.y === point.y && point.y === after.y));
  });
}

/** A line between the facing sides of two rectangles that takes no notice of what lies between. */
export function elbow(from: Rect, to: Rect): Point[] {
  const [a, b] = [centreOf(from), centreOf(to)];
  const gapX = Math.abs(a.x - b.x) - (from.width + to.width) / 2;
  const gapY = Math.abs(a.y - b.y) - (from.height + to.height) / 2;
  if (gapX >= gapY) {
    const sign = Math.sign(b.x - a.x) || 1;
    const [start, end] = [a.x + (sign * from.width) / 2, b.x - (sign * to.width) / 2];
    const x = (start + end) / 2;
    return cornersOf([
      { x: start, y: a.y },
      { x, y: a.y },
      { x, y: b.y },
      { x: end, y: b.y },
    ]);
  }
  const sign = Math.sign(b.y - a.y) || 1;
  const [start, end] = [a.y + (sign * from.height) / 2, b.y - (sign * to.height) / 2];
  const y = (start + end) / 2;
  return cornersOf([
    { x: a.x, y: start },
    { x: a.x, y },
    { x: b.x, y },
    { x: b.x, y: end },
  ]);
}

function towards(from: Point, to: Point, length: number): Point {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function at({ x, y }: Point): string {
  return `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;
}

/** SVG path data for a line with rounded corners. */
export function linePath(points: readonly Point[]): string {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before) return `M${at(point)}`;
    if (!after) return `L${at(towards(point, before, ARROW.length / 2))}`;
    const radius = Math.min(CORNER_RADIUS, distance(before, point) / 2, distance(point, after) / 2);
    return `L${at(towards(point, before, radius))}Q${at(point)} ${at(towards(point, after, radius))}`;
  });
  return steps.join("");
}

/** SVG path data for the arrowhead at a line's end. */
export function arrowPath(points: readonly Point[]): string {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return "";
  const base = towards(tip, before, ARROW.length);
  const share = ARROW.halfWidth / ARROW.length;
  const [dx, dy] = [(tip.y - base.y) * share, (base.x - tip.x) * share];
  return `M${at(tip)}L${at({ x: base.x + dx, y: base.y + dy })}L${at({ x: base.x - dx, y: base.y - dy })}Z`;
}
