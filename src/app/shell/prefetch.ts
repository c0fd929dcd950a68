import { missingIndexes } from "../../ide/palette/entries";
import { withCommands } from "../canvas/lazy-commands";
import { ensureSchemas } from "../state/schemas";
import { drawnView } from "../state/views";
import { loadOverlays } from "./Overlays";

const INTERACTION_EVENTS = ["pointermove", "keydown", "input"];

/** Fetches the canvas, forms, checks, commands and older versions' types once the page is used, so that each is there when wanted. */
export function prefetchOnFirstUse(): void {
  const listening = new AbortController();
  const prefetch = (): void => {
    listening.abort();
    if (drawnView() === "blocks") withCommands();
    // A failure shows when the part is really needed.
    void Promise.allSettled([
      import("../inspector/Panels"),
      import("../problems/check-worker").then(({ startWorker }) => startWorker()),
      loadOverlays(),
      ensureSchemas(missingIndexes),
    ]);
  };
  for (const type of INTERACTION_EVENTS)
    window.addEventListener(type, prefetch, { signal: listening.signal, capture: true });
}
