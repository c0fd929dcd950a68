import { isSegmentFormatted } from "../../edit/operations/rewrite";
import { useStore } from "./store";

const SLICE_MS = 8;
/** The first drawing comes first. */
const DELAY_MS = 200;

/** Fills a cache for each item, in slices that hold nothing else up. Returns the function that stops it. */
export function warmUp<Item>(items: readonly Item[], compute: (item: Item) => unknown): () => void {
  const pending = [...items];
  const slice = (): void => {
    const deadline = performance.now() + SLICE_MS;
    for (let item = pending.pop(); item; item = pending.pop()) {
      compute(item);
      if (performance.now() > deadline) break;
    }
    if (pending.length > 0) timer = setTimeout(slice);
  };
  let timer = setTimeout(slice, DELAY_MS);
  return () => clearTimeout(timer);
}

/**
 * An edit must know whether its whole file is formatted, which takes long to find out for a large one. So that is
 * done when a module opens, and the first edit finds it cached.
 */
export function warmUpOpenedModules(): void {
  let stop: (() => void) | undefined;
  useStore.subscribe(({ opening, module }, before) => {
    if (opening === before.opening && module.dir === before.module.dir) return;
    stop?.();
    stop = warmUp(
      module.files.flatMap(({ syntax }) => syntax.segments),
      isSegmentFormatted,
    );
  });
}
