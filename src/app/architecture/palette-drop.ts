import type { DragEvent } from "react";
import type { Box } from "../../cloud/architecture/model/types";
import { planDrop } from "../../diagram/services/move-service";
import { addBlock, schemasForAdding } from "../../edit/operations/add-block";
import { after } from "../../edit/operations/apply";
import type { EditContext } from "../../edit/operations/types";
import { isTypeEntry, type PaletteEntry } from "../../ide/palette/entries";
import { focusCanvas, toCanvas } from "../canvas/state/viewport";
import { draggedEntry, dropEntry } from "../palette/drag";
import { currentPreview } from "../state/preview";
import { ensureSchemas } from "../state/schemas";
import { useStore } from "../state/store";
import { usePictureState } from "../views/picture-state";
import { placesAt } from "./editing";
import { currentDrawing } from "./state/drawing";
import { currentModel } from "./state/model";

/** The place under the pointer. It is a new object for each, so that a late answer about an earlier one is dropped. */
let hovered: { readonly id: string | undefined } | undefined;

/** The schema may take a moment to load, so the model is read only when the block is added. */
function dropOn(context: EditContext, address: string, places: readonly Box[]): ReturnType<typeof planDrop> {
  return planDrop(context, currentModel(), currentPreview().preview.root, address, places);
}

/** Tries the addition out, so that the box that lights up is the one that will take the block. */
async function boxFor(entry: PaletteEntry, places: readonly Box[]): Promise<Box | undefined> {
  if (!isTypeEntry(entry) || places.length === 0) return undefined;
  // A whole service finds its own place from the one that it is given.
  if (entry.service) return places[0];
  const spec = { kind: entry.kind, type: entry.type, pack: entry.pack };
  // If the schema doesn't load, the drop will say so.
  await ensureSchemas((schemas) => schemasForAdding(spec, schemas)).catch(() => undefined);
  const added = addBlock(spec)(useStore.getState());
  if (added.kind === "refusal") return undefined;
  return dropOn(after(useStore.getState(), added), added.select?.[0] ?? "", places).box;
}

async function hover(entry: PaletteEntry, places: readonly Box[]): Promise<void> {
  const now = { id: places[0]?.id };
  if (hovered && hovered.id === now.id) return;
  hovered = now;
  const box = await boxFor(entry, places);
  if (hovered === now) usePictureState.setState({ dropBox: box?.id });
}

function stopHovering(): void {
  hovered = undefined;
  usePictureState.setState({ dropBox: undefined });
}

function drop(_: PaletteEntry, places: readonly Box[]): Promise<void> {
  stopHovering();
  focusCanvas();
  return dropEntry(
    (address) => (context) => dropOn(context, address, places).operation(context),
    places[0]?.id,
  );
}

function fromPalette(handle: typeof hover): (event: DragEvent) => void {
  return (event) => {
    const [entry, model] = [draggedEntry(), currentDrawing()?.model];
    if (!entry || !model) return;
    event.preventDefault();
    void handle(entry, placesAt(model, toCanvas(event)));
  };
}

export const DROP_HANDLERS = {
  onDragEnter: fromPalette(hover),
  onDragOver: fromPalette(hover),
  onDrop: fromPalette(drop),
  onDragLeave: ({ currentTarget, relatedTarget }: DragEvent): void => {
    if (!(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))) stopHovering();
  },
};
