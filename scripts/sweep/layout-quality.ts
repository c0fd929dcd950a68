import { ancestry } from "../../src/diagram/blocks/nodes";
import { inflated, overlaps, type Rect } from "../../src/diagram/geometry/geometry";
import { segmentsOf } from "../../src/diagram/routing/polyline";
import { Router } from "../../src/diagram/routing/router";
import { nodesIn, rectOf, type Scene } from "../../src/diagram/scene/scene";

export interface Quality {
  readonly cards: number;
  readonly edges: number;
  /** Pairs of nodes that overlap, where neither is a box around the other. */
  readonly overlaps: number;
  readonly aspect: number;
  readonly behindCards: number;
  /** Pairs of edges that cross and have no end in common. The faint edges of hubs are left out. */
  readonly crossings: number;
  readonly crowdedLabels: number;
}

function countPairs<Item>(items: readonly Item[], test: (a: Item, b: Item) => boolean): number {
  return items.reduce((count, a, index) => count + items.slice(0, index).filter((b) => test(a, b)).length, 0);
}

export function qualityOf(scene: Scene): Quality {
  const { nodes, edges } = scene.diagram;
  const router = new Router(scene);
  const routes = edges.map((edge) => {
    const { points, crowded } = router.route(edge);
    return { ...edge, crowded, segments: segmentsOf(points) };
  });
  const strong = routes.filter(({ faint }) => !faint);
  const isBehindCard = (segment: Rect): boolean =>
    nodesIn(scene, inflated(segment, 1)).some(
      ({ id, shape }) => shape !== "box" && overlaps(rectOf(scene, id), segment),
    );
  return {
    cards: nodes.size,
    edges: edges.length,
    // A box is listed before its contents, so only the earlier of a pair can hold the other.
    overlaps: countPairs(
      [...nodes.values()],
      (a, b) => overlaps(rectOf(scene, a.id), rectOf(scene, b.id)) && !ancestry(nodes, a.id).includes(b),
    ),
    aspect: scene.bounds.width / scene.bounds.height,
    behindCards: routes.filter(({ segments }) => segments.some(isBehindCard)).length,
    crossings: countPairs(
      strong,
      (a, b) =>
        new Set([a.from, a.to, b.from, b.to]).size === 4 &&
        a.segments.some((own) => b.segments.some((other) => overlaps(own, other))),
    ),
    crowdedLabels: strong.filter(({ crowded }) => crowded).length,
  };
}
