import { useEffect, useMemo } from "react";
import { changedNodes, rememberPlaces } from "../../diagram/view/change-marks";
import type { Drawing } from "../../diagram/view/drawing";
import { useCanvasStore } from "../state/canvas-store";
import { useChanges } from "../state/changes";
import type { VisibleElements } from "./state/elements";

/** With the Changes mode's filter on: only what changes, and the boxes around it. */
export function useChangedOnly(
  drawing: Drawing | undefined,
  visible: VisibleElements | undefined,
): VisibleElements | undefined {
  const marks = useChanges(({ changedOnly, blocks }) => (changedOnly ? blocks?.marks : undefined));
  useEffect(
    () =>
      useCanvasStore.subscribe(({ drawing: now }, { drawing: before }) => {
        if (now && before && now.scene !== before.scene) rememberPlaces(before.scene, now.scene);
      }),
    [],
  );
  return useMemo(() => {
    if (!drawing || !visible || !marks) return visible;
    const ids = changedNodes(drawing, marks);
    return {
      nodes: visible.nodes.filter(({ id }) => ids.has(id)),
      edges: visible.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)),
    };
  }, [drawing, visible, marks]);
}
