import { isSegmentFormatted } from "../../edit/operations/rewrite";
import { useStore } from "./store";

const SLICE_MS = 8;
/** The first drawing comes first. */
const DELAY_MS = 200;

/**
 * An edit must know whether its whole file is formatted, which takes long to find out for a large one. So that is
 * done in slices when a module opens, and the first edit finds it cached.
 */
export function warmUpOpenedModules(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useStore.subscribe(({ opening, module }, before) => {
    if (opening === before.opening && module.dir === before.module.dir) return;
    const pending = module.files.flatMap(({ syntax }) => syntax.segments);
    const slice = (): void => {
      const deadline = performance.now() + SLICE_MS;
      for (let segment = pending.pop(); segment; segment = pending.pop()) {
        isSegmentFormatted(segment);
        if (performance.now() > deadline) break;
      }
      if (pending.length > 0) timer = setTimeout(slice);
    };
    clearTimeout(timer);
    timer = setTimeout(slice, DELAY_MS);
  });
}
