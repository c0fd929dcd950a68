import { freeSpots } from "./free-spots";
import { inflated, type Rect, shifted } from "./geometry";
import { RectIndex } from "./rect-index";

/** Siblings nearer than this are in each other's way. */
const MIN_GAP = 7;
const GAP_AFTER_A_PUSH = 24;

/** One of the nodes in a box, or at the top level. */
export interface Sibling {
  readonly isBox: boolean;
  /** Its position is in the layout file. */
  readonly stored: boolean;
  /** The user placed it, or something in it. */
  readonly anchored: boolean;
  /** The user let it go on another card. */
  readonly onTop: boolean;
  rect: Rect;
}

type Taken = RectIndex<Sibling>;

function inTheWay(rect: Rect, taken: Taken): Sibling[] {
  return taken.overlapping(inflated(rect, MIN_GAP));
}

function nearestFree(rect: Rect, taken: Taken): Rect {
  const obstaclesIn = (area: Rect): Rect[] => taken.overlapping(area).map((other) => other.rect);
  return freeSpots(rect, obstaclesIn, { max: 1 })[0] ?? rect;
}

/** Moves right or down, whichever is less, until nothing is in the way; so rows and columns keep their order. */
function pushedClear(rect: Rect, taken: Taken): Rect {
  for (let at = rect; ; ) {
    const [other] = inTheWay(at, taken);
    if (!other) return at;
    const right = other.rect.x + other.rect.width + GAP_AFTER_A_PUSH - at.x;
    const down = other.rect.y + other.rect.height + GAP_AFTER_A_PUSH - at.y;
    at = shifted(at, right < down ? { x: right, y: 0 } : { x: 0, y: down });
  }
}

function placeOfBox({ rect, anchored }: Sibling, taken: Taken): Rect {
  // What is anchored came first wherever it lies, so the way clear of it may be up or left.
  const yields = !anchored && inTheWay(rect, taken).some((other) => other.anchored);
  return yields ? nearestFree(rect, taken) : pushedClear(rect, taken);
}

/** Any other overlap comes from a card that has gained rows. */
function mayOverlap(card: Sibling, other: Sibling): boolean {
  return !other.isBox && other.stored && card.stored && (card.onTop || other.onTop);
}

/** Who keeps a contested place: what is anchored, then a box before a card, then what is stored. */
function precedence({ anchored, isBox, stored }: Sibling): number {
  return 4 * Number(anchored) + (isBox ? 2 : Number(stored));
}

/** Makes room for what has grown, by changing the rectangles of the siblings that must give way. */
export function separate(siblings: readonly Sibling[]): void {
  const taken: Taken = new RectIndex();
  const take = (sibling: Sibling, rect: Rect): void => {
    sibling.rect = rect;
    taken.add(rect, sibling);
  };
  const inTurn = siblings.toSorted(
    (a, b) => precedence(b) - precedence(a) || a.rect.x + a.rect.y - b.rect.x - b.rect.y,
  );
  const displaced: Sibling[] = [];
  for (const sibling of inTurn) {
    const others = inTheWay(sibling.rect, taken);
    const isEqual = (other: Sibling): boolean => precedence(other) === precedence(sibling);
    if (sibling.isBox) take(sibling, placeOfBox(sibling, taken));
    else if (others.every((other) => mayOverlap(sibling, other))) take(sibling, sibling.rect);
    else if (others.every(isEqual)) take(sibling, pushedClear(sibling.rect, taken));
    else displaced.push(sibling);
  }
  for (const card of displaced) take(card, nearestFree(card.rect, taken));
}
