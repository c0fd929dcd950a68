import TinyQueue from "tinyqueue";
import { distance, inflated, type Rect, rectAt } from "./geometry";

const EXACT_PLACES = 600;
const COARSE_GRAIN = 192;

interface Search {
  /** How many places to find. */
  readonly max: number;
  /** The room to leave around a place. */
  readonly gap?: number;
}

/** The four places that a rectangle reaches by sliding clear of an obstacle. */
export function placesAround(rect: Rect, obstacle: Rect, gap: number): Rect[] {
  return [
    rectAt(rect.x, obstacle.y + obstacle.height + gap, rect),
    rectAt(obstacle.x + obstacle.width + gap, rect.y, rect),
    rectAt(obstacle.x - rect.width - gap, rect.y, rect),
    rectAt(rect.x, obstacle.y - rect.height - gap, rect),
  ];
}

/** Places near `wanted` that nothing takes, the nearest first. */
export function freeSpots(
  wanted: Rect,
  obstaclesIn: (area: Rect) => readonly Rect[],
  { max, gap = 32 }: Search,
): Rect[] {
  const spots: Rect[] = [];
  const queue = new TinyQueue<{ spot: Rect; away: number }>([], (a, b) => a.away - b.away);
  const seen = new Set<string>();
  for (let spot: Rect | undefined = wanted; spot && spots.length < max; spot = queue.pop()?.spot) {
    const obstacles = obstaclesIn(inflated(spot, gap - 1));
    if (obstacles.length === 0) spots.push(spot);
    for (const next of obstacles.flatMap((obstacle) => placesAround(spot, obstacle, gap))) {
      // Among many obstacles there are too many places a few pixels apart to try them all.
      const grain = seen.size < EXACT_PLACES ? 1 : COARSE_GRAIN;
      const place = `${Math.round(next.x / grain) * grain},${Math.round(next.y / grain) * grain}`;
      if (!seen.has(place)) queue.push({ spot: next, away: distance(next, wanted) });
      seen.add(place);
    }
  }
  return spots;
}
