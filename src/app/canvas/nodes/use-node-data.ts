import { useMemo, useSyncExternalStore } from "react";
import { useShallow } from "zustand/shallow";
import type { CalledDiagnostic } from "../../../checks/check-preview";
import type { Diagnostic } from "../../../checks/diagnostics/diagnostic";
import { type NodeContent, nodeContentOf } from "../../../diagram/blocks/node-content";
import type { DiagramNode, NodeId } from "../../../diagram/blocks/types";
import { memoize } from "../../../terraform/cache";
import { iterationsOf } from "../../../terraform/preview/expansion";
import { schemaOf } from "../../../terraform/providers/lookup";
import { problemsOfCalledBlock, problemsUnderCall } from "../../state/called-diagnostics";
import { useCanvasStore } from "../../state/canvas-store";
import { useDiagnostics } from "../../state/diagnostics";
import { isNeeded } from "../../state/needed";
import { currentPreview, type PreviewState, subscribeToPreview } from "../../state/preview";
import { useStore } from "../../state/store";

/** Any edit can change a value that a card shows, so it is read again; the card is drawn again only if it did. */
export function useNodeContent(node: DiagramNode): NodeContent {
  const read = useMemo(
    () =>
      memoize(({ instance }: PreviewState) =>
        JSON.stringify(nodeContentOf({ module: useStore.getState().module, instance }, node)),
      ),
    [node],
  );
  const text = useSyncExternalStore(subscribeToPreview, () => read(currentPreview()));
  return useMemo(() => JSON.parse(text) as NodeContent, [text]);
}

interface BlockStatus {
  readonly damaged: boolean;
  /** Why its arguments are not checked, if they aren't. */
  readonly unchecked: string | undefined;
  readonly canEnter: boolean;
}

export function useBlockStatus(node: DiagramNode): BlockStatus {
  return useStore(
    useShallow(({ project, module, schemas }) => {
      const block = module.byId.get(node.id);
      const call = node.inner
        ? project.module(node.inner.module.dir).byAddress.get(node.inner.address)
        : block;
      const called = call?.kind === "module" ? project.called(call) : undefined;
      const noSchema = block && schemaOf(project, module, block, schemas).status === "no-provider";
      return {
        damaged: block?.damaged === true,
        unchecked:
          called?.found === false
            ? called.reason
            : noSchema
              ? "No schema is loaded for its provider."
              : undefined,
        canEnter: called?.found === true,
      };
    }),
  );
}

/** Those of a node inside an expanded call, in that call alone. */
function innerProblems(inCalls: readonly CalledDiagnostic[], ids: readonly NodeId[]): Diagnostic[] {
  const inner = useCanvasStore.getState().drawing?.structure.inner;
  const found = (inCalls.length > 0 ? ids : []).flatMap((id) => {
    const place = inner?.get(id);
    const [block] = place?.module.layersAt(place.address) ?? [];
    if (!place || !block) return [];
    const { module, address, position } = place;
    const iteration =
      position === undefined ? undefined : iterationsOf(module.expansionOf(address))[position];
    return [
      ...problemsOfCalledBlock(inCalls, module, block, iteration),
      ...problemsUnderCall(inCalls, module, block, iteration),
    ];
  });
  return [...new Set(found)];
}

/** The problems of a node's block, and of those that are out of sight in it or in the module that it calls. */
export function useProblemCounts(node: DiagramNode): { errors: number; warnings: number; needed: number } {
  return useDiagnostics(
    useShallow(({ byBlock, byCall, inCalls }) => {
      const ids = [node.id, ...node.hidden];
      const all = node.inner
        ? innerProblems(inCalls, ids)
        : ids.flatMap((id) => [...(byBlock.get(id) ?? []), ...(byCall.get(id) ?? [])]);
      const faults = all.filter((problem) => !isNeeded(problem));
      const errors = faults.filter(({ severity }) => severity === "error").length;
      return { errors, warnings: faults.length - errors, needed: all.length - faults.length };
    }),
  );
}
