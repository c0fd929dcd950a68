import type { DragEvent } from "react";
import { CARD } from "../../../diagram/blocks/card";
import { onGrid } from "../../../diagram/geometry/geometry";
import { dropResultOf } from "../../../diagram/operations/box-change";
import { placeDropped } from "../../../diagram/operations/move";
import { boxAt, type Scene } from "../../../diagram/scene/scene";
import type { NodeId } from "../../../diagram/blocks/types";
import { addBlock, type NewBlock, schemasForAdding } from "../../../edit/operations/add-block";
import { after } from "../../../edit/operations/apply";
import { isTypeEntry } from "../../../ide/palette/entries";
import { draggedEntry, dropEntry } from "../../palette/drag";
import { ensureSchemas } from "../../state/schemas";
import { useStore } from "../../state/store";
import { currentScene } from "../../state/canvas-store";
import { focusCanvas, toCanvas } from "../state/viewport";
import { canvasController } from "../state/controller";
import { useInteraction } from "../state/interaction";

/** The box under the pointer. It is a new object for each, so that a late answer about an earlier one is dropped. */
let hovered: { readonly box: NodeId | undefined } | undefined;

/** Tries the addition out, so that the box that lights up is the one that will take the block. */
async function dropTargetOfNew(spec: NewBlock, scene: Scene, over: NodeId): Promise<NodeId | undefined> {
  // If the schema doesn't load, the drop will say so.
  await ensureSchemas((schemas) => schemasForAdding(spec, schemas)).catch(() => undefined);
  const added = addBlock(spec)(useStore.getState());
  if (added.kind === "refusal") return undefined;
  const context = after(useStore.getState(), added);
  const block = context.module.byAddress.get(added.select?.[0] ?? "");
  const entry = block && dropResultOf(context, scene.diagram, block, over);
  return entry?.kind === "accepted" ? entry.box.id : undefined;
}

async function hover(event: DragEvent): Promise<void> {
  const [entry, scene] = [draggedEntry(), currentScene()];
  if (!entry || !isTypeEntry(entry) || !scene) return;
  const now = { box: boxAt(scene, toCanvas(event))?.id };
  if (hovered && hovered.box === now.box) return;
  hovered = now;
  const { kind, type, pack, service } = entry;
  const dropBox =
    now.box === undefined || service ? now.box : await dropTargetOfNew({ kind, type, pack }, scene, now.box);
  if (hovered === now) useInteraction.setState({ dropBox });
}

function stopHovering(): void {
  hovered = undefined;
  useInteraction.setState({ dropBox: undefined });
}

function drop(event: DragEvent): void {
  const scene = currentScene();
  const pointer = toCanvas(event);
  stopHovering();
  focusCanvas();
  if (!scene) return void dropEntry();
  const corner = canvasController.view.usesStoredPositions
    ? { x: onGrid(pointer.x - CARD.width / 2), y: onGrid(pointer.y - CARD.header / 2) }
    : undefined;
  const over = boxAt(scene, pointer)?.id;
  // The schema may take a moment to load, so the scene is read again when the block is added.
  void dropEntry(
    (address) => placeDropped(canvasController.scene ?? scene, address, { over, corner }),
    scene.diagram.nodes.get(over ?? "")?.key,
  );
}

function fromPalette(handle: (event: DragEvent) => unknown): (event: DragEvent) => void {
  return (event) => {
    if (!draggedEntry()) return;
    event.preventDefault();
    handle(event);
  };
}

export const PALETTE_DROP_HANDLERS = {
  onDragEnter: fromPalette(hover),
  onDragOver: fromPalette(hover),
  onDrop: fromPalette(drop),
  onDragLeave: ({ currentTarget, relatedTarget }: DragEvent): void => {
    if (!(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))) stopHovering();
  },
};
