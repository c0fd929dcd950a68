import type { DragEvent } from "react";
import { entryKey, type PaletteEntry } from "../../ide/palette/entries";
import { type AfterAdding, addEntry } from "./add-entry";

// A drag's data can't be read until the drop, and the canvas lights up its targets before that.
let dragged: PaletteEntry | undefined;

export function startDrag(event: DragEvent, entry: PaletteEntry): void {
  dragged = entry;
  event.dataTransfer.effectAllowed = "copy";
  event.dataTransfer.setData("application/x-groundplan-entry", entryKey(entry));
}

export function endDrag(): void {
  dragged = undefined;
}

export function draggedEntry(): PaletteEntry | undefined {
  return dragged;
}

/** `within` is the address of the box that it was dropped on. A service finds its own place there, without `after`. */
export async function dropEntry(after?: AfterAdding, within?: string): Promise<void> {
  const entry = dragged;
  endDrag();
  if (entry) await addEntry(entry, after, within);
}
