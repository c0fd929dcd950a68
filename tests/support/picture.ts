/** What must hold of any picture, and figures for how good one is. The tests and the sweep both use them. */
import { solidsOf } from "../../src/diagram/architecture/edges/routes";
import { TEXT } from "../../src/diagram/architecture/model/style";
import type { Content, Picture, PictureBox, PictureNode } from "../../src/diagram/architecture/model/types";
import { canvasFor } from "../../src/diagram/architecture/overview";
import { encloses, overlaps } from "../../src/diagram/geometry/geometry";
import { segmentsOf } from "../../src/diagram/routing/polyline";

type Element = PictureBox | PictureNode;

function pairs<Item>(items: readonly Item[], test: (a: Item, b: Item) => boolean): [Item, Item][] {
  return items.flatMap((a, index) =>
    items.slice(0, index).flatMap((b): [Item, Item][] => (test(a, b) ? [[a, b]] : [])),
  );
}

/** The boxes and nodes of the content that the picture doesn't show exactly once, by themselves or in a collapsed box. */
export function unaccounted(content: Content, { boxes, nodes }: Picture): string[] {
  const counts = new Map<string, number>();
  for (const id of [
    ...boxes.map((box) => box.id),
    ...nodes.flatMap((node) => [node.id, ...(node.members ?? [])]),
  ])
    counts.set(id, (counts.get(id) ?? 0) + 1);
  return [...content.boxes, ...content.nodes].map(({ id }) => id).filter((id) => counts.get(id) !== 1);
}

/** What lies on something that it doesn't belong on, or outside its box. Only a band may lie across subnets and zones. */
export function overlapsIn({ boxes, nodes }: Picture): string[] {
  const all: Element[] = [...boxes, ...nodes];
  const byId = new Map<string | undefined, Element>(all.map((element) => [element.id, element]));
  const chainOf = (element: Element | undefined): Element[] =>
    element ? [element, ...chainOf(byId.get(element.parent))] : [];
  const is = (element: Element, ...kinds: string[]): boolean =>
    "kind" in element && kinds.includes(element.kind);
  const liesAcross = (a: Element, b: Element): boolean =>
    is(b, "subnet", "zone") &&
    chainOf(a).some((each) => is(each, "span")) &&
    !solidsOf(b).some((solid) => overlaps(solid, a.rect));
  const isIn = (a: Element, b: Element): boolean =>
    chainOf(a).includes(b) && !solidsOf(b).some((solid) => overlaps(solid, a.rect));
  return [
    ...pairs(
      all,
      (a, b) =>
        overlaps(a.rect, b.rect) && !isIn(a, b) && !isIn(b, a) && !liesAcross(a, b) && !liesAcross(b, a),
    ).map(([a, b]) => `${a.id} overlaps ${b.id}`),
    ...all.flatMap(({ id, parent, rect }) =>
      encloses(byId.get(parent)?.rect ?? rect, rect) ? [] : [`${id} is outside ${parent}`],
    ),
  ];
}

/** The edges that run through the icon or the text of a node. */
export function edgesThroughNodes({ nodes, edges }: Picture): string[] {
  const solids = nodes.flatMap(solidsOf);
  return edges
    .filter(({ points }) =>
      segmentsOf(points).some((segment) => solids.some((solid) => overlaps(solid, segment))),
    )
    .map(({ id }) => id);
}

/** Pairs of edges that cross, and have no end in common. */
export function crossingsIn({ edges }: Picture): number {
  const lines = edges.map(({ from, to, points }) => ({ from, to, segments: segmentsOf(points) }));
  return pairs(
    lines,
    (a, b) =>
      new Set([a.from, a.to, b.from, b.to]).size === 4 &&
      a.segments.some((own) => b.segments.some((other) => overlaps(own, other))),
  ).length;
}

/** The size in pixels of a kind of text, when the picture is fitted to a window of 1440 by 900. */
export function sizeOnScreen(
  { bounds }: Picture,
  role: keyof typeof TEXT,
  content: Pick<Content, "hasBanner"> = {},
): number {
  const { width, height } = canvasFor(content);
  return TEXT[role].size * Math.min(1, width / bounds.width, height / bounds.height);
}
