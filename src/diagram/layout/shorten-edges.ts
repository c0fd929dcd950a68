import type { Point } from "../../io/document";
import { pushTo } from "../../terraform/cache";
import type { NodeId } from "../blocks/types";
import { placesAround } from "../geometry/free-spots";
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
  rectAt,
} from "../geometry/geometry";
import { RectIndex } from "../geometry/rect-index";
import type { LayoutEdge } from "./types";
import {
  crossingCost,
  GAP_FOR_A_LABEL,
  type Line,
  lengthCost,
  type EdgeEnd,
  type EdgeIndex,
} from "./edge-cost";

/** A move must shorten edges by this much, so that tidy layers are not broken up for a small gain. */
const WORTH_MOVING = 96;
/** Wide enough for a few edges to run side by side. */
const GAP = 56;
const MIN_GAP = 32;
const SCAN_STEP = 40;
const MAX_IN_THE_WAY = 4;
const MAX_EDGES_TO_TRY = 6;
const MAX_PLACES_TO_TRY = 8;
/** The edges of a box with more than this cross something wherever it is, and are slow to count. */
const MAX_ENDS_TO_UNCROSS = 12;

/**
 * Shortens and uncrosses the edges of one group of siblings by mirroring, moving and swapping them within the room
 * that they already take. Layers and packing can't do this, as they don't see inside or outside the box.
 */
export class EdgeShortener {
  readonly #rects: Map<NodeId, Rect>;
  readonly #members: ReadonlyMap<NodeId, readonly NodeId[]>;
  readonly #edgeEnds = new Map<NodeId, EdgeEnd[]>();
  readonly #toUncross: readonly LayoutEdge[];
  /** The edges as they lay after the last move that was kept. */
  #knownLines: readonly Line[] | undefined;
  #room: Rect;
  readonly #index = new RectIndex<NodeId>();

