import type { Diagram, DiagramNode, NodeId } from "../../../diagram/blocks/types";
import { layoutRequest } from "../../../diagram/layout/request";
import type { Point } from "../../../io/document";

type Positions = ReadonlyMap<NodeId, Point>;

export type LayoutMessage = { readonly share: number } | { readonly positions: Positions };

interface Listener {
  readonly onProgress: (share: number) => void;
  /** If the worker fails there are no positions, and the caller places the nodes one by one. */
  readonly onDone: (positions: Positions) => void;
}

/** Runs automatic layouts in a worker, one at a time. */
export class LayoutScheduler {
  #worker: Worker | undefined;
  #running: Diagram | undefined;

  /** The diagram that is being laid out. */
  get running(): Diagram | undefined {
    return this.#running;
  }

  start(diagram: Diagram, nodes: readonly DiagramNode[], { onProgress, onDone }: Listener): void {
    this.cancel();
    this.#running = diagram;
    this.#worker ??= new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }: MessageEvent<LayoutMessage>) => {
      if ("share" in data) return onProgress(data.share);
      this.#running = undefined;
      onDone(data.positions);
    };
    this.#worker.onerror = () => {
      this.cancel();
      onDone(new Map());
    };
    this.#worker.postMessage(layoutRequest(diagram, nodes));
  }

  /** A layout can't be interrupted, so its worker is ended. An idle worker is kept for the next. */
  cancel(): void {
    if (!this.#running || !this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#running = undefined;
  }
}
