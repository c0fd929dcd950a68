import { distance, inflated, type Rect } from "./geometry";
import { Heap } from "./heap";

/** The room that is left around a card that we place. */
const CLEARANCE = 32;

function around(rect: Rect, obstacle: Rect, gap: number): Rect[] {
  return [
    { ...rect, y: obstacle.y + obstacle.height + gap },
    { ...rect, x: obstacle.x + obstacle.width + gap },
    { ...rect, x: obstacle.x - rect.width - gap },
    { ...rect, y: obstacle.y - rect.height - gap },
  ];
}

/** Up to `most` places near `wanted` that nothing takes, the nearest first, found in at most `tries` looks. */
export function freeSpots(
  wanted: Rect,
  obstaclesIn: (area: Rect) => readonly Rect[],
  most: number,
  tries = Infinity,
): Rect[] {
  const spots: Rect[] = [];
  const queue = new Heap<Rect>();
  const seen = new Set<string>();
  for (
    let spot: Rect | undefined = wanted, left = tries;
    spot && left > 0 && spots.length < most;
    spot = queue.pop(), left--
  ) {
    const obstacles = obstaclesIn(inflated(spot, CLEARANCE - 1));
    if (obstacles.length === 0) spots.push(spot);
    for (const next of obstacles.flatMap((obstacle) => around(spot, obstacle, CLEARANCE))) {
      const place = `${next.x},${next.y}`;
      if (!seen.has(place)) queue.push(next, distance(next, wanted));
      seen.add(place);
    }
  }
  return spots;
}