  /** `members` lists each sibling with all that is in it. `rects` holds every node, and is changed in place. */
  constructor(
    members: ReadonlyMap<NodeId, readonly NodeId[]>,
    rects: Map<NodeId, Rect>,
    edgeIndex: EdgeIndex,
  ) {
    this.#rects = rects;
    this.#members = members;
    this.#toUncross = edgeIndex.toUncross;
    this.#room = boundsOf([...members.keys()].map((id) => this.#rect(id)));
    for (const [sibling, ids] of members) {
      const inside = new Set(ids);
      const corner = this.#rect(sibling);
      for (const id of ids) {
        const own = { ...this.#rect(id), ...difference(this.#rect(id), corner) };
        for (const { from, to, labelWidth } of edgeIndex.at.get(id) ?? []) {
          const other = from === id ? to : from;
          if (!inside.has(other)) pushTo(this.#edgeEnds, sibling, { end: id, own, other, labelWidth });
        }
      }
    }
  }

  /** For siblings whose contents play no part. */
  static ofCards(rects: Map<NodeId, Rect>, edgeIndex: EdgeIndex): EdgeShortener {
    return new EdgeShortener(new Map([...rects.keys()].map((id) => [id, [id]])), rects, edgeIndex);
  }

  run(): void {
    this.#mirror("x", "width");
    this.#mirror("y", "height");
    this.#improve([]);
  }

  /** The mean cost of an edge, as the siblings lie now. */
  meanCost(): number {
    return this.#cost(this.#edgeEnds.keys()) / ([...this.#edgeEnds.values()].flat().length || 1);
  }

  /** Moves the siblings that lie outside `room` into it, as far as there are places for them. */
  moveInto(room: Rect): void {
    this.#room = room;
    const away = (id: NodeId): number => distance(centreOf(this.#rect(id)), centreOf(room));
    const outside = [...this.#members.keys()].filter((id) => !encloses(room, this.#rect(id)));
    this.#improve(outside.sort((a, b) => away(a) - away(b)));
  }

  #improve(outside: readonly NodeId[]): void {
    for (const id of this.#members.keys()) this.#index.add(this.#rect(id), id);
    for (const id of outside) {
      const shortest = this.#placesInRoom(id)
        .map((place) => ({ place, length: this.#lengthAt(id, place) }))
        .sort((a, b) => a.length - b.length)
        .slice(0, MAX_PLACES_TO_TRY);
      this.#takeBest(
        shortest.map(({ place }) => new Map([[id, place]])),
        -Infinity,
      );
    }
    for (let pass = 0; pass < 2; pass++) {
      for (const id of this.#edgeEnds.keys())
        if (this.#cost([id]) >= 2 * WORTH_MOVING) this.#takeBest(this.#candidates(id), WORTH_MOVING);
    }
  }

  #placesInRoom(id: NodeId): Rect[] {
    const [rect, room] = [this.#rect(id), this.#room];
    const places: Rect[] = [];
    for (let y = room.y; y + rect.height <= room.y + room.height; y += SCAN_STEP) {
      for (let x = room.x; x + rect.width <= room.x + room.width; x += SCAN_STEP) {
        const place = rectAt(x, y, rect);
        if (this.#siblingsIn(inflated(place, GAP - GRID), [id]).length === 0) places.push(place);
      }
    }
    return places;
  }

  #rect(id: NodeId): Rect {
    return this.#rects.get(id) as Rect;
  }

  #lines(): readonly Line[] {
    const middle = (id: NodeId): Point => centreOf(this.#rect(id));
    this.#knownLines ??= this.#toUncross.map(({ from, to }) => ({
      from,
      to,
      start: middle(from),
      end: middle(to),
    }));
    return this.#knownLines;
  }

  #cost(ids: Iterable<NodeId>): number {
    let cost = 0;
    for (const id of ids) cost += this.#costAt(id, this.#rect(id));
    return cost;
  }

  #lengthAt(id: NodeId, corner: Point): number {
    return (this.#edgeEnds.get(id) ?? []).reduce(
      (sum, edgeEnd) => sum + lengthCost(corner, edgeEnd, this.#rect(edgeEnd.other)),
      0,
    );
  }

  /** What a sibling's edges would cost with its corner at a point. Counting stops once it is known to reach `enough`. */
  #costAt(id: NodeId, corner: Point, enough = Infinity): number {
    const edgeEnds = this.#edgeEnds.get(id) ?? [];
    let cost = this.#lengthAt(id, corner);
    if (edgeEnds.length > MAX_ENDS_TO_UNCROSS) return cost;
    for (const edgeEnd of edgeEnds)
      if (cost < enough) cost += crossingCost(corner, edgeEnd, this.#rect(edgeEnd.other), this.#lines());
    return cost;
  }

  /** Returns the moves that undo these. */
  #apply(moves: ReadonlyMap<NodeId, Point>): Map<NodeId, Point> {
    const undo = new Map<NodeId, Point>();
    for (const [sibling, to] of moves) {
      const by = difference(to, this.#rect(sibling));
      undo.set(sibling, this.#rect(sibling));
      for (const id of this.#members.get(sibling) ?? []) {
        const rect = this.#rect(id);
        this.#rects.set(id, rectAt(rect.x + by.x, rect.y + by.y, rect));
      }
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
    const edgeLength = (): number =>
      [...moves.keys()].reduce((total, id) => total + this.#lengthAt(id, this.#rect(id)), 0);
    const before = edgeLength();
    const undo = this.#apply(moves);
    if (before - edgeLength() <= WORTH_MOVING) this.#apply(undo);
  }

  /** The index keeps the places that siblings have left, so each hit is checked. */
  #siblingsIn(area: Rect, except: readonly NodeId[]): NodeId[] {
    return this.#index
      .overlapping(area)
      .filter((id) => !except.includes(id) && overlaps(this.#rect(id), area));
  }

  /** The four places where a sibling's end of an edge would face the other end. */
  #placesBeside(rect: Rect, { own, other, labelWidth }: EdgeEnd): Rect[] {
    const target = this.#rect(other);
    const level = difference(centreOf(target), centreOf(own));
    const room = this.#room;
    return [
      { x: target.x - labelWidth - GAP - rect.width, y: level.y },
      { x: target.x + target.width + labelWidth + GAP, y: level.y },
      { x: level.x, y: target.y - GAP_FOR_A_LABEL - rect.height },
      { x: level.x, y: target.y + target.height + GAP_FOR_A_LABEL },
    ].map(({ x, y }) =>
      rectAt(
        onGrid(Math.max(room.x, Math.min(x, room.x + room.width - rect.width))),
        onGrid(Math.max(room.y, Math.min(y, room.y + room.height - rect.height))),
        rect,
      ),
    );
  }

  /** Moves to beside the other end of an edge, or next to whatever is there; and swaps with whatever is there. */
  #candidates(id: NodeId): Map<NodeId, Rect>[] {
    const rect = this.#rect(id);
    const places = (this.#edgeEnds.get(id) ?? [])
      .slice(0, MAX_EDGES_TO_TRY)
      .flatMap((edgeEnd) => this.#placesBeside(rect, edgeEnd));
    const inTheWay = new Set<NodeId>();
    const spots = places.flatMap((place) => {
      const others = this.#siblingsIn(inflated(place, GAP - 1), [id]).slice(0, MAX_IN_THE_WAY);
      for (const other of others) inTheWay.add(other);
      return others.length === 0
        ? [place]
        : others.flatMap((other) => placesAround(place, this.#rect(other), GAP));
    });
    const toBeat = this.#cost([id]) - WORTH_MOVING;
    const isBetter = (spot: Point): boolean => this.#costAt(id, spot, toBeat) < toBeat;
    const isFree = (spot: Rect): boolean =>
      encloses(this.#room, spot) && this.#siblingsIn(inflated(spot, GAP - 1), [id]).length === 0;
    const swaps = [...inTheWay]
      .filter((other) => isBetter(this.#rect(other)))
      .map((other) => {
        const theirs = this.#rect(other);
        return new Map([
          [id, rectAt(theirs.x, theirs.y, rect)],
          [other, rectAt(rect.x, rect.y, theirs)],
        ]);
      });
    const moves = spots.filter((spot) => isFree(spot) && isBetter(spot)).map((spot) => new Map([[id, spot]]));
    return [...moves, ...swaps.filter((swap) => this.#fits(swap))];
  }

  #fits(moves: ReadonlyMap<NodeId, Rect>): boolean {
    const [first, second] = moves.values();
    if (first && second && overlaps(inflated(first, MIN_GAP - 1), second)) return false;
    return [...moves.values()].every(
      (rect) =>
        encloses(this.#room, rect) &&
        this.#siblingsIn(inflated(rect, MIN_GAP - 1), [...moves.keys()]).length === 0,
    );
  }

  #takeBest(candidates: readonly Map<NodeId, Rect>[], minGain: number): void {
    let best = { moves: new Map<NodeId, Rect>(), gain: minGain };
    for (const moves of candidates) {
      const gain = this.#gain(moves);
      if (gain > best.gain) best = { moves, gain };
    }
    this.#apply(best.moves);
    if (best.moves.size > 0) this.#knownLines = undefined;
    for (const [moved, rect] of best.moves) this.#index.add(rect, moved);
  }
}
