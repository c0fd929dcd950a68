import type { LayoutRequest } from "../../../diagram/layout/types";
import type { NodeId } from "../../../diagram/blocks/types";
import type { Point } from "../../../io/document";

type Positions = ReadonlyMap<NodeId, Point>;

export type LayoutMessage = { readonly share: number } | { readonly positions: Positions };

interface Listener {
  readonly onProgress: (share: number) => void;
  /** If the worker fails there are no positions, and the caller places the nodes one by one. */
  readonly onDone: (positions: Positions) => void;
}

let idle: Worker | undefined;

/** Lays out off the main thread. The function that it returns cancels the job. */
export function startLayout(request: LayoutRequest, { onProgress, onDone }: Listener): () => void {
  const worker = idle ?? new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" });
  idle = undefined;
  worker.onmessage = ({ data }: MessageEvent<LayoutMessage>) => {
    if ("share" in data) return onProgress(data.share);
    idle = worker;
    onDone(data.positions);
  };
  worker.onerror = () => onDone(new Map());
  worker.postMessage(request);
  return () => {
    worker.onmessage = null;
    worker.terminate();
  };
}
