import { withCommands } from "../canvas/lazy-commands";
import { loadOverlays } from "./Overlays";

const SIGNS_OF_USE = ["pointermove", "keydown", "input"];

/** Fetches the canvas, forms, checks and commands once the page is used, so that each is there when wanted. */
export function prefetchOnFirstUse(): void {
  const listening = new AbortController();
  const prefetch = (): void => {
    listening.abort();
    withCommands();
    // A failure shows when the part is really needed.
    void Promise.allSettled([
      import("../inspector/Panels"),
      import("../../checks/check-module"),
      loadOverlays(),
    ]);
  };
  for (const type of SIGNS_OF_USE)
    window.addEventListener(type, prefetch, { signal: listening.signal, capture: true });
}
