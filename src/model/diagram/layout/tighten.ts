import { pushTo } from "../../cache";
import type { Point } from "../../document";
import { freeSpots } from "../free-spots";
import {
  boundsOf,
  centreOf,
  difference,
  distance,
  encloses,
  GRID,
  inflated,
  onGrid,
  overlaps,
  type Rect,
  shifted,
} from "../geometry";
import { RectIndex } from "../rect-index";
import type { NodeId } from "../types";
import type { Wire } from "./types";

/** A move must shorten edges by this much, so that tidy layers are not broken up for a trifle. */
const WORTH_MOVING = 96;
const BEND = 48;
const CRAMPED = 400;
/** Wide enough for a few edges to run side by side. */
const GAP = 56;
const GAP_FOR_A_LABEL = 72;
const LEAST_GAP = 32;
const SCAN_STEP = 40;
const MOST_WIRES_TO_TRY = 6;

/** One end of an edge that leaves a sibling. `own` counts from that sibling's corner. */
interface Tie {
  readonly own: Rect;
  readonly other: NodeId;
  readonly labelWidth: number;
}

export function wiresByEnd(wires: readonly Wire[]): Map<NodeId, Wire[]> {
  const byEnd = new Map<NodeId, Wire[]>();
  for (const wire of wires) if (!wire.faint) for (const id of [wire.from, wire.to]) pushTo(byEnd, id, wire);
  return byEnd;
}

function costOf(a: Rect, b: Rect, labelWidth: number): number {
  const apart = difference(centreOf(a), centreOf(b));
  const gapX = Math.abs(apart.x) - (a.width + b.width) / 2;
  const gapY = Math.abs(apart.y) - (a.height + b.height) / 2;
  const cramped = gapX < labelWidth + 20 && gapY < GAP_FOR_A_LABEL - 16;
  return Math.max(0, gapX) + Math.max(0, gapY) + (cramped ? CRAMPED : Math.min(gapX, gapY) > -32 ? BEND : 0);
}

/**
 * Shortens the edges of one group of siblings by mirroring, moving and swapping them within the room
 * that they already take. Layers and packing can't do this, as they don't see inside or outside the box.
 */
export class Tightener {
  readonly #rects: Map<NodeId, Rect>;
  readonly #members: ReadonlyMap<NodeId, readonly NodeId[]>;
  readonly #ties = new Map<NodeId, Tie[]>();
  #room: Rect;
  readonly #index = new RectIndex<NodeId>();

