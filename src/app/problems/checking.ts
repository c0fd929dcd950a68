import { pushTo } from "../../terraform/cache";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import { messageOf } from "../../io/input-error";
import type { BlockId } from "../../terraform/types";
import { type CheckResult, NO_DIAGNOSTICS, useDiagnostics } from "../state/diagnostics";
import { type State, useStore } from "../state/store";

/** The checks and the evaluator are large, and the first paint needs neither. */
async function check(state: () => Pick<State, "project" | "module" | "schemas">): Promise<CheckResult> {
  const { checkModule } = await import("../../checks/check-module");
  const { project, module, schemas } = state();
  const diagnostics = checkModule({ project, module, schemas });
  const byBlock = new Map<BlockId, Diagnostic[]>();
  for (const diagnostic of diagnostics)
    if (diagnostic.blockId !== undefined) pushTo(byBlock, diagnostic.blockId, diagnostic);
  return { module, diagnostics, byBlock, failure: undefined };
}

/** The diagnostics of the document as it is now, for an export. */
export async function currentDiagnostics(
  dir = useStore.getState().module.dir,
): Promise<readonly Diagnostic[]> {
  const result = await check(() => ({
    ...useStore.getState(),
    module: useStore.getState().project.module(dir),
  }));
  return result.diagnostics;
}

/** In a large module the checks wait a little, so that fast typing doesn't pay for them at every key. */
const MANY_BLOCKS = 500;
const LARGE_MODULE_DELAY_MS = 120;

let scheduled = false;

function afterPaint(action: () => void): void {
  const delay = useStore.getState().module.blocks.length > MANY_BLOCKS ? LARGE_MODULE_DELAY_MS : 0;
  requestAnimationFrame(() => setTimeout(action, delay));
}

/** Checks once the edit is on screen, and once for a burst of edits. */
function scheduleCheck(): void {
  if (scheduled) return;
  scheduled = true;
  afterPaint(() => {
    const start = (): State => {
      scheduled = false;
      return useStore.getState();
    };
    if (useStore.getState().module.files.length === 0)
      return useDiagnostics.setState({ ...NO_DIAGNOSTICS, module: start().module });
    check(start).then(
      (result) => useDiagnostics.setState(result),
      (error: unknown) =>
        useDiagnostics.setState({
          ...NO_DIAGNOSTICS,
          module: start().module,
          failure: messageOf(error),
        }),
    );
  });
}

/** Keeps `useDiagnostics` in step with the open module from now on. */
export function startChecking(): void {
  useStore.subscribe((state, previous) => {
    if (state.opening !== previous.opening || state.module.dir !== previous.module.dir)
      useDiagnostics.setState(NO_DIAGNOSTICS);
    if (
      state.project !== previous.project ||
      state.module !== previous.module ||
      state.schemas !== previous.schemas
    )
      scheduleCheck();
  });
  scheduleCheck();
}
