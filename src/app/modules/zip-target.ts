import { messageOf } from "../../io/input-error";
import { isLocalSource, sourceOf } from "../../terraform/module-calls";
import type { Block } from "../../terraform/types";
import { useStore } from "../state/store";
import { notify } from "../ui/notices";

/** The call to a remote module at an address, which starts in the open module. */
function remoteCallAt(address: string): Block | undefined {
  const { project, module } = useStore.getState();
  const steps = address.replace(/\[(\d+|"(\\.|[^"\\])*")\]/g, "").match(/[^.]+(\.[^.]+)?/g) ?? [];
  let call = module.byAddress.get(steps[0] ?? "");
  for (const step of steps.slice(1)) {
    const called = call?.kind === "module" ? project.called(call) : undefined;
    call = called?.found ? called.module.byAddress.get(step) : undefined;
  }
  const source = call?.kind === "module" ? sourceOf(project, call) : undefined;
  return source === undefined || isLocalSource(source) ? undefined : call;
}

/** The call to a remote module whose card, or whose note in the inspector, a drag is over. */
export function callUnder({ target, clientX, clientY }: DragEvent): Block | undefined {
  // The drop's own cover lies on top.
  for (const element of [target, ...document.elementsFromPoint(clientX, clientY)]) {
    const holder = element instanceof Element && element.closest<HTMLElement>("[data-address], [data-call]");
    if (holder) return remoteCallAt(holder.dataset.address ?? holder.dataset.call ?? "");
  }
  return undefined;
}

export function addZipTo(call: Block, file: File): Promise<void> {
  return import("./add-zip")
    .then(({ addZip }) => addZip(call, file))
    .catch((error: unknown) => notify(messageOf(error), { tone: "error" }));
}
