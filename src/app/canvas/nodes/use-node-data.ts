import { useMemo, useSyncExternalStore } from "react";
import { useShallow } from "zustand/shallow";
import { type NodeContent, nodeContentOf } from "../../../diagram/blocks/node-content";
import type { DiagramNode } from "../../../diagram/blocks/types";
import { memoize } from "../../../terraform/cache";
import { schemaOf } from "../../../terraform/providers/lookup";
import { useDiagnostics } from "../../state/diagnostics";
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

/** The problems of a node's block, and of those that are out of sight in it or in the module that it calls. */
export function useProblemCounts(node: DiagramNode): { errors: number; warnings: number } {
  return useDiagnostics(
    useShallow(({ byBlock, byCall }) => {
      const all = [node.id, ...node.hidden].flatMap((id) => [
        ...(byBlock.get(id) ?? []),
        ...(byCall.get(id) ?? []),
      ]);
      const errors = all.filter(({ severity }) => severity === "error").length;
      return { errors, warnings: all.length - errors };
    }),
  );
}
