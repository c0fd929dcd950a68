import { useEffect, useMemo, useState } from "react";
import { centreOf, distance, type Rect } from "../../diagram/geometry/geometry";
import { rectOf } from "../../diagram/scene/scene";
import type { Drawing } from "../../diagram/view/drawing";
import type { VisibleElements } from "./state/elements";

/** What one frame may add to the page, and spend on routing. */
const PER_FRAME = { nodes: 3, edges: 8, routingMs: 6 };
/** The task that changes what is wanted has other work, such as an edit or a new selection. */
const AT_FIRST = { nodes: 1, edges: 4, routingMs: 3 };

/** All that is in the page already, and some more, from the middle of the area outwards. */
function nextFrame(
  { scene, router }: Drawing,
  wanted: VisibleElements,
  area: Rect,
  inPage: ReadonlySet<string>,
  most: typeof PER_FRAME,
): VisibleElements {
  const away = ({ id }: { id: string }): number => distance(centreOf(rectOf(scene, id)), centreOf(area));
  const arriving = wanted.nodes.filter(({ id }) => !inPage.has(id) && !wanted.forced?.has(id));
  const waiting = new Set(arriving.sort((a, b) => away(a) - away(b)).slice(most.nodes));
  const nodes = wanted.nodes.filter((node) => !waiting.has(node));
  const deadline = performance.now() + most.routingMs;
  let room = waiting.size > 0 ? 0 : most.edges;
  const edges = wanted.edges.filter(
    (edge) =>
      (inPage.has(edge.id) || room-- > 0) &&
      (router.hasRoute(edge) || (performance.now() < deadline && router.route(edge))),
  );
  return waiting.size === 0 && edges.length === wanted.edges.length ? wanted : { nodes, edges };
}

/** A function that remembers what it last put in the page. Without an area, the diagram is small and goes in whole. */
function frameByFrame(): (
  drawing: Drawing,
  wanted: VisibleElements,
  area: Rect | undefined,
) => VisibleElements {
  let inPage = new Set<string>();
  let last: VisibleElements | undefined;
  return (drawing, wanted, area) => {
    const shown = area
      ? nextFrame(drawing, wanted, area, inPage, wanted === last ? PER_FRAME : AT_FIRST)
      : wanted;
    last = wanted;
    inPage = new Set([...shown.nodes, ...shown.edges].map(({ id }) => id));
    return shown;
  };
}

/** A jump across a large diagram brings many cards and edges into view. They appear a few in each frame. */
export function useGradually(
  drawing: Drawing | undefined,
  wanted: VisibleElements | undefined,
  area: Rect | undefined,
): VisibleElements | undefined {
  const [frame, setFrame] = useState(0);
  const [next] = useState(frameByFrame);
  const shown = useMemo(
    () => ({
      frame,
      elements: drawing && wanted && next(drawing, wanted, area),
    }),
    [drawing, wanted, area, frame, next],
  );
  useEffect(() => {
    if (shown.elements === wanted) return undefined;
    const request = requestAnimationFrame(() => setFrame(shown.frame + 1));
    return () => cancelAnimationFrame(request);
  }, [shown, wanted]);
  return shown.elements;
}
