import { withEditor } from "../canvas/editor";

const SIGNS_OF_USE = ["pointermove", "keydown", "input"];

/** Fetches the canvas, the forms and the checks once the page is used, so that the first block appears at once. */
export function prefetchOnFirstUse(): void {
  const listening = new AbortController();
  const prefetch = (): void => {
    listening.abort();
    withEditor();
    // A failure shows when the part is really needed.
    void Promise.allSettled([import("../inspector/Panels"), import("../../model/checks/check-module")]);
  };
  for (const type of SIGNS_OF_USE)
    window.addEventListener(type, prefetch, { signal: listening.signal, capture: true });
}
