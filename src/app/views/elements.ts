/** Finds things in a laid-out picture: by id, at a point, and in a direction. */
import { EDGE_STYLES } from "../../diagram/architecture/model/style";
import type { Picture, PictureBox, PictureEdge, PictureNode } from "../../diagram/architecture/model/types";
import { noteRect } from "../../diagram/blocks/notes";
import { boundsOf, centreOf, encloses, pointRect, type Rect } from "../../diagram/geometry/geometry";
import type { Note, Point } from "../../io/document";
import { memoize } from "../../terraform/cache";

/** Anything that can be selected. */
export type PictureElement = { readonly id: string; readonly rect: Rect } & (
  | { readonly kind: "node"; readonly node: PictureNode }
  | { readonly kind: "box"; readonly box: PictureBox }
  | { readonly kind: "edge"; readonly edge: PictureEdge }
  | { readonly kind: "note"; readonly note: Note }
  | { readonly kind: "heading" }
);

export const HEADING_ID = "heading:";

export function noteElement(note: Note): PictureElement {
  return { kind: "note", id: `note:${note.id}`, rect: noteRect(note), note };
}

/** Zones and spans are made by the layout, and stand for nothing that could be selected. */
export function isSelectable({ kind }: PictureBox): boolean {
  return kind !== "zone" && kind !== "span";
}

export const elementsOf = memoize((picture: Picture): ReadonlyMap<string, PictureElement> => {
  const { boxes, nodes, edges, notes, heading } = picture;
  const all: PictureElement[] = [
    ...(heading ? [{ kind: "heading", id: HEADING_ID, rect: heading.rect } as const] : []),
    ...boxes.filter(isSelectable).map((box) => ({ kind: "box", id: box.id, rect: box.rect, box }) as const),
    ...nodes.map((node) => ({ kind: "node", id: node.id, rect: node.rect, node }) as const),
    ...edges.map(
      (edge) => ({ kind: "edge", id: edge.id, rect: boundsOf(edge.points.map(pointRect)), edge }) as const,
    ),
    ...notes.map(noteElement),
  ];
  return new Map(all.map((element) => [element.id, element]));
});

const holdersIn = memoize(
  ({ nodes, edges }: Picture) =>
    new Map(
      [...nodes, ...edges].flatMap(({ id, members = [] }) => members.map((each) => [each, id] as const)),
    ),
);

/** The element that shows an id: itself, or the collapsed box or merged edge that holds it. */
export function shownAs(picture: Picture, id: string): PictureElement | undefined {
  const elements = elementsOf(picture);
  return elements.get(id) ?? elements.get(holdersIn(picture).get(id) ?? "");
}

/** Some ids, and those of everything inside the boxes among them. */
export function withContents({ boxes, nodes }: Picture, ids: readonly string[]): Set<string> {
  const all = new Set(ids);
  for (const { id, parent } of [...boxes, ...nodes]) if (parent !== undefined && all.has(parent)) all.add(id);
  return all;
}

/** Innermost first. */
export function boxesAt({ boxes }: Picture, point: Point): PictureBox[] {
  return boxes.filter(({ rect }) => encloses(rect, pointRect(point))).reverse();
}

export function nodeAt({ nodes }: Picture, point: Point): PictureNode | undefined {
  return nodes.findLast(({ rect }) => encloses(rect, pointRect(point)));
}

export function canMove(element: PictureElement): boolean {
  if (element.kind === "node") return element.node.origin !== undefined;
  return element.kind === "box" ? element.box.origin !== undefined : element.kind === "note";
}

/** A box counts as being where its title is. */
function anchorOf(element: PictureElement): Point {
  return centreOf((element.kind === "box" && element.box.texts[0]?.rect) || element.rect);
}

/** The nearest element in a direction, or without `current` the nearest to `middle`. Edges are passed over. */
export function nextTowards(
  picture: Picture,
  current: PictureElement | undefined,
  middle: Point,
  direction: Point,
): PictureElement | undefined {
  const from = current ? anchorOf(current) : middle;
  let best: { element: PictureElement; cost: number } | undefined;
  for (const element of elementsOf(picture).values()) {
    if (element.kind === "edge") continue;
    const at = anchorOf(element);
    const [x, y] = [at.x - from.x, at.y - from.y];
    const [ahead, aside] = [x * direction.x + y * direction.y, Math.abs(x * direction.y - y * direction.x)];
    const cost = Math.abs(ahead) + 2 * aside;
    if ((ahead > 0 || !current) && cost < (best?.cost ?? Infinity)) best = { element, cost };
  }
  return best?.element;
}

/** "Traffic from Internet to web: 443" */
export function edgeName(picture: Picture, { kind, from, to, label, dashed }: PictureEdge): string {
  const [start, end] = [from, to].map((id) => {
    const element = elementsOf(picture).get(id);
    return element?.kind === "node" ? element.node.name : element?.kind === "box" ? element.box.name : id;
  });
  const { name } = EDGE_STYLES[kind];
  const sentence =
    kind === "call" || kind === "state"
      ? `${start} ${name.toLowerCase()} ${end}`
      : `${name} from ${start} to ${end}`;
  return `${sentence}${label && `: ${label}`}${dashed ? " (uncertain)" : ""}`;
}
