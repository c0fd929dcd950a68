/** Gestures on the blocks that are drawn inside an expanded call. Their text is another module's. */
import type { DiagramNode, InnerBlock } from "../../../diagram/blocks/types";
import type { ModuleInstance } from "../../../terraform/preview/types";
import { crumbsTo } from "../../inspector/panel/inspect";
import { currentScene } from "../../state/canvas-store";
import { openModule, reveal } from "../../state/navigation";
import { currentPreview } from "../../state/preview";
import { afterNextEdit, type Reveal } from "../../state/store";
import { notify } from "../../ui/notices";
import { useInteraction } from "../state/interaction";

export function selectedInnerNode(): DiagramNode | undefined {
  return currentScene()?.diagram.nodes.get(useInteraction.getState().selectedInner ?? "");
}

function openInstance(module: ModuleInstance): void {
  openModule(module.dir, crumbsTo(module));
}

/** Goes into the module that holds a block, and selects the block there. */
export function showInModule({ module, address }: InnerBlock, focus?: Reveal["focus"]): void {
  if (module !== currentPreview().instance) openInstance(module);
  reveal({ blockId: address, focus });
}

/** Goes inside a call. For any other block, it goes to that block. */
export function openInner(inner: InnerBlock): void {
  const called = inner.address.startsWith("module.")
    ? inner.module.modulesOf(inner.address)[inner.position ?? 0]
    : undefined;
  if (called) openInstance(called);
  else showInModule(inner);
}

/** Says why a gesture does nothing, if it is on a block inside a call. `verb` completes "Open the module to …". */
export function refuseInner(verb: string, node = selectedInnerNode()): boolean {
  const inner = node?.inner;
  if (!inner) return false;
  notify(`${node.key} is in a called module. Open that module to ${verb}.`, {
    tone: "warning",
    action: { title: "Open module", run: () => showInModule(inner) },
    isOutdated: afterNextEdit(),
  });
  return true;
}
