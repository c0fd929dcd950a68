import { withCommands } from "../canvas/lazy-commands";
import { loadOverlays } from "./Overlays";

const INTERACTION_EVENTS = ["pointermove", "keydown", "input"];

/** Fetches the canvas, forms, checks and commands once the page is used, so that each is there when wanted. */
export function prefetchOnFirstUse(): void {
  const listening = new AbortController();
  const prefetch = (): void => {
    listening.abort();
    withCommands();
    // A failure shows when the part is really needed.
    void Promise.allSettled([
      import("../inspector/Panels"),
      import("../problems/check-worker").then(({ startWorker }) => startWorker()),
      loadOverlays(),
    ]);
  };
  for (const type of INTERACTION_EVENTS)
    window.addEventListener(type, prefetch, { signal: listening.signal, capture: true });
}
