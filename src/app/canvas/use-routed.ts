import { useEffect, useMemo, useState } from "react";
import type { Drawing } from "../../diagram/view/drawing";
import type { VisibleElements } from "./state/elements";

const SLICE_MS = 8;

function routeSome({ router }: Drawing, visible: VisibleElements): VisibleElements {
  const deadline = performance.now() + SLICE_MS;
  const edges = visible.edges.filter(
    (edge) => router.hasRoute(edge) || (performance.now() < deadline && router.route(edge)),
  );
  return edges.length === visible.edges.length ? visible : { ...visible, edges };
}

/** A jump across a large diagram brings many edges into view. They are routed, and appear, a few at a time. */
export function useRouted(
  drawing: Drawing | undefined,
  visible: VisibleElements | undefined,
  isLarge: boolean,
): VisibleElements | undefined {
  const [slice, setSlice] = useState(0);
  const routed = useMemo(
    () => ({ slice, elements: drawing && visible && isLarge ? routeSome(drawing, visible) : visible }),
    [drawing, visible, isLarge, slice],
  );
  useEffect(() => {
    if (routed.elements === visible) return undefined;
    const timer = setTimeout(() => setSlice(routed.slice + 1));
    return () => clearTimeout(timer);
  }, [routed, visible]);
  return routed.elements;
}