  /** `members` lists each sibling with all that is in it. `rects` holds every node, and is changed in place. */
  constructor(
    members: ReadonlyMap<NodeId, readonly NodeId[]>,
    rects: Map<NodeId, Rect>,
    wiresAt: ReadonlyMap<NodeId, readonly Wire[]>,
  ) {
    this.#rects = rects;
    this.#members = members;
    this.#room = boundsOf([...members.keys()].map((id) => this.#rect(id)));
    for (const [sibling, ids] of members) {
      const inside = new Set(ids);
      const corner = this.#rect(sibling);
      for (const id of ids) {
        const own = { ...this.#rect(id), ...difference(this.#rect(id), corner) };
        for (const { from, to, labelWidth } of wiresAt.get(id) ?? []) {
          const other = from === id ? to : from;
          if (!inside.has(other)) pushTo(this.#ties, sibling, { own, other, labelWidth });
        }
      }
    }
  }

  run(): void {
    this.#mirror("x", "width");
    this.#mirror("y", "height");
    this.#settle([]);
  }

  /** Moves the siblings that lie outside `room` into it, as far as there are places for them. */
  moveInto(room: Rect): void {
    this.#room = room;
    const away = (id: NodeId): number => distance(centreOf(this.#rect(id)), centreOf(room));
    this.#settle(
      [...this.#members.keys()]
        .filter((id) => !encloses(room, this.#rect(id)))
        .sort((a, b) => away(a) - away(b)),
    );
  }

  #settle(outside: readonly NodeId[]): void {
    for (const id of this.#members.keys()) this.#index.add(this.#rect(id), id);
    for (const id of outside)
      this.#takeBest(
        this.#placesInRoom(id).map((place) => new Map([[id, place]])),
        -Infinity,
      );
    for (let pass = 0; pass < 2; pass++) {
      for (const id of this.#ties.keys())
        if (this.#cost([id]) >= 2 * WORTH_MOVING) this.#takeBest(this.#candidates(id), WORTH_MOVING);
    }
  }

  #placesInRoom(id: NodeId): Rect[] {
    const [rect, room] = [this.#rect(id), this.#room];
    const places: Rect[] = [];
    for (let y = room.y; y + rect.height <= room.y + room.height; y += SCAN_STEP) {
      for (let x = room.x; x + rect.width <= room.x + room.width; x += SCAN_STEP) {
        if (this.#siblingsIn(inflated({ ...rect, x, y }, GAP - GRID), [id]).length === 0)
          places.push({ ...rect, x, y });
      }
    }
    return places;
  }

  #rect(id: NodeId): Rect {
    return this.#rects.get(id) as Rect;
  }

  #cost(ids: Iterable<NodeId>): number {
    let cost = 0;
    for (const id of ids) {
      for (const { own, other, labelWidth } of this.#ties.get(id) ?? []) {
        cost += costOf(shifted(own, this.#rect(id)), this.#rect(other), labelWidth);
      }
    }
    return cost;
  }

  /** Returns the moves that undo these. */
  #apply(moves: ReadonlyMap<NodeId, Point>): Map<NodeId, Point> {
    const undo = new Map<NodeId, Point>();
    for (const [sibling, to] of moves) {
      const by = difference(to, this.#rect(sibling));
      undo.set(sibling, this.#rect(sibling));
      for (const id of this.#members.get(sibling) ?? []) this.#rects.set(id, shifted(this.#rect(id), by));
    }
    return undo;
  }

  #gain(moves: ReadonlyMap<NodeId, Point>): number {
    const before = this.#cost(moves.keys());
    const undo = this.#apply(moves);
    const after = this.#cost(moves.keys());
    this.#apply(undo);
    return before - after;
  }

  #mirror(axis: "x" | "y", length: "width" | "height"): void {
    const sum = 2 * this.#room[axis] + this.#room[length];
    const moves = new Map(
      [...this.#members.keys()].map((id): [NodeId, Point] => {
        const rect = this.#rect(id);
        return [id, { ...rect, [axis]: sum - rect[axis] - rect[length] }];
      }),
    );
    if (this.#gain(moves) > WORTH_MOVING) this.#apply(moves);
  }

  /** The index keeps the places that siblings have left, so each hit is checked. */
  #siblingsIn(area: Rect, except: readonly NodeId[]): NodeId[] {
    return this.#index
      .overlapping(area)
      .filter((id) => !except.includes(id) && overlaps(this.#rect(id), area));
  }

  /** The four places where a sibling's end of an edge would face the other end. */
  #placesBeside(rect: Rect, { own, other, labelWidth }: Tie): Rect[] {
    const target = this.#rect(other);
    const level = difference(centreOf(target), centreOf(own));
    const room = this.#room;
    return [
      { x: target.x - labelWidth - GAP - rect.width, y: level.y },
      { x: target.x + target.width + labelWidth + GAP, y: level.y },
      { x: level.x, y: target.y - GAP_FOR_A_LABEL - rect.height },
      { x: level.x, y: target.y + target.height + GAP_FOR_A_LABEL },
    ].map(({ x, y }) => ({
      ...rect,
      x: onGrid(Math.max(room.x, Math.min(x, room.x + room.width - rect.width))),
      y: onGrid(Math.max(room.y, Math.min(y, room.y + room.height - rect.height))),
    }));
  }

  #candidates(id: NodeId): Map<NodeId, Rect>[] {
    const rect = this.#rect(id);
    const places = (this.#ties.get(id) ?? [])
      .slice(0, MOST_WIRES_TO_TRY)
      .flatMap((tie) => this.#placesBeside(rect, tie));
    const obstaclesIn = (area: Rect): Rect[] =>
      this.#siblingsIn(area, [id]).map((other) => this.#rect(other));
    const moves = places
      .flatMap((place) => freeSpots(place, obstaclesIn, { most: 2, tries: 12, gap: GAP }))
      .map((spot) => new Map([[id, spot]]));
    const swaps = [...new Set(places.flatMap((place) => this.#siblingsIn(place, [id])))].map((other) => {
      const theirs = this.#rect(other);
      return new Map([
        [id, { ...rect, x: theirs.x, y: theirs.y }],
        [other, { ...theirs, x: rect.x, y: rect.y }],
      ]);
    });
    return [...moves, ...swaps].filter((candidate) => this.#fits(candidate));
  }

  #fits(moves: ReadonlyMap<NodeId, Rect>): boolean {
    const [first, second] = moves.values();
    if (first && second && overlaps(inflated(first, LEAST_GAP - 1), second)) return false;
    return [...moves.values()].every(
      (rect) =>
        encloses(this.#room, rect) &&
        this.#siblingsIn(inflated(rect, LEAST_GAP - 1), [...moves.keys()]).length === 0,
    );
  }

  #takeBest(candidates: readonly Map<NodeId, Rect>[], leastGain: number): void {
    let best = { moves: new Map<NodeId, Rect>(), gain: leastGain };
    for (const moves of candidates) {
      const gain = this.#gain(moves);
      if (gain > best.gain) best = { moves, gain };
    }
    this.#apply(best.moves);
    for (const [moved, rect] of best.moves) this.#index.add(rect, moved);
  }
}
