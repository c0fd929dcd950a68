/** Copying a service as HCL, with its parts, and pasting HCL into the root. */
import { blocksOfServices, describeServices, duplicateServices } from "../../diagram/services/service-blocks";
import { copyText, paste } from "../../edit/operations/clipboard";
import { run } from "../state/editing";
import { currentPreview } from "../state/preview";
import { refactorEntries } from "../state/refactorings";
import { useStore } from "../state/store";
import type { MenuEntry } from "../ui/Menu";
import { notify } from "../ui/notices";
import { returnToRoot, selectedElements } from "./selection";
import { currentModel } from "./state/model";

export function duplicateSelection(): void {
  const model = currentModel();
  const elements = selectedElements(model);
  if (elements.length > 0) run(duplicateServices(model, currentPreview().instance, elements));
}

export function refactorSelection(): MenuEntry[] {
  const model = currentModel();
  const blocks = blocksOfServices(
    useStore.getState().module,
    model,
    currentPreview().instance,
    selectedElements(model),
  );
  return blocks.kind === "refusal" ? [] : refactorEntries(blocks);
}

function copy(event: ClipboardEvent): void {
  const model = currentModel();
  const elements = selectedElements(model);
  if (elements.length === 0 || getSelection()?.isCollapsed === false) return;
  const blocks = blocksOfServices(useStore.getState().module, model, currentPreview().instance, elements);
  if (blocks.kind === "refusal") return notify(blocks.reason, { tone: "warning" });
  event.preventDefault();
  event.clipboardData?.setData("text/plain", copyText([...blocks.main, ...blocks.parts]));
  notify(describeServices("Copied", blocks));
}

/** The clipboard's keys are the picture's while it has the focus, or nothing has. */
function handle(event: ClipboardEvent): void {
  const focused = document.activeElement;
  const onCanvas =
    focused === document.body || focused?.matches('[data-key-scope="canvas"] :not(input, textarea)');
  if (!onCanvas || event.defaultPrevented) return;
  if (event.type === "copy") return copy(event);
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (text.trim() === "") return;
  returnToRoot();
  run(paste(text));
}

export function listenToClipboard(): () => void {
  const listening = new AbortController();
  for (const type of ["copy", "paste"] as const) document.addEventListener(type, handle, listening);
  return () => listening.abort();
}
