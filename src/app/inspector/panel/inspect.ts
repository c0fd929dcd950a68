/** Shows any instance of the preview in the inspector, whichever module holds its block. */
import type { ModuleInstance } from "../../../terraform/preview/types";
import { select } from "../../state/navigation";
import { currentPreview } from "../../state/preview";
import type { Crumb } from "../../state/store";
import { showInstance, useInspector } from "./view";

export function crumbsTo({ call }: ModuleInstance): Crumb[] {
  return call ? [...crumbsTo(call.parent), { dir: call.parent.dir, call: call.address, key: call.key }] : [];
}

/** A block of the open module is selected. Any other gets a read-only form, and the open module stays open. */
export function inspect(module: ModuleInstance, address: string, key?: Crumb["key"]): void {
  const [block] = module.layersAt(address);
  if (!block) return;
  const isOwn = module === currentPreview().instance;
  select(isOwn ? [block.id] : []);
  showInstance(block.id, key);
  useInspector.setState({
    tab: "selection",
    calledBlock: isOwn ? undefined : { calls: crumbsTo(module), address },
  });
}
